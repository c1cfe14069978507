"""Limited uses, such as legendary actions and spell slots."""

from collections.abc import Callable
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands import Choice, Flag, Number, Refusal, Text, When, pick, verb
from pyapp.engine.core import Table
from pyapp.engine.rules.targets import Who
from pyapp.engine.state import Counter, Creature
from pyapp.engine.state.encounter import Rest
from pyapp.engine.text import Phrase

COUNTER_GONE = Phrase("counter-gone", "{who} no longer counts {label}.")
COUNTER_GIVEN = Phrase("counter-given", "{who} has {uses} of {label}.")
USES_LEFT = Phrase("uses-left", "{who} has {left} of {most} {label} left.")
REST_SET = Phrase("counter-rest", "A {length} rest refills {who}'s {label}.", "E4")

MOST_COUNTERS = 50

Label = Annotated[
    str, Text(examples=("legendary actions", "legendary resistance", "spell slots")), "Counter", "What it counts"
]
Uses = Annotated[int, Number(1, 999), "Uses", "How many"]
Refills = Annotated[bool, Flag(), "Refills", "As its turn starts"]
RefillingRest = Annotated[
    Rest,
    Choice(tuple(Rest), {Rest.SHORT: "any rest", Rest.LONG: "a long rest"}),
    "Refilled by",
    "A long rest refills every counter",
]
Allowance = Annotated[int, Number(0, 999), "Uses", "How many"]


def with_counter(who: Creature, new: Counter) -> Creature:
    """Give the creature with this counter, in place of any with that label."""
    others = tuple(each for each in who.counters if each.label.casefold() != new.label.casefold())
    if len(others) >= MOST_COUNTERS:
        raise Refusal(f"A creature has at most {MOST_COUNTERS} counters.")
    return evolve(who, counters=(*others, new))


def left(who: Creature, label: str) -> int | None:
    """Give the uses that are left, or None if there is no such counter."""
    return next((each.left for each in who.counters if each.label.casefold() == label.casefold()), None)


def pay(table: Table, who: Creature, label: str, uses: int = 1) -> None:
    who = table.creature(who.id)
    found = _find(who, label)
    if uses > found.left:
        raise Refusal(f"{who} has {found.left} of {found.label} left.")
    _set_left(table, who, found, found.left - uses)


def refill(table: Table, who: Creature, wanted: Callable[[Counter], bool]) -> None:
    counters = table.creature(who.id).counters
    if any(each.left < each.most and wanted(each) for each in counters):
        table.change_creature(who, counters=tuple(evolve(c, left=c.most) if wanted(c) else c for c in counters))


@verb(when=When.ALWAYS)
def counter(
    table: Table, who: Who, label: Label, uses: Allowance, *, refills: Refills = False, rest: RefillingRest = Rest.LONG
) -> None:
    """Give a creature a counter of limited uses. 0 uses takes it away."""
    if uses == 0:
        gone = _find(who, label)
        table.change_creature(who, counters=tuple(each for each in who.counters if each is not gone))
        table.say(COUNTER_GONE(who, gone.label))
    else:
        table.replace_creature(with_counter(who, Counter(label, uses, uses, refills, rest)))
        table.say(COUNTER_GIVEN(who, uses, label))


@verb(when=When.ALWAYS)
def spend(table: Table, who: Who, label: Label, uses: Uses = 1) -> None:
    """Spend uses of a counter."""
    pay(table, who, label, uses)


@verb(when=When.ALWAYS)
def regain(table: Table, who: Who, label: Label, uses: Uses = 1) -> None:
    """Get uses of a counter back."""
    found = _find(who, label)
    _set_left(table, who, found, min(found.left + uses, found.most))


@verb("refills", when=When.ALWAYS)
def set_rest(table: Table, who: Who, label: Label, rest: RefillingRest) -> None:
    """Say which rest refills a counter: short or long."""
    found = _find(who, label)
    table.change_creature(who, counters=tuple(evolve(c, rest=rest) if c is found else c for c in who.counters))
    table.say(REST_SET(rest, who, found.label))


def _find(who: Creature, label: str) -> Counter:
    counters = {each.label: each for each in who.counters}
    return counters[pick(f"counter on {who} called", label, counters)]


def _set_left(table: Table, who: Creature, found: Counter, left: int) -> None:
    table.change_creature(who, counters=tuple(evolve(c, left=left) if c is found else c for c in who.counters))
    table.say(USES_LEFT(who, left, found.most, found.label))


VERBS = (counter, spend, regain, set_rest)
