"""The table on which one command is played out."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic

from attrs import evolve, frozen

from pyapp.engine.commands.amounts import Amount
from pyapp.engine.state.dice import Dice, Roll
from pyapp.engine.state.encounter import AnyCreature, Creature, Effect, Encounter, Fight_co, Options_co, Stage, Stats_co
from pyapp.engine.text.messages import Event, Tone
from pyapp.engine.text.prose import listed, summed

if TYPE_CHECKING:
    from pyapp.engine.core.ruleset import AnySystem

_by_id = attrgetter("id")


@frozen
class Check:
    """A d20 and a bonus, or a total that was called out."""

    total: int
    face: int | None = None
    faces: tuple[int, ...] = ()

    def explain(self, terms: Iterable[tuple[int, str]]) -> str:
        if self.face is None:
            return f"{self.total}, as called"
        kept = f" (of {listed(self.faces)})" if len(self.faces) > 1 else ""
        return f"{self.total} = {summed(f'd20 {self.face}{kept}', terms)}"


class Table(Generic[Stats_co, Fight_co, Options_co]):
    """Rules read the encounter here, put a changed one in its place, and say what they did.

    A refusal throws the table away, so a rule may refuse at any point. With no dice, a table is for reading
    and for looking ahead.
    """

    def __init__(
        self, system: "AnySystem", encounter: Encounter[Stats_co, Fight_co, Options_co], dice: Dice | None = None
    ) -> None:
        self.system = system
        self.encounter = encounter
        self.dice = dice or Dice()
        self.events: list[Event] = []

    @property
    def fight(self) -> Fight_co:
        return self.encounter.fight

    @property
    def options(self) -> Options_co:
        return self.encounter.options

    @property
    def started(self) -> bool:
        return self.encounter.stage is not Stage.PREPARED

    @property
    def everyone(self) -> tuple[Creature[Stats_co], ...]:
        """Creatures and events, here or still to come, in the order added."""
        return self.encounter.creatures

    @property
    def present(self) -> list[Creature[Stats_co]]:
        return [creature for creature in self.everyone if creature.arrives is None or self.is_present(creature)]

    def is_present(self, creature: AnyCreature) -> bool:
        return creature.arrives is None or not self.started

    def find(self, creature_id: int | None) -> Creature[Stats_co] | None:
        """None for one that has left."""
        everyone = self.everyone
        index = bisect_left(everyone, creature_id or 0, key=_by_id)
        return everyone[index] if index < len(everyone) and everyone[index].id == creature_id else None

    def creature(self, creature_id: int) -> Creature[Stats_co]:
        """As it stands now."""
        creature = self.find(creature_id)
        if creature is None:
            raise LookupError(f"No creature has the id {creature_id}.")
        return creature

    def named(self, name: str) -> Creature[Stats_co] | None:
        folded = name.casefold()
        return next((creature for creature in self.everyone if creature.name.casefold() == folded), None)

    def names(self, creature_ids: Iterable[int]) -> str:
        return listed(map(self.creature, creature_ids), most=6)

    def effects_on(self, creature: AnyCreature) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.encounter.effects if creature.id in effect.targets)

    def effect(self, effect_id: int | None) -> Effect | None:
        """None for one that has ended."""
        return next((effect for effect in self.encounter.effects if effect.id == effect_id), None)

    def change(self, **changes: Any) -> None:
        self.encounter = evolve(self.encounter, **changes)

    def change_fight(self, **changes: Any) -> None:
        fight: Any = self.fight
        self.change(fight=evolve(fight, **changes))

    def change_creature(self, creature: AnyCreature, /, **changes: Any) -> Creature[Stats_co]:
        everyone = self.everyone
        index = bisect_left(everyone, creature.id, key=_by_id)
        changed = evolve(everyone[index], **changes)
        self.change(creatures=(*everyone[:index], changed, *everyone[index + 1 :]))
        return changed

    def change_effect(self, effect: Effect, /, **changes: Any) -> None:
        effects = self.encounter.effects
        self.change(effects=tuple(evolve(each, **changes) if each.id == effect.id else each for each in effects))

    def new_id(self) -> int:
        self.change(last_id=self.encounter.last_id + 1)
        return self.encounter.last_id

    def say(self, text: str, rule: str = "", tone: Tone = Tone.PLAIN, *, at: int | None = None) -> Event:
        """`at` puts it earlier among the events, for a sentence whose words were not known until now."""
        event = Event(text, rule, tone)
        self.events.insert(len(self.events) if at is None else at, event)
        return event

    def roll(self, sides: int, who: AnyCreature, purpose: str) -> int:
        """One die. The page asks the table for it, if it is a party member's."""
        rolled = self.dice.throw(Roll(purpose, sides, self.system.round(self), who.id))
        return rolled.faces[0] if rolled.called is None else rolled.called

    def check(
        self, who: AnyCreature, purpose: str, bonus: int, keep: Callable[[tuple[int, ...]], int] | None = None
    ) -> Check:
        """d20 + bonus. With `keep`, such as `max`, two are rolled."""
        rolled = self.dice.throw(Roll(purpose, 20, self.system.round(self), who.id, bonus, dice=2 if keep else 1))
        if rolled.called is not None:
            return Check(rolled.called)
        face = (keep or max)(rolled.faces)
        return Check(face + bonus, face, rolled.faces)

    def total(self, amount: Amount, purpose: str) -> int:
        """Roll whatever dice an amount has."""
        total, shown = amount.plus, list[int]()
        for handful in amount.handfuls:
            faces = self.dice.throw(Roll(purpose, handful.sides, self.system.round(self), dice=handful.dice)).faces
            total += handful.sign * sum(faces)
            shown += faces
        if shown:
            self.say(f"{purpose}: {amount.text} gives {total}, from {listed(shown, most=20)}.")
        return total


AnyTable = Table[Any, Any, Any]
