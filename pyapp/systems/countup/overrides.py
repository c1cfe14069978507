"""The GM's last word (G9)."""

from collections.abc import Iterator

from pyapp.engine.commands.command import command
from pyapp.engine.commands.offers import Offer
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import AnyonePresent
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.text.messages import Tone
from pyapp.engine.track.marks import Mark
from pyapp.systems.clock.overrides import To, Which, ways_to_move
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import CountupTable, Fighter, Step, rebook


@verb()
def place(table: CountupTable, who: AnyonePresent, to: To, *, action: Which = 1) -> None:
    """Override: move a creature's turn, or the landing of its spell, to a segment."""
    fight, call = table.fight, table.fight.call_of(who.id)
    if action > 1:
        raise Refusal(f"{who} has only one turn or landing to come.", "G9")
    step = Step.LANDING if call.step is Step.LANDING else Step.TURN
    why = table.say(f"{who}'s {step} moves to {spoken(to, fight.round)}.", "G9", Tone.OVERRIDE)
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
    why = table.say(f"{who} acts now, on {spoken(table.fight.now, table.fight.round)}.", "G9", Tone.OVERRIDE)
    rebook(table, table.fight.call_of(who.id).explained(why))
    turns.begin(table, who)


def act_now(table: CountupTable, who: Fighter) -> Iterator[Offer]:
    if table.fight.acting[-1:] != (who.id,):
        yield Offer("Act now", command("give", who=who))


def for_mark(table: CountupTable, who: Fighter, mark: Mark) -> Iterator[Offer]:
    call = table.fight.call_of(who.id)
    if call.key == mark.key:
        yield from ways_to_move(table, who, max(call.at, table.fight.now))
        yield from act_now(table, who)
