"""Acting out of turn."""

from collections.abc import Iterator

from attrs import frozen

from pyapp.engine.commands import Offer, Refusal, command, permits, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.systems.turns import TurnFeature, Turns

REACTS = Phrase("reacts", "{who} takes a reaction.")


@frozen
class Reacted:
    reacted: frozenset[int] = frozenset()
    """These creatures have used their one reaction since their last turn began."""


def guard_reaction(table: Turns, creature: Creature) -> None:
    if creature.down:
        raise Refusal(f"{creature} is down.", "G4")
    if creature.id in table.state(Reacted).reacted:
        raise Refusal(f"{creature} has used its reaction, and gets another when its turn starts.")
    table.tell(Feature.guard_reaction, creature)


def spend_reaction(table: Turns, creature: Creature) -> None:
    guard_reaction(table, creature)
    if table.rules.feature(Reactions).one_between_turns:
        table.change_state(Reacted, reacted=table.state(Reacted).reacted | {creature.id})


@verb()
def react(table: Turns, who: Present) -> None:
    """A creature takes a reaction or an immediate action."""
    spend_reaction(table, who)
    table.say(REACTS(who))


@frozen
class Reactions(TurnFeature):
    """A creature can react out of turn: as often as it likes, or only once between its turns."""

    one_between_turns: bool = False

    verbs = (react,)
    state = Reacted

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        table.change_state(Reacted, reacted=table.state(Reacted).reacted - {creature.id})

    def badges(self, table: Turns) -> Iterator[tuple[int, str]]:
        return ((who, "reaction used") for who in table.state(Reacted).reacted)

    def offers(self, table: Turns, creature: Creature) -> Iterator[Offer]:
        if not creature.event and permits(guard_reaction, table, creature):
            yield Offer("Reaction", command("react", who=creature))
