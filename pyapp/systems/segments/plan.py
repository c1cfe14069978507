"""One creature's actions, while a rule rearranges them."""

from typing import Any

from attrs import Factory, define, evolve

from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, in_time, round_of, spoken, time_of
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Sentence, Tone, because
from pyapp.systems.segments.state import Action, ActionKind, SegmentsTable

MOVES = Phrase("action-moves", "{who}'s {action} moves from {before} to {segment}[: {reason}].")
LOSES = Phrase("action-lost", "{who} loses the {action} on {segment}: {reason}.", tone=Tone.NOTICE)


@define
class Plan:
    """A draft of one creature's actions. Nothing happens until it is adopted, so it also tells what would happen."""

    who: Creature
    earliest: int
    actions: list[Action]
    log: list[Sentence] = Factory(list)

    @classmethod
    def of(cls, table: SegmentsTable, who: Creature) -> "Plan":
        return cls(who, table.fight.earliest, list(table.fight.agenda.of(who.id)))

    @property
    def round(self) -> int:
        return round_of(self.earliest)

    @property
    def round_end(self) -> int:
        return self.time(SEGMENTS_IN_A_ROUND)

    @property
    def to_come(self) -> list[Action]:
        """Give the actions from the open segment on, earliest first."""
        later = (action for action in self.actions if action.at >= self.earliest)
        return sorted((action for action in later if action.kind is not ActionKind.DECISION), key=in_time)

    @property
    def carried_spell(self) -> Action | None:
        return next((action for action in self.to_come if action.kind is ActionKind.SPELL and action.carried), None)

    def find(self, action_id: int) -> Action | None:
        return next((action for action in self.actions if action.id == action_id), None)

    def time(self, segment: int) -> int:
        return time_of(self.round, segment)

    def spoken(self, at: int) -> Sentence:
        return spoken(at, self.round)

    def say(self, sentence: Sentence) -> Sentence:
        self.log.append(sentence)
        return sentence

    def book(self, kind: ActionKind, at: int, why: Sentence, **details: Any) -> Action:
        number = max((action.id for action in self.actions), default=0) + 1
        self.actions.append(Action(self.who.id, at, number, (why,), kind, **details))
        return self.actions[-1]

    def change(self, action: Action, why: Sentence, **changes: Any) -> Action:
        changed = evolve(action, why=because(action.why, why), **changes)
        self.actions[self.actions.index(action)] = changed
        return changed

    def move(self, action: Action, to: int, reason: Sentence, **changes: Any) -> Action:
        """Move an action, and say so under the rule of the reason."""
        before, after = self.spoken(action.at), self.spoken(to)
        shown = reason if reason.text else None
        why = MOVES(self.who, action, before, after, shown, rule=reason.rule, tone=reason.tone)
        return self.change(action, self.say(why), at=to, **changes)

    def lose(self, action: Action, reason: Sentence) -> None:
        self.actions.remove(action)
        self.say(LOSES(self.who, action, self.spoken(action.at), reason, rule=reason.rule))


def adopt(table: SegmentsTable, *plans: Plan) -> None:
    """Put the plans' actions on the agenda, and their sentences in the log."""
    if plans:
        table.change_fight(agenda=table.fight.agenda.rebooked({plan.who.id: plan.actions for plan in plans}))
        table.log.extend(sentence for plan in plans for sentence in plan.log)
