"""One creature's actions, while a rule rearranges them."""

from typing import Any

from attrs import Factory, define, evolve

from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, in_time, round_of, spoken, time_of
from pyapp.engine.text.messages import Event, Tone, because
from pyapp.systems.segments.state import Action, ActionKind, Fighter, SegmentsTable


@define
class Plan:
    """Nothing happens until it is adopted, so the same rules also tell what would happen."""

    who: Fighter
    earliest: int
    actions: list[Action]
    events: list[Event] = Factory(list)

    @classmethod
    def of(cls, table: SegmentsTable, who: Fighter) -> "Plan":
        return cls(who, table.fight.earliest, list(table.fight.agenda.of(who.id)))

    @property
    def round(self) -> int:
        return round_of(self.earliest)

    @property
    def round_end(self) -> int:
        return self.time(SEGMENTS_IN_A_ROUND)

    @property
    def to_come(self) -> list[Action]:
        """Earliest first, from the open segment on."""
        return sorted(
            (a for a in self.actions if a.at >= self.earliest and a.deed is not ActionKind.DECISION), key=in_time
        )

    @property
    def carried_spell(self) -> Action | None:
        return next((action for action in self.to_come if action.deed is ActionKind.SPELL and action.carried), None)

    def find(self, action_id: int) -> Action | None:
        return next((action for action in self.actions if action.id == action_id), None)

    def time(self, segment: int) -> int:
        return time_of(self.round, segment)

    def spoken(self, at: int) -> str:
        return spoken(at, self.round)

    def say(self, text: str, rule: str, tone: Tone = Tone.PLAIN) -> Event:
        self.events.append(Event(text, rule, tone))
        return self.events[-1]

    def book(self, deed: ActionKind, at: int, why: Event, **details: Any) -> Action:
        number = max((action.id for action in self.actions), default=0) + 1
        self.actions.append(Action(self.who.id, at, number, (str(why),), deed, **details))
        return self.actions[-1]

    def change(self, action: Action, why: Event, **changes: Any) -> Action:
        changed = evolve(action, why=because(action.why, why), **changes)
        self.actions[self.actions.index(action)] = changed
        return changed

    def move(self, action: Action, to: int, reason: str, rule: str, tone: Tone = Tone.PLAIN, **changes: Any) -> Action:
        text = f"{self.who}'s {action} moves from {self.spoken(action.at)} to {self.spoken(to)}"
        return self.change(
            action, self.say(f"{text}: {reason}." if reason else f"{text}.", rule, tone), at=to, **changes
        )

    def lose(self, action: Action, reason: str, rule: str) -> None:
        self.actions.remove(action)
        self.say(f"{self.who} loses the {action} on {self.spoken(action.at)}: {reason}.", rule, Tone.NOTICE)


def adopt(table: SegmentsTable, *plans: Plan) -> None:
    if plans:
        table.change_fight(agenda=table.fight.agenda.rebooked({plan.who.id: plan.actions for plan in plans}))
        table.events.extend(event for plan in plans for event in plan.events)
