"""Opportunity actions, and using an action that was held (U11 to U13)."""

from collections import Counter
from collections.abc import Iterator

from pyapp.engine.commands import Card, Offer, Refusal, command, permits, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import CountupTable, Fight, Stats, rebook

OPPORTUNITY = Phrase("opportunity", "{who} takes an opportunity action, and has {left} left in this round.", "U11")
USES_HELD = Phrase(
    "uses-held",
    "{who} uses its held action{early:|, in place of its first turn}[, and interrupts {other}].",
    tone=Tone.TURN,
)

OPPORTUNITIES_A_ROUND = 3


def opportunities_left(fight: Fight, who: Creature) -> int:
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
    table.tell(Feature.guard_reaction, who)
    left = opportunities_left(fight, who)
    if not left:
        raise Refusal(f"{who} has had its {OPPORTUNITIES_A_ROUND} opportunity actions in this round.", "U11")
    table.change_fight(reactions=(*fight.reactions, who.id))
    table.say(OPPORTUNITY(who, left - 1))


@verb()
def trigger(table: CountupTable, who: Present) -> None:
    """A creature uses its held or readied action, which interrupts the current turn."""
    fight, call = table.fight, table.fight.call_of(who.id)
    if not call.holding:
        if call.first and not call.begun and who.stats[Stats].readied and turns.surprise(table, who):
            raise Refusal(f"{who} is surprised, so its readied action waits for its first turn.", "U13")
        raise Refusal(f"{who} holds no action.", "U12")
    table.tell(Feature.guard_reaction, who)
    interrupted = table.creature(fight.acting[-1]) if fight.acting else None
    why = table.say(USES_HELD(who, call.readied, interrupted, rule="U13" if call.readied else "U12"))
    rebook(table, call.explained(why))
    turns.begin(table, who)


class HeldActions(Feature):
    """A creature that holds an action can use it to interrupt a turn (U12, U13)."""

    verbs = (trigger,)

    def badges(self, table: CountupTable) -> Iterator[tuple[int, str]]:
        return ((call.who, "holding") for call in table.fight.calls if call.holding)

    def cards(self, table: CountupTable) -> Iterator[Card]:
        for call in (call for call in table.fight.calls if call.holding):
            who = table.creature(call.who)
            instead = f"It can be used in place of the first turn, on {spoken(call.at, table.fight.round)}."
            line = instead if call.readied else call.name or "It has no turn until this is used."
            yield Card(f"{who} holds an action", who.id, (line,), tuple(self.offers(table, who)))

    def offers(self, table: CountupTable, creature: Creature) -> Iterator[Offer]:
        if table.fight.call_of(creature.id).holding and permits(table.tell, Feature.guard_reaction, creature):
            yield Offer("Trigger", command("trigger", who=creature))


class Opportunities(Feature):
    """After its first turn, a creature has three opportunity actions in each round (U11)."""

    verbs = (react,)

    def badges(self, table: CountupTable) -> Iterator[tuple[int, str]]:
        return ((who, f"{taken} out of turn") for who, taken in Counter(table.fight.reactions).items())

    def offers(self, table: CountupTable, creature: Creature) -> Iterator[Offer]:
        free = permits(table.tell, Feature.guard_reaction, creature)
        if free and (left := opportunities_left(table.fight, creature)) and table.fight.acting[-1:] != (creature.id,):
            yield Offer(f"Opportunity action ({left} left)", command("react", who=creature))
