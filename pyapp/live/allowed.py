"""A player may send those of the system's own offers that are listed here and are about their character."""

import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from pyapp.engine.commands.command import Command, command, words
from pyapp.engine.commands.kinds import Choice, Number, Numbers
from pyapp.engine.commands.offers import Card, Offer, Style
from pyapp.engine.commands.refusals import ParseError, quoted
from pyapp.engine.commands.verbs import Param
from pyapp.engine.core.gate import asked_by
from pyapp.engine.core.table import AnyTable
from pyapp.engine.player_view.censor import Censor
from pyapp.engine.state.encounter import COUNT, AnyCreature, Stage
from pyapp.live.messages import LONGEST_VALUE, FormField, InputKind, PlayerOffer

_SPELLS = ("spell", "start", "delay", "level", "then", "spell2", "delay2", "level2")
ALLOWED = {
    "set": {"init"},
    "declare": {"choice", "at", "task", "chosen", *_SPELLS},
    "concentrate": {"total"},
    "delay": {"count"},
    "ready": {"text"},
    "resume": {"before"},
    "next": {"recovery"},
}
"""A player may send these verbs, each with these arguments beside `who`."""

CALLS = {"set": "Roll initiative", "declare": "Declare your round", "concentrate": "Concentration check"}

_END_TURN = Offer("End my turn", command("next"))
_INITIATIVE = Param("init", COUNT, "Initiative", "As you would call it out at the table")
_PLAIN_NUMBERS = re.compile(r"[-−+0-9,;\s]*")


def offers_to(table: AnyTable, who: AnyCreature, cards: Sequence[Card]) -> tuple[Offer, ...]:
    return tuple(offer for offer in _offers(table, who, cards) if _is_allowed(offer, who))


def _offers(table: AnyTable, who: AnyCreature, cards: Sequence[Card]) -> Iterator[Offer]:
    system, stage = table.system, table.encounter.stage
    if stage is Stage.PREPARED and "init" not in system.unused_fields:
        yield Offer("Initiative", command("set", who=who, init=who.init), (_INITIATIVE,), Style.INLINE)
    if stage is Stage.RUNNING and system.takes_turns and system.now(table).acting == (who.id,):
        yield _END_TURN
    for card in cards:
        yield from card.offers if card.who == who.id else ()


def _is_allowed(offer: Offer, who: AnyCreature) -> bool:
    verb, args = offer.command.verb, offer.command.args
    keys = {*args, *offer.asked_keys} - {"who"}
    return verb in ALLOWED and keys <= ALLOWED[verb] and args.get("who", (who.name,)) == (who.name,)


def as_player_offer(offer: Offer, table: AnyTable, censor: Censor) -> PlayerOffer:
    """Turn an offer into what a phone is sent."""
    args = offer.command.args
    blanks = tuple(
        _form_field(param, censor(", ".join(args.get(param.key, ()))), table) for param in asked_by(offer, table.system)
    )
    # The GM's button for it shows the modifier, which is no part of the player view.
    rolls = offer.command.verb == "concentrate" and not blanks
    return PlayerOffer(
        label="Roll for me" if rolls else offer.words,
        blanks=blanks,
        folded=bool(blanks) and offer.style is Style.BUTTON,
        chosen=offer.style is Style.CHOSEN,
        primary=offer is _END_TURN,
    )


def _form_field(param: Param, value: str, table: AnyTable) -> FormField:
    kind = param.kind
    options = tuple((option, option) for option in kind.suggestions(table))
    form_field = FormField(
        param.key, param.label, InputKind.TEXT, param.hint, value, ", ".join(words(param.default)), options
    )
    if isinstance(kind, Choice):
        captions = kind.captions or {}
        return evolve(
            form_field, entry=InputKind.LIST, options=tuple((each, captions.get(each, each)) for each, _ in options)
        )
    return evolve(form_field, entry=InputKind.NUMBER) if isinstance(kind, Number) and not options else form_field


def filled_in(offer: Offer, values: Mapping[str, str], table: AnyTable) -> Command:
    """Return the offer's command, with what the player typed where it asks."""
    asked = {param.key: param for param in asked_by(offer, table.system)}
    for key, value in values.items():
        if key not in asked:
            raise ParseError(f"There is no field {quoted(key)} here.")
        if len(value) > LONGEST_VALUE:
            raise ParseError(f"{asked[key].label} takes at most {LONGEST_VALUE} characters.")
        # Dice such as 1d2+18 would pass for a roll that the page had made.
        kind = asked[key].kind
        is_a_word = value.strip().casefold() in kind.suggestions(table)
        if isinstance(kind, Number | Numbers) and not is_a_word and not _PLAIN_NUMBERS.fullmatch(value):
            raise ParseError(f"{asked[key].label} takes plain numbers, not {quoted(value)}.")
    held = offer.command.args
    typed = {key: (" ".join(value.split()),) for key, value in values.items() if value.strip() or key in held}
    return Command(offer.command.verb, {**held, **typed})
