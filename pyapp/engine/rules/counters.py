"""Limited uses, such as legendary actions and spell slots."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.kinds import Flag, Number, Text
from pyapp.engine.commands.refusals import Refusal, pick
from pyapp.engine.commands.verbs import When, verb
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules.roster import Who
from pyapp.engine.state.encounter import AnyCreature, Counter

MOST_COUNTERS = 20

Label = Annotated[str, Text(examples=("legendary actions", "legendary resistance", "spell slots")), "Counter"]
Uses = Annotated[int, Number(1, 999), "Uses"]


@verb(when=When.ALWAYS)
def counter(
    table: AnyTable,
    who: Who,
    label: Label,
    uses: Annotated[int, Number(0, 999), "Uses"],
    *,
    refills: Annotated[bool, Flag(), "Refills", "As its turn starts"] = False,
) -> None:
    """Give a creature a counter of limited uses. 0 uses takes it away."""
    others = tuple(each for each in who.counters if each.label.casefold() != label.casefold())
    if uses == 0:
        gone = _find(who, label)
        table.change_creature(who, counters=tuple(each for each in who.counters if each is not gone))
        table.say(f"{who} no longer counts {gone.label}.")
    elif len(others) >= MOST_COUNTERS:
        raise Refusal(f"A creature has at most {MOST_COUNTERS} counters.")
    else:
        table.change_creature(who, counters=(*others, Counter(label, uses, uses, refills)))
        table.say(f"{who} has {uses} of {label}.")


@verb(when=When.ALWAYS)
def spend(table: AnyTable, who: Who, label: Label, uses: Uses = 1) -> None:
    """Spend uses of a counter."""
    found = _find(who, label)
    if uses > found.left:
        raise Refusal(f"{who} has {found.left} of {found.label} left.")
    _leave(table, who, found, found.left - uses)


@verb(when=When.ALWAYS)
def regain(table: AnyTable, who: Who, label: Label, uses: Uses = 1) -> None:
    """Get uses of a counter back."""
    found = _find(who, label)
    _leave(table, who, found, min(found.left + uses, found.most))


def _find(who: AnyCreature, label: str) -> Counter:
    counters = {each.label: each for each in who.counters}
    return counters[pick(f"counter on {who} called", label, counters)]


def _leave(table: AnyTable, who: AnyCreature, found: Counter, left: int) -> None:
    table.change_creature(who, counters=tuple(evolve(c, left=left) if c is found else c for c in who.counters))
    table.say(f"{who} has {left} of {found.most} {found.label} left.")


VERBS = (counter, spend, regain)
