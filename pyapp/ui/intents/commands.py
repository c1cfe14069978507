"""Commands, from buttons, forms and the command bar."""

from collections.abc import Mapping, Sequence

from pyapp.engine.commands.command import Command, Words, command
from pyapp.engine.commands.kinds import Flag
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core import gate
from pyapp.engine.rules.roster import creature_fields, written
from pyapp.formats.notation.completion import Completion, complete
from pyapp.ui.asking import carry_out, with_answers
from pyapp.ui.desk import Answer, Desk
from pyapp.ui.requests import Change, Intents, Reply, Request

intents = Intents()


def deed_of(desk: Desk, given: Command, *, asks: bool = True) -> Change:
    return Change(desk.session.write(given), lambda table: gate.play(table, given), asks)


def _at_once(desk: Desk, given: Command) -> None:
    before = desk.session.history
    answer = desk.session.do(given)
    desk.answer = Answer(answer or "")
    if desk.session.history is not before:
        desk.leave_home()


@intents
def command_(
    desk: Desk, request: Request, verb: str, args: Mapping[str, Sequence[str]] | None = None, asks: bool = True
) -> Change | None:
    drawn_with = {key: tuple(value) for key, value in (args or {}).items()}
    # An empty field says something only where it clears an argument that the form was drawn with.
    typed = {key: value for key, value in request.values.items() if any(value) or key in drawn_with}
    given = Command(verb, drawn_with | typed)
    if desk.session.is_own(given):
        _at_once(desk, given)
        return None
    table = desk.session.table()
    # The declaration sheet has a box for every die already.
    declaring = table.started and table.system.now(table).between_rounds
    return deed_of(desk, given, asks=asks and not declaring)


@intents
def line(desk: Desk, request: Request) -> Reply:
    """The command bar never asks for dice: `dice` and `init=` are how it takes them."""
    if desk.at_home and desk.session.encounter.creatures and not request.preview:
        desk.clear()
    session, text = desk.session, request.text("line")
    desk.completion = complete(text, session.verbs, session.table()) if request.preview else Completion()
    try:
        if not request.preview:
            _at_once(desk, session.parse(text))
    except Refusal as refusal:
        desk.refuse(refusal)
        return Reply(refused=True)
    return Reply()


@intents
def called(desk: Desk, request: Request) -> None:
    if desk.asking is None:
        raise Refusal("Nothing is waiting for dice.")
    carry_out(desk, with_answers(desk.asking, request.values, desk.session.table(desk.session.dice())))
    if desk.asking is None:
        desk.dialog = None


@intents
def hurt(desk: Desk, request: Request) -> Change:
    """Damage, healing or temporary hit points, with each target's share."""
    shares: dict[str, list[str]] = {"full": [], "half": [], "double": []}
    for creature in desk.session.encounter.creatures:
        shares.get(request.text(f"share {creature.id}"), []).append(creature.name)
    targets = [name for names in shares.values() for name in names]
    verb = request.text("verb") or "damage"
    if not targets:
        raise Refusal("Choose Full, Half or Double for at least one creature.")
    parts = {share: shares[share] or None for share in ("half", "double")}
    if verb != "damage" and any(parts.values()):
        raise Refusal("Half and double are for damage only.")
    return deed_of(desk, command(verb, targets=targets, points=request.text("points"), **parts))


@intents
def change(desk: Desk, request: Request, who: int) -> Change | None:
    """The edit form, of which only what was changed counts."""
    table = desk.session.table()
    creature = table.creature(who)
    before = written(creature)
    # A box that is not ticked sends nothing.
    before |= {
        p.key: () for p in creature_fields(table.system) if isinstance(p.kind, Flag) and before[p.key] == ("no",)
    }
    blanks = creature.origin.blanks if creature.origin else ()
    changed = {
        k: v for k, v in request.values.items() if _spelled(v) != _spelled(before[k]) or (k in blanks and any(v))
    }
    return deed_of(desk, Command("set", {"who": (creature.name,), **changed})) if changed else None


def _spelled(value: Words) -> str:
    return ", ".join(value).replace("\r\n", "\n").strip()
