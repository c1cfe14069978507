"""A fight on a clock that counts up: what a creature brings (U4 to U6), the state, and whether a saved one fits."""

from bisect import bisect_right
from collections import Counter
from enum import StrEnum
from typing import Annotated, Any

from attrs import Factory, evolve, frozen

from pyapp.engine.commands import Choice, Flag, Number, Trait, Words, require
from pyapp.engine.core import Table
from pyapp.engine.rules.targets import Name, Names
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, Agenda, Booking
from pyapp.engine.state import COUNT, Creature
from pyapp.engine.state.statistics import Scores, initiative_level
from pyapp.engine.text import Sentence, because
from pyapp.systems.clock.state import SPAN, Clock, validate_clock

STARTING_DICE = (10, 8, 6, 4)
SURPRISES = ("5", "10")
LEVELS_THAT_RAISE_THE_MODIFIER = (1, 2, 4, 6, 9, 12, 15, 19, 23, 27)


@frozen
class Opponents(Names):
    """Opponents, kept by name. One that is already missed stays a valid name after it has left."""

    def read(self, words: Words, label: str, table: Table) -> tuple[Any, ...]:
        missed = _missed(table)
        names = (word if word in missed else Name().find(word, table).name for word in words if word.strip())
        return tuple(dict.fromkeys(names))

    def suggestions(self, table: Table) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*super().suggestions(table), *_missed(table))))


def _missed(table: Table) -> dict[str, None]:
    return dict.fromkeys(name for creature in table.everyone for name in creature.stats[Stats].misses)


@frozen(cache_hash=True)
class Stats:
    order: Annotated[int | None, COUNT, "Initiative Order", "If blank, from the scores and the level", Trait.BONUS] = (
        None
    )
    reductions: Annotated[int, Number(0, 99), "Die reductions", "Each makes the starting die a step smaller"] = 0
    recovery: Annotated[int, SPAN, "Usual recovery", "In segments, when no other time is given"] = 10
    surprise: Annotated[
        str, Choice(SURPRISES), "Surprised by", "Segments added to the starting roll", Trait.ONE_FIGHT
    ] = ""
    misses: Annotated[
        tuple[str, ...], Opponents(), "Has not noticed", "It is surprised if it missed any", Trait.ONE_FIGHT
    ] = ()
    unaware: Annotated[bool, Flag(), "Unaware", "Surprised, by 5 unless you choose 10", Trait.ONE_FIGHT] = False
    readied: Annotated[bool, Flag(), "Readied", "Comes with an action held or readied", Trait.ONE_FIGHT] = False

    @property
    def die(self) -> int:
        return STARTING_DICE[min(self.reductions, len(STARTING_DICE) - 1)]


def initiative_order(who: Creature) -> int:
    stats, scores = who.stats[Stats], who.stats[Scores]
    level_modifier = bisect_right(LEVELS_THAT_RAISE_THE_MODIFIER, initiative_level(who))
    return (scores.dex + scores.int_) // 2 + level_modifier if stats.order is None else stats.order


class CallKind(StrEnum):
    """What a call is for."""

    TURN = "turn"
    LANDING = "landing"
    """A spell lands (U9)."""
    HELD = "held"
    """A held action has no time until it is used (U12). It stays booked where it was first held."""
    VACANT = "vacant"
    """This is the place of a creature that has left, for the effects that wait on it (G5)."""


@frozen(cache_hash=True)
class Call(Booking):
    """A booking of a turn, a landing or a held action. Each creature in the fight has exactly one that is not used."""

    step: CallKind = CallKind.TURN
    rank: tuple[int, ...] = ()
    """These are Initiative Order and Dexterity as they were when it was booked, so that editing re-sorts nothing (G9).
    An event has none, and so loses ties."""
    since: int = 0
    """The recovery or the casting began on this segment."""
    name: str = ""
    """This names the spell, or what is held."""
    recovery: int = 0
    """The caster recovers for this many segments after the spell."""
    daze: int = 0
    """This is the largest daze in this wait or, once the call has come, for the coming recovery (U10)."""
    first: bool = False
    readied: bool = False
    """It may be used early (U13)."""
    begun: bool = False
    used: bool = False

    @property
    def timed(self) -> bool:
        return not self.used and self.step is not CallKind.HELD

    @property
    def holding(self) -> bool:
        return self.step is CallKind.HELD or self.readied

    @property
    def next_turn(self) -> int:
        """Give the segment of the turn that follows a landing."""
        return self.at + self.recovery + self.daze

    def explained(self, why: Sentence, **changes: Any) -> "Call":
        return evolve(self, why=because(self.why, why), **changes)


def in_order(call: Call) -> tuple[object, ...]:
    """Sort calls by segment, then by Initiative Order and Dexterity, and then in the order added (U3)."""
    return call.at, not call.rank, [-score for score in call.rank], call.who


@frozen
class Fight(Clock):
    agenda: Agenda[Call] = Factory(Agenda)
    """This holds the calls to come, and those that were used in this round."""
    acting: tuple[int, ...] = ()
    """The last acts now, and has interrupted the one before it."""
    reactions: tuple[int, ...] = ()
    """This lists who took each of this round's opportunity actions (U11)."""

    @property
    def calls(self) -> list[Call]:
        """Give the calls that are still to come, or under way."""
        return [call for call in self.agenda.bookings if not call.used]

    def call_of(self, who: int) -> Call:
        return next(call for call in reversed(self.agenda.of(who)) if not call.used)

    def with_call(self, call: Call) -> tuple[Call, ...]:
        """Give the bookings of a call's owner, with this call in place of its older self."""
        return tuple(call if each.id == call.id else each for each in self.agenda.of(call.who))


CountupTable = Table[Fight]


def rank_of(who: Creature) -> tuple[int, ...]:
    return () if who.event else (initiative_order(who), who.stats[Scores].dex)


def rebook(table: CountupTable, call: Call) -> None:
    table.change_fight(agenda=table.fight.agenda.rebooked({call.who: table.fight.with_call(call)}))


def validate(table: CountupTable) -> None:
    validate_clock(table, table.fight.agenda)
    fight = table.fight
    require(fight.between != table.started, "The clock and the fight disagree on whether it has started.")
    for who in table.everyone:
        require(who.init is None or 1 <= who.init <= SEGMENTS_IN_A_ROUND, f"{who} has an impossible starting roll.")
    present = {who.id for who in table.present} if table.started else set()
    for call in fight.agenda.bookings:
        require((call.who in present) != (call.step is CallKind.VACANT), "A turn belongs to nobody who is here.")
        require(call.step is not CallKind.VACANT or not (call.holding or table.find(call.who)), "A place is taken.")
        require(call.at >= fight.now or not call.timed, "A turn is overdue.")
        require(len(call.rank) in (0, 2) and min(call.daze, call.recovery) >= 0, "A turn is impossible.")
        require(call.step is not CallKind.LANDING or call.used or call.recovery, "A spell has no recovery.")
    calls = Counter(call.who for call in fight.agenda.bookings if not call.used)
    require(all(calls[who] == 1 for who in present), "A creature does not have exactly one turn to come.")
    for who_id in present:
        latest = max(call.id for call in fight.agenda.of(who_id))
        require(fight.call_of(who_id).id == latest, "A turn to come is older than one that was used.")
    require(len(present.intersection(fight.acting)) == len(fight.acting), "Someone who is not here is acting.")
    for who_id in fight.acting:
        require(fight.call_of(who_id).timed and fight.call_of(who_id).at == fight.now, "A turn is out of time.")
