"""Delaying a turn, and resuming it (C10 to C14)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve, field, frozen

from pyapp.engine.commands import Card, Flag, ForPlayers, Offer, Refusal, Trait, Verb, command, permits, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.schedule.order import Place, Turn
from pyapp.engine.state import COUNT, Creature
from pyapp.engine.text import Phrase
from pyapp.systems.turns import Hold, Holding, Opening, TurnFeature, Turns, flow, own_turn, owner, placing, progress_of
from pyapp.systems.turns.feature import count_named, shown

WAITS = Phrase("delays", "{who} delays, and waits.", "C10")
DELAYS_TO = Phrase("delays-to", "{who} delays from {before} to {count}{later:| of the next round}.", "C10")
RESUMES = Phrase("resumes", "{who} resumes {ahead:behind|ahead of} {other}[, on {count}].", "C11")

_BADGES = {Holding.WAITING: "delaying", Holding.NAMED: "delayed", Holding.RESUMED: "resuming"}

Before = Annotated[bool, Flag(), "Before", "Ahead of the current turn"]


def guard_delay(table: Turns) -> tuple[Creature, Turn]:
    table.tell(TurnFeature.guard_delay)
    creature, turn = own_turn(table)
    if progress_of(table, turn).actions:
        raise Refusal(f"{creature} has already spent an action, and cannot delay.", "C10")
    return creature, turn


@verb(players=ForPlayers())
def delay(table: Turns, count: Annotated[int | None, COUNT, "Count", "It acts there, and stays there"] = None) -> None:
    """The acting creature delays: to a count, or until it resumes."""
    creature, turn = guard_delay(table)
    fight = table.fight
    clock = fight.order[fight.order.acting[-1].anchor]
    table.change_fight(
        order=fight.order.stopped(turn.id),
        holds={**fight.holds, turn.id: Hold(Holding.WAITING if count is None else Holding.NAMED, fight.order.round)},
        progress={**fight.progress, turn.id: evolve(fight.progress[turn.id], delayed=True)},
    )
    if count is None:
        table.say(WAITS(creature))
    else:
        _delay_to(table, turn, clock, count)
    # A further turn of the round has no upkeep to bring forward (R12).
    if fight.progress[turn.id].upkeep:
        table.tell(Feature.on_delayed, creature)


def _delay_to(table: Turns, turn: Turn, clock: Place, count: int) -> None:
    allowed = table.rules.feature(Delay).named_counts
    if allowed is None:
        raise Refusal(f"In {table.rules.name} a delay names no count. Delay, and resume when it is time.")
    if count not in allowed:
        raise Refusal(f"A count named for a delay is from {allowed[0]} to {allowed[-1]}, not {count}.", "F5")
    named = count_named(table, count)
    later = named > clock.count
    reason = table.say(DELAYS_TO(owner(table, turn), shown(table, clock), count, later))
    placing.move(table, turn.id, placing.last_on_its_count, reason, count=named, used=later)


def guard_going_ahead(table: Turns) -> None:
    order = table.fight.order
    turn = order.current
    if order.acting[-1].readied:
        raise Refusal("A creature resumes between turns, never inside one.", "C11")
    if progress_of(table, turn).actions:
        raise Refusal(f"{owner(table, turn)} has already spent an action. Resume behind that turn.", "C11")


@verb(players=ForPlayers())
def resume(table: Turns, who: Present, *, before: Before = False) -> None:
    """A waiting creature goes directly behind the current turn or, with before, takes over at once."""
    turn = flow.held_by(table, who, Holding.WAITING)
    if turn is None:
        named = flow.held_by(table, who, Holding.NAMED)
        why = f"{who} named a count, and acts on {shown(table, named)}." if named else f"{who} is not waiting."
        raise Refusal(why, "C11")
    order = table.fight.order
    if not order.acting:
        raise Refusal("Nobody is acting, so there is no turn to resume behind.", "C11")
    acting = order.acting[-2:][0] if table.rules.feature(Delay).resumes_behind_the_trigger else order.acting[0]
    count = shown(table, order[acting.anchor]) if turn.label is None else None
    reason = table.say(RESUMES(who, before, owner(table, order.turn(acting.place)), count))
    if before:
        guard_going_ahead(table)
        placing.move(table, turn.id, placing.ahead_of(acting.anchor), reason)
        flow.step_aside(table)
        flow.take(table, table.fight.order.turn(turn.id), Opening.FULL)
    else:
        placing.move(table, turn.id, placing.behind_those_who_spoke(acting.anchor), reason, used=False)
        table.change_fight(holds={**table.fight.holds, turn.id: Hold(Holding.RESUMED, order.round)})


@frozen
class Delay(TurnFeature):
    """A creature can put its turn off, to a named count or until it resumes (C10 to C14)."""

    named_counts: range | None = range(COUNT.least, COUNT.most + 1)
    """A creature may delay to these counts."""
    resumes_behind_the_trigger: bool = False
    """During a readied action it resumes behind whoever set that off (F5), and not behind the whole turn (C11)."""

    verbs: tuple[Verb, ...] = field(init=False, eq=False)

    @verbs.default
    def _verbs(self) -> tuple[Verb, ...]:
        unlisted = tuple(evolve(param, traits=(Trait.UNLISTED,)) for param in delay.params)
        return delay if self.named_counts else evolve(delay, params=unlisted), resume

    def on_fell(self, table: Turns, creature: Creature) -> None:
        """End the delays of a creature that goes down (G4)."""
        for how in (Holding.WAITING, Holding.NAMED):
            while turn := flow.held_by(table, creature, how):
                # A count named for this round was the delayed turn itself, and goes with it.
                if how is Holding.NAMED and table.fight.holds[turn.id].round == table.fight.order.round:
                    placing.change_place(table, turn.id, used=True)
                flow.lose_delayed_turn(table, turn, flow.IT_IS_DOWN())

    def badges(self, table: Turns) -> Iterator[tuple[int, str]]:
        return ((turn.creature, _BADGES[hold.how]) for turn, hold in flow.held_turns(table, *_BADGES))

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        if not permits(guard_delay, table):
            return card
        card = card.offering(Offer("Delay", command("delay")))
        return card.offering(Offer("Delay to…", command("delay"), ("count",))) if self.named_counts else card

    def cards(self, table: Turns) -> Iterator[Card]:
        for turn, _ in flow.held_turns(table, Holding.WAITING) if table.fight.order.acting else ():
            who = owner(table, turn)
            card = Card(f"{who} is delaying", who.id, offers=(Offer("Resume", command("resume", who=who)),))
            first = Offer("Resume first", command("resume", who=who, before=True))
            yield card.offering(first) if permits(guard_going_ahead, table) else card
