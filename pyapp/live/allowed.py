"""A player may send an offer that is about their own character, if its command is marked as one for players."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pyapp.engine.commands import Card, Command, ForPlayers, Offer, Param, ParseError, Style, command, quoted, words
from pyapp.engine.commands.kinds import Choice, Number, Numbers
from pyapp.engine.core import Table
from pyapp.engine.gate import asked_by, verbs_of
from pyapp.engine.player_view.censor import Censor
from pyapp.engine.state import COUNT, Creature, Stage
from pyapp.live.messages import LONGEST_VALUE, FormField, InputKind, PlayerOffer

_END_TURN = Offer("End my turn", command("next"))
_INITIATIVE = Param("init", COUNT, "Initiative", "As you would call it out at the table")
_PLAIN_NUMBERS = re.compile(r"[-−+0-9,;\s]*")


def offers_to(table: Table, who: Creature, cards: Sequence[Card], names: Mapping[int, str]) -> tuple[Offer, ...]:
    running = table.encounter.stage is Stage.RUNNING
    own = [offer for feature in table.features if running for offer in feature.player_offers(table, who, names)]
    return tuple(offer for offer in (*_offers(table, who, cards), *own) if _is_allowed(table, offer, who))


def _offers(table: Table, who: Creature, cards: Sequence[Card]) -> Iterator[Offer]:
    stage = table.encounter.stage
    if stage is Stage.PREPARED and table.scheduler.asks_for_initiative(table):
        yield Offer("Initiative", command("set", who=who, init=who.init), (_INITIATIVE,), Style.INLINE)
    if stage is Stage.RUNNING and table.scheduler.now(table).acting == (who.id,):
        yield _END_TURN
    for card in cards:
        yield from card.offers if card.who == who.id else ()


def permission(table: Table, offer: Offer) -> ForPlayers | None:
    return verbs_of(table.rules)[offer.command.verb].players


def _is_allowed(table: Table, offer: Offer, who: Creature) -> bool:
    allowed, args = permission(table, offer), offer.command.args
    if allowed is None or offer.gm_only or args.get("who", (who.name,)) != (who.name,):
        return False
    return allowed.only is None or {*args, *offer.asked_keys} <= {"who", *allowed.only}


def as_player_offer(offer: Offer, table: Table, censor: Censor, *, answers: bool = False) -> PlayerOffer:
    """Turn an offer into what a phone is sent."""
    asked = asked_by(offer, table.rules)
    blanks = tuple(_form_field(param, _shown(offer, param.key, censor), table) for param in asked)
    # A spell's name was typed by someone, and may tell a secret.
    was_typed = offer.command.args.get("spell") == (offer.label,)
    return PlayerOffer(
        label=offer.public_label or (censor.unless_players_own(offer.label) if was_typed else offer.words),
        blanks=blanks,
        folded=bool(blanks) and offer.style is Style.BUTTON,
        chosen=offer.style is Style.CHOSEN,
        primary=offer is _END_TURN,
        answers=answers,
    )


def _shown(offer: Offer, key: str, censor: Censor) -> str:
    return censor.unless_players_own(", ".join(offer.command.args.get(key, ())))


def _form_field(param: Param, value: str, table: Table) -> FormField:
    kind = param.kind
    captions = (kind.captions or {}) if isinstance(kind, Choice) else {}
    options = tuple((option, captions.get(option, option)) for option in kind.suggestions(table))
    typed = InputKind.NUMBER if isinstance(kind, Number) and not options else InputKind.TEXT
    entry = InputKind.LIST if isinstance(kind, Choice) else typed
    return FormField(param.key, param.label, entry, param.hint, value, ", ".join(words(param.default)), options)


def filled_in(offer: Offer, values: Mapping[str, str], table: Table, censor: Censor) -> Command:
    """Return the offer's command, with what the player typed where it asks. An empty box erases no number."""
    asked = {param.key: param for param in asked_by(offer, table.rules)}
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
    typed = {key: " ".join(value.split()) for key, value in values.items()}
    if asked and not any(typed.values()):
        raise ParseError(f"Nothing was sent. Fill in {next(iter(asked.values())).label} first.")
    # What comes back as it was shown may have been censored, and the GM's wording must stay.
    changed = {
        key: (value,)
        for key, value in typed.items()
        if value != _shown(offer, key, censor) and (value or not isinstance(asked[key].kind, Number | Numbers))
    }
    return Command(offer.command.verb, {**offer.command.args, **changed})
