"""Opportunity actions, and using an action that was held (U11 to U13)."""

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.engine.text.messages import Tone
from pyapp.systems.countup import turns
from pyapp.systems.countup.starting import surprise
from pyapp.systems.countup.state import CountupTable, Fight, Fighter, rebook

OPPORTUNITIES_A_ROUND = 3


def opportunities_left(fight: Fight, who: Fighter) -> int:
    if who.down or who.event or fight.call_of(who.id).first:
        return 0
    return max(OPPORTUNITIES_A_ROUND - fight.reactions.count(who.id), 0)


@verb()
def react(table: CountupTable, who: Present) -> None:
    """A creature takes an opportunity action. Its next turn stays where it is."""
    fight = table.fight
    if who.down:
        raise Refusal(f"{who} is down.", "G3")
    if fight.call_of(who.id).first:
        raise Refusal(f"{who} takes no action out of turn until its first turn has ended.", "U11")
    left = opportunities_left(fight, who)
    if not left:
        raise Refusal(f"{who} has had its {OPPORTUNITIES_A_ROUND} opportunity actions in this round.", "U11")
    table.change_fight(reactions=(*fight.reactions, who.id))
    table.say(f"{who} takes an opportunity action, and has {left - 1} left in this round.", "U11")


@verb()
def trigger(table: CountupTable, who: Present) -> None:
    """A creature uses its held or readied action, which interrupts the current turn."""
    fight, call = table.fight, table.fight.call_of(who.id)
    if not call.holding:
        if call.first and not call.begun and who.stats.readied and surprise(table, who):
            raise Refusal(f"{who} is surprised, so its readied action waits for its first turn.", "U13")
        raise Refusal(f"{who} holds no action.", "U12")
    instead = ", in place of its first turn" if call.readied else ""
    cutting_in = f", and interrupts {table.creature(fight.acting[-1])}" if fight.acting else ""
    why = table.say(f"{who} uses its held action{instead}{cutting_in}.", "U13" if instead else "U12", Tone.TURN)
    rebook(table, call.explained(why))
    turns.begin(table, who)
