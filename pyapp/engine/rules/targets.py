"""The kinds of argument that name something in the encounter: creatures, their turns, and conditions."""

from typing import Annotated, Any

from attrs import frozen

from pyapp.engine.commands import Kind, ParseError, Refusal, Text, Words, pick, quoted
from pyapp.engine.core import Table
from pyapp.engine.state import Creature
from pyapp.engine.text import listed


@frozen
class Condition(Text):
    """The label of an effect: any text, with the game's own conditions offered."""

    def suggestions(self, table: Table) -> tuple[str, ...]:
        return table.rules.conditions


@frozen
class Name(Kind):
    """A creature. `events` admits events too, and `present` turns away one that has yet to arrive."""

    events: bool = False
    present: bool = False

    def read(self, words: Words, label: str, table: Table) -> Any:
        whole = ",".join(words)
        if len(words) > 1 and table.named(whole) is None:
            raise ParseError(f"Name one creature here, not {listed(map(quoted, words), most=4)}.")
        return self.find(whole, table)

    def find(self, typed: str, table: Table) -> Creature:
        creature = table.named(typed)
        if creature is None:
            names = {each.name: each for each in table.everyone}
            creature = names[pick("creature named", typed, names)]
        if creature.event and not self.events:
            raise Refusal(f"{creature} is an event, not a creature.", "P3")
        if self.present and not table.is_present(creature):
            raise Refusal(f"{creature} does not arrive until round {creature.arrives}.", "G6")
        return creature

    def suggestions(self, table: Table) -> tuple[str, ...]:
        creatures = table.present if self.present else table.everyone
        return tuple(creature.name for creature in creatures if self.events or not creature.event)


@frozen
class Names(Kind):
    """Several creatures."""

    def suggestions(self, table: Table) -> tuple[str, ...]:
        return Name().suggestions(table)

    def read(self, words: Words, label: str, table: Table) -> tuple[Creature, ...]:
        found = (Name().find(word, table) for word in words if word.strip())
        return tuple({creature.id: creature for creature in found}.values())


@frozen
class TurnEdge(Kind):
    """The start or the end of a creature's turn, typed as `start:NAME` or `end:NAME`."""

    def read(self, words: Words, label: str, table: Table) -> tuple[str, Creature]:
        edge, _, name = ",".join(words).partition(":")
        if edge.casefold() not in ("start", "end") or not name:
            raise ParseError(f"{label} is start:NAME or end:NAME, not {quoted(','.join(words))}.")
        return edge.casefold(), Name(events=True).read((name,), label, table)

    def suggestions(self, table: Table) -> tuple[str, ...]:
        return tuple(f"{edge}:{creature}" for creature in table.everyone for edge in ("start", "end"))


Who = Annotated[Creature, Name(), "Creature"]
Present = Annotated[Creature, Name(present=True), "Creature"]
Anyone = Annotated[Creature, Name(events=True), "Creature"]
AnyonePresent = Annotated[Creature, Name(events=True, present=True), "Creature"]
Targets = Annotated[tuple[Creature, ...], Names(), "Targets"]
