"""Dying below 0 hit points, in 3.5 and Pathfinder 1 (D4)."""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from pyapp.engine.combat.checks import CheckRule, Question
from pyapp.engine.combat.rolls import RULED, Outcome, Test, attempt, report
from pyapp.engine.commands import Card, Offer, Verb
from pyapp.engine.core import Table
from pyapp.engine.rules.health import LOWEST
from pyapp.engine.state import Creature, Effect, Side
from pyapp.engine.state.encounter import Edge, Life
from pyapp.engine.state.results import Blow, Degree
from pyapp.engine.state.statistics import Scores
from pyapp.engine.text import Phrase, Term, Tone
from pyapp.games.features import dying

CHECKS = Phrase("stabilizing", "{who} {passed:fails|passes} a check to stabilize, at {dc}: {roll}.", "D4")
PERCENTILE = Phrase("d100", "{face} on a d100")
BLEEDS = Phrase("loses-a-hit-point", "{who} loses 1 hit point, and has {hp} left.", "D4")
TOO_LOW = Phrase("too-low", "it has {hp} hit points, and dies at {floor}", "D4")
MASSIVE = Phrase("fifty-damage", "{who} took {points} in one blow: Fortitude DC 15, or death.", "D4", Tone.NOTICE)

MASSIVE_DAMAGE = 50


def _grade(total: int, face: int | None, dc: int) -> Degree:
    return Degree.SUCCESS if total >= dc or face == 20 else Degree.FAILURE


@frozen
class BelowZero(CheckRule):
    """A party member below 0 loses a hit point in each turn until it stabilizes or dies."""

    by_constitution: bool
    """Pathfinder 1 goes by Constitution, for the check and for death. 3.5 has a 10% chance, and death at -10."""

    verbs: tuple[Verb, ...] = field(init=False, eq=False)

    kind = dying.KIND
    facts = dying.FACTS
    badges = staticmethod(dying.badges)

    @verbs.default
    def _verbs(self) -> tuple[Verb, ...]:
        return dying.verbs_taking("Total", -99, 999) if self.by_constitution else dying.verbs_taking("Die", 1, 100)

    def _floor(self, who: Creature) -> int:
        return -max(who.stats[Scores].con, 1) if self.by_constitution else -10

    def _die_if_too_low(self, table: Table, who: Creature) -> None:
        if (who.current_hp or 0) <= self._floor(who):
            dying.die(table, who, TOO_LOW(who.current_hp, self._floor(who)))

    def due(self, table: Table, who: Creature, edge: Edge) -> list[None]:
        return [None] if edge is Edge.START else []

    def question(self, table: Table, who: Creature, effect: Effect | None) -> Question | None:
        if not dying.is_dying(who):
            return None
        stakes = f"A pass makes it stable, and a failure costs 1 hit point. It dies at {self._floor(who)}."
        if not self.by_constitution:
            return Question("check to stabilize", Test("Stabilizing", "", 10, by_face=True), stakes, sides=100)
        terms = [Term(who.stats[Scores].modifier("con"), "Con")]
        test = Test("Stabilizing", "", 10 - (who.current_hp or 0), terms=terms, grade=_grade)
        return Question("check to stabilize", test, stakes)

    def settle(self, table: Table, who: Creature, effect: Effect | None, test: Test, called: int | str | None) -> None:
        outcome = attempt(table, who, test, called) if self.by_constitution else _percentile(table, who, test, called)
        chance = f"DC {test.dc}" if self.by_constitution else f"{test.dc}%"
        report(table, who, outcome, CHECKS(who, outcome.passed, chance, outcome.shown))
        if outcome.passed:
            dying.stabilize(table, who)
            return
        who = table.change_creature(who, current_hp=max((who.current_hp or 0) - 1, LOWEST))
        table.say(BLEEDS(who, who.current_hp))
        self._die_if_too_low(table, who)

    def on_wounded(self, table: Table, before: Creature, blow: Blow) -> None:
        who = table.creature(before.id)
        if who.down and who.side is Side.PARTY:
            self._die_if_too_low(table, who)
            if table.creature(who.id).life is Life.STABLE:
                dying.start_dying_again(table, who)
        if blow.points >= MASSIVE_DAMAGE and not self.by_constitution and not table.creature(who.id).passed_over:
            table.say(MASSIVE(who, blow.points))

    def on_edited(self, table: Table, before: Creature) -> None:
        who = table.creature(before.id)
        if who.current_hp != before.current_hp and who.side is Side.PARTY and not who.dead:
            self._die_if_too_low(table, who)

    def on_healed(self, table: Table, creature: Creature) -> None:
        if dying.is_dying(creature):
            dying.stabilize(table, creature)

    def turn_card(self, table: Table, creature: Creature, card: Card) -> Card:
        if creature.life is not Life.DISABLED:
            return card
        return evolve(card, lines=(*card.lines, "Disabled: its turn is limited to one action. (D4)"))

    def offers(self, table: Table, creature: Creature) -> Iterator[Offer]:
        return dying.offers(creature)


def _percentile(table: Table, who: Creature, test: Test, called: int | str | None) -> Outcome:
    """Roll a d100, which passes on the DC or less."""
    if isinstance(called, str):
        return attempt(table, who, test, called)
    face = called or table.roll(100, who, test.purpose, slot=test.slot)
    outcome = Outcome(test, Degree.SUCCESS if face <= (test.dc or 0) else Degree.FAILURE, PERCENTILE(face), total=face)
    word = table.rulings.get(test.slot)
    return attempt(table, who, test, word)._replace(shown=RULED(outcome.shown)) if word in ("pass", "fail") else outcome
