"""Short and long rests (E4)."""

from collections.abc import Mapping
from typing import Annotated

from pyapp.engine.commands import Choice, Command, Kind, ParseError, Refusal, When, Words, quoted, verb
from pyapp.engine.core import Feature, Table, queries
from pyapp.engine.rules import counters, effects
from pyapp.engine.rules.health import POINTS, heal
from pyapp.engine.rules.saved_creatures import LASTING, set_lasting
from pyapp.engine.rules.targets import Name
from pyapp.engine.state import Creature, Side, Stage
from pyapp.engine.state.encounter import Rest
from pyapp.engine.text import Phrase

RESTS = Phrase("party-rests", "The party takes a {length} rest.", "E4")
REFILLED = Phrase("counters-refilled", "{who} has {labels} back.", "E4")
TEMPORARY_END = Phrase("temporary-end", "{who} loses its temporary hit points.", "E4")


def resting(table: Table) -> list[Creature]:
    """List those whom a rest is for. No rest raises the dead (D1)."""
    return [each for each in table.everyone if each.side is Side.PARTY and not each.dead]


def _member(typed: str, table: Table) -> Creature:
    who = Name().find(typed, table)
    if who not in resting(table):
        raise Refusal(f"{who} is not a living member of the party.", "E4")
    return who


class Regained(Kind):
    """Hit points for each of some members, such as `Mira:7,Bo:2d8`."""

    def read(self, words: Words, label: str, table: Table) -> dict[int, int]:
        found = {}
        for word in words:
            name, _, points = word.rpartition(":")
            if not name:
                raise ParseError(f"{label}: write NAME:POINTS, not {quoted(word)}.")
            who = _member(name, table)
            found[who.id] = POINTS.read((points,), f"{who}'s hit points", table)
        return found


class Remaining(Kind):
    """Values of members' lasting conditions, such as `Mira:exhaustion:2`."""

    def read(self, words: Words, label: str, table: Table) -> dict[tuple[int, str], int]:
        found = {}
        for word in words:
            if word.count(":") < 2:
                raise ParseError(f"{label}: write NAME:CONDITION:VALUE, not {quoted(word)}.")
            name, typed, value = word.rsplit(":", 2)
            who, condition = _member(name, table), Choice(tuple(LASTING)).read((typed,), "A lasting condition", table)
            found[who.id, condition] = effects.VALUE.read((value,), f"{who}'s {condition}", table)
        return found


@verb(when=When.ALWAYS)
def rest(
    table: Table,
    length: Annotated[Rest, Choice(tuple(Rest)), "Rest", "Short or long"],
    *,
    hp: Annotated[Mapping[int, int] | None, Regained(), "Hit points regained", "Such as Mira:7,Bo:2d8"] = None,
    leaves: Annotated[
        Mapping[tuple[int, str], int] | None, Remaining(), "Conditions left", "Such as Mira:exhaustion:2"
    ] = None,
) -> None:
    """Give the party a short or a long rest. A number that is typed takes the place of the game's own."""
    if table.encounter.stage is Stage.RUNNING:
        raise Refusal("Nobody can rest during a fight.", "E4", instead=("End the fight", Command("end")))
    if not resting(table):
        raise Refusal("Nobody alive here is on the party's side.", "E4")
    rules, typed_values = table.rules.feature(Rests), leaves or {}
    table.say(RESTS(length))
    for who in resting(table):
        if points := (hp or {}).get(who.id, rules.regained(table, who, length)):
            heal(table, who, points)
        if labels := rules.refilled(who, length):
            _refill(table, who, labels)
        if length is Rest.LONG and who.temp:
            table.change_creature(who, temp=0)
            table.say(TEMPORARY_END(who))
        values = rules.eased(table, table.creature(who.id), length)
        values |= {label: value for (whose, label), value in typed_values.items() if whose == who.id}
        for label, value in values.items():
            set_lasting(table, who, label, value)


def _refill(table: Table, who: Creature, labels: list[str]) -> None:
    counters.refill(table, who, lambda counter: counter.label in labels)
    table.say(REFILLED(who, labels))


class Rests(Feature):
    """Every game has this or a subclass. Here a long rest restores all hit points."""

    verbs = (rest,)
    rule = "all hit points"
    """The form says that a long rest restores this."""
    by_level = False

    def __init__(self, lowers: tuple[str, ...] = (), ends: tuple[str, ...] = ()) -> None:
        """A long rest `lowers` some conditions by 1, and `ends` others."""
        self._lowers, self._ends = lowers, ends

    def overnight(self, table: Table, who: Creature) -> int | None:
        """Give the hit points that a long rest restores, or None for all."""
        return None

    def regained(self, table: Table, who: Creature, length: Rest) -> int:
        """Give the hit points that a rest restores unless the GM types a number."""
        if length is Rest.SHORT or who.max_hp is None or who.current_hp is None:
            return 0
        missing, overnight = who.max_hp - who.current_hp, self.overnight(table, who)
        return missing if overnight is None else min(missing, overnight)

    def refilled(self, who: Creature, length: Rest) -> list[str]:
        """Name the counters that a rest fills. What can come back within a fight comes back after any rest."""
        recharging = {action.name for action in who.actions if action.recharge}
        spent = (each for each in who.counters if each.left < each.most)
        return [c.label for c in spent if length is Rest.LONG or c.rest is length or c.refills or c.label in recharging]

    def eased(self, table: Table, who: Creature, length: Rest) -> dict[str, int]:
        """Give the new value of each condition that a rest changes, once it has healed a member."""
        has = queries.conditions(table, who) if length is Rest.LONG else {}
        lowered = {label: has[label] - 1 for label in self._lowers if label in has}
        return lowered | {label: 0 for label in self._ends if label in has}
