"""Death saves of a party member who is down, in 5e (D2)."""

from collections.abc import Iterator, Mapping

from attrs import evolve, field, frozen

from pyapp.engine.combat.checks import CheckRule, Question
from pyapp.engine.combat.rolls import Test, attempt, report
from pyapp.engine.commands import Card, Offer, command
from pyapp.engine.core import Stat, Table
from pyapp.engine.rules.health import heal
from pyapp.engine.state import Creature, Effect, Side, without
from pyapp.engine.state.encounter import Edge, Life
from pyapp.engine.state.results import Blow, Degree
from pyapp.engine.text import Phrase, Sentence
from pyapp.games.features import dying

TALLY = Phrase("death-tally", "{successes} passed, {failures} failed")
SAVES = Phrase("death-save", "{who} {passed:fails|passes} a death save[ with {roll}]: {standing}.", "D2")
HURT = Phrase("hurt-while-down", "{who} is hurt while down: {standing}.", "D2")
FROM_A_TWENTY = Phrase("from-a-twenty", "from a 20 on a death save")
THREE_FAILURES = Phrase("three-failures", "it has failed three death saves", "D2")
MASSIVE = Phrase("massive-damage", "{left} damage is left over past 0, and its maximum is {most}", "D2")


@frozen
class Tally:
    successes: int = 0
    failures: int = 0

    @property
    def standing(self) -> Sentence:
        return TALLY(self.successes, min(self.failures, 3))


@frozen
class Tallies:
    death_saves: Mapping[int, Tally] = field(factory=dict)


def _tally(table: Table, creature: Creature) -> Tally:
    return table.state(Tallies).death_saves.get(creature.id, Tally())


def _standing(table: Table, who: Creature) -> str:
    if dying.is_dying(who):
        return _tally(table, who).standing.text
    return who.life if who.down and who.side is Side.PARTY else "none"


def _record(table: Table, who: Creature, tally: Tally) -> None:
    table.change_state(Tallies, death_saves={**table.state(Tallies).death_saves, who.id: tally})
    if tally.failures >= 3:
        dying.die(table, who, THREE_FAILURES())
    elif tally.successes >= 3:
        dying.stabilize(table, who)


def _grade(total: int, face: int | None, dc: int) -> Degree:
    """A 1 and a 20 go by the face, whatever is added to it."""
    natural = {1: Degree.CRITICAL_FAILURE, 20: Degree.CRITICAL_SUCCESS}.get(face or 0)
    return natural or (Degree.SUCCESS if total >= dc else Degree.FAILURE)


class DeathSaves(CheckRule):
    """Three passes make a dying party member stable, and three failures kill it."""

    kind = dying.KIND
    verbs = dying.VERBS
    state = Tallies
    facts = {**dying.FACTS, "death-saves": _standing}

    def due(self, table: Table, who: Creature, edge: Edge) -> list[None]:
        return [None] if edge is Edge.START else []

    def question(self, table: Table, who: Creature, effect: Effect | None) -> Question | None:
        test = Test("Death save", "", 10, Stat.DEATH_SAVE, by_face=True, grade=_grade)
        return Question("death save", test, f"So far {_tally(table, who).standing}.") if dying.is_dying(who) else None

    def settle(self, table: Table, who: Creature, effect: Effect | None, test: Test, called: int | str | None) -> None:
        outcome, tally = attempt(table, who, test, called), _tally(table, who)
        failures = {Degree.CRITICAL_FAILURE: 2, Degree.FAILURE: 1}.get(outcome.degree, 0)
        tally = Tally(tally.successes + outcome.passed, tally.failures + failures)
        report(table, who, outcome, SAVES(who, outcome.passed, outcome.shown, tally.standing))
        if outcome.degree is Degree.CRITICAL_SUCCESS:
            heal(table, who, 1 - (who.current_hp or 0), FROM_A_TWENTY())
        else:
            _record(table, who, tally)

    def on_wounded(self, table: Table, before: Creature, blow: Blow) -> None:
        """Damage at 0 is one failure, or two from a critical hit. Enough of it past 0 kills at once."""
        if before.side is not Side.PARTY or before.current_hp is None:
            return
        left_over = blow.points - before.temp - max(before.current_hp, 0)
        if before.max_hp and left_over >= before.max_hp:
            dying.die(table, before, MASSIVE(left_over, before.max_hp))
        elif before.down:
            tally = _tally(table, before)
            if before.life is Life.STABLE:
                tally = Tally()
                dying.start_dying_again(table, before)
            tally = evolve(tally, failures=tally.failures + (2 if blow.critical else 1))
            table.say(HURT(before, tally.standing))
            _record(table, before, tally)

    def on_rose(self, table: Table, creature: Creature) -> None:
        table.change_state(Tallies, death_saves=without(table.state(Tallies).death_saves, creature.id))

    def badges(self, table: Table) -> Iterator[tuple[int, str]]:
        for who, state in dying.badges(table):
            yield who, _standing(table, table.creature(who)) if state == "dying" else state

    def turn_card(self, table: Table, creature: Creature, card: Card) -> Card:
        down = creature.down and creature.side is Side.PARTY
        return evolve(card, lines=(f"Down. Death saves: {_standing(table, creature)}.",)) if down else card

    def offers(self, table: Table, creature: Creature) -> Iterator[Offer]:
        for label, face in (("Passed death save", "pass"), ("Failed death save", "fail")):
            if dying.is_dying(creature):
                yield Offer(label, command("deathsave", who=creature, face=face))
        yield from dying.offers(creature)
