"""The GM has the last word (G9)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands import Choice, Number, Offer, Refusal, command, verb
from pyapp.engine.rules.targets import AnyonePresent, Name
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import COUNT, Creature
from pyapp.engine.text import Phrase, Tone
from pyapp.engine.track import Mark
from pyapp.systems.turns import flow, placing
from pyapp.systems.turns.feature import Opening, TurnFeature, count_named, shown
from pyapp.systems.turns.state import Holding, Turns, owner

PLACED = Phrase("placed", "{who} moves[ from {before}][ to {count}][, {where} {other}].", "G9", Tone.OVERRIDE)
GIVEN = Phrase("given", "{who} gets the turn.", "G9", Tone.OVERRIDE)
ANOTHER_BEGINS = Phrase("another-begins", "another of its turns begins", "F13")

TurnNumber = Annotated[int | None, Number(1, 99), "Turn", "Of several, in the order gained"]
Where = Annotated[str, Choice(("before", "after")), "Where", "It goes directly there"]
Other = Annotated[Creature, Name(events=True, present=True), "Of whom", "It takes their count"]
TheirTurn = Annotated[int | None, Number(1, 99), "Their turn", "If they have several"]


def numbered_turn(table: Turns, creature: Creature, number: int | None) -> Turn:
    turns = table.fight.order.turns_of(creature.id)
    if number and number > len(turns):
        raise Refusal(f"{creature} has no turn {number}: it has {len(turns)}.")
    return turns[(number or 1) - 1]


@verb("place")
def set_count(
    table: Turns,
    who: AnyonePresent,
    to: Annotated[int, COUNT, "Count", "The turn moves there"],
    *,
    turn: TurnNumber = None,
) -> None:
    """Override: put a turn on a count, behind whoever is there."""
    place = numbered_turn(table, who, turn)
    reason = table.say(PLACED(who, shown(table, place), to))
    placing.move(table, place.id, placing.last_on_its_count, reason, count=count_named(table, to))


@verb()
def move(
    table: Turns,
    who: AnyonePresent,
    where: Where,
    other: Other,
    *,
    turn: TurnNumber = None,
    other_turn: TheirTurn = None,
) -> None:
    """Override: move a turn directly before or after another, on that one's count."""
    place, beside = numbered_turn(table, who, turn), numbered_turn(table, other, other_turn)
    if place is beside:
        raise Refusal(f"{who} cannot go {where} itself.")
    # A turn with a label of its own keeps it.
    before, after = (shown(table, place), shown(table, beside)) if place.label is None else (None, None)
    reason = table.say(PLACED(who, before, after, where, other))
    placing.move(table, place.id, (placing.ahead_of if where == "before" else placing.behind)(beside.id), reason)


@verb()
def give(table: Turns, who: AnyonePresent, *, turn: TurnNumber = None) -> None:
    """Override: give the turn to anyone. No place moves, and the turn that was under way is still to come."""
    place = numbered_turn(table, who, turn)
    acting = table.fight.order.acting
    if acting and acting[-1].place == place.id:
        raise Refusal(f"{who} is already acting.")
    table.say(GIVEN(who))
    while acting := table.fight.order.acting:
        if acting[-1].readied:
            flow.end_current(table)
        else:
            flow.step_aside(table)
    waiting = flow.held_by(table, who, Holding.WAITING)
    if waiting and waiting.id != place.id:
        flow.lose_delayed_turn(table, waiting, ANOTHER_BEGINS())
    limited = flow.opening_of(table, who) is Opening.LIMITED
    flow.take(table, table.fight.order.turn(place.id), Opening.LIMITED if limited else Opening.FULL, insist=True)
    table.tell(TurnFeature.on_given, place)


def for_mark(table: Turns, creature: Creature, mark: Mark) -> Iterator[Offer]:
    order = table.fight.order
    turns = order.turns_of(creature.id)
    for number, turn in enumerate(turns, start=1):
        if mark.key != str(turn.id):
            continue
        mine = {"who": creature, "turn": number if len(turns) > 1 else None}
        # A follower goes along with its leader, so a step of any other turn passes both (E2).
        sequence = [each for each in order.turns if creature.follows or not owner(table, each).follows]
        index = sequence.index(turn)
        for label, where, at in (("Earlier", "before", index - 1), ("Later", "after", index + 1)):
            if 0 <= at < len(sequence):
                other = owner(table, sequence[at])
                theirs = order.turns_of(other.id).index(sequence[at])
                other_turn = theirs + 1 if theirs else None
                yield Offer(label, command("move", where=where, other=other, other_turn=other_turn, **mine))
        yield Offer("Set count…", command("place", to=turn.count, **mine), ("to",))
        if len(sequence) > 1:
            yield Offer("Move beside…", command("move", where="before", **mine), ("where", "other"))
        if not order.acting or order.acting[-1].place != turn.id:
            yield Offer("Give the turn", command("give", **mine))
