"""The GM's last word (G9)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands import Offer, Refusal, Trait, command, verb
from pyapp.engine.rules.targets import AnyonePresent
from pyapp.engine.schedule.agenda import spoken, stamp
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone
from pyapp.engine.track import Mark
from pyapp.systems.clock.overrides import To, Which, ways_to_move
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import CallKind, CountupTable, rebook

PLACED = Phrase("call-placed", "{who}'s {step} moves to {segment}.", "G9", Tone.OVERRIDE)
GIVEN = Phrase("acts-now", "{who} acts now, on {segment}.", "G9", Tone.OVERRIDE)


@verb()
def place(table: CountupTable, who: AnyonePresent, to: To, *, action: Annotated[Which, Trait.UNLISTED] = 1) -> None:
    """Override: move a creature's turn, or the landing of its spell, to a segment."""
    fight, call = table.fight, table.fight.call_of(who.id)
    if action > 1:
        raise Refusal(f"{who} has only one turn or landing to come.", "G9")
    step = CallKind.LANDING if call.step is CallKind.LANDING else CallKind.TURN
    why = table.say(PLACED(who, step, spoken(to, fight.round)))
    postponed = who.id in fight.acting and to > fight.now
    rebook(table, call.explained(why, at=to, step=step))
    if postponed:
        table.change_fight(acting=tuple(each for each in fight.acting if each != who.id))
        if fight.acting[-1] == who.id:
            turns.resume(table)


@verb()
def give(table: CountupTable, who: AnyonePresent) -> None:
    """Override: a creature acts now. The turn that this interrupts goes on afterwards."""
    if table.fight.acting[-1:] == (who.id,):
        raise Refusal(f"{who} is already acting.", "G9")
    why = table.say(GIVEN(who, spoken(table.fight.now, table.fight.round)))
    rebook(table, table.fight.call_of(who.id).explained(why))
    turns.begin(table, who)


def act_now(table: CountupTable, who: Creature) -> Iterator[Offer]:
    if table.fight.acting[-1:] != (who.id,):
        yield Offer("Act now", command("give", who=who))


def for_mark(table: CountupTable, who: Creature, mark: Mark) -> Iterator[Offer]:
    call = table.fight.call_of(who.id)
    if call.key == mark.key:
        yield from ways_to_move(table, who, max(call.at, table.fight.now))
        yield from act_now(table, who)


def for_creature(table: CountupTable, who: Creature) -> Iterator[Offer]:
    yield from act_now(table, who)
    to = stamp(max(table.fight.call_of(who.id).at, table.fight.now))
    yield Offer("Move the turn…", command("place", who=who, to=to), ("to",))
