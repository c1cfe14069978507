"""Dying, wounded and doomed in Pathfinder 2 (D3)."""

from collections.abc import Iterator

from attrs import frozen

from pyapp.engine.combat.checks import CheckRule, Question
from pyapp.engine.combat.rolls import Test, attempt, report
from pyapp.engine.commands import Offer
from pyapp.engine.core import Table, queries
from pyapp.engine.rules import effects
from pyapp.engine.state import Creature, Effect, Side
from pyapp.engine.state.encounter import Edge, Life
from pyapp.engine.state.results import Blow
from pyapp.engine.text import Phrase
from pyapp.games.features import dying
from pyapp.games.features.degrees import by_degrees

RECOVERS = Phrase(
    "recovery-check",
    "{who} {degree:critically fails|fails|passes|critically passes} a DC {dc} recovery check: {roll}.",
    "D3",
)
TOO_FAR = Phrase("dying-too-far", "it is dying {value}[, and doomed {doomed}]", "D3")
MASSIVE = Phrase("twice-its-maximum", "{points} damage is at least twice its maximum of {most}", "D3")

DEADLY = 4
CHANGES = (2, 1, -1, -2)
"""A recovery check changes the dying value by these, from a critical failure up."""


@frozen
class Fallen:
    dying: frozenset[int] = frozenset()
    """These party members are dying, and will be wounded when that ends, however it ends."""


def _value(table: Table, who: Creature, label: str) -> int:
    return queries.conditions(table, who).get(label, 0)


def _set_dying(table: Table, who: Creature, value: int) -> None:
    _note_dying(table, who, True)
    effects.set_condition(table, who, "dying", max(value, 0), "D3")
    _take_stock(table, table.creature(who.id))


def _take_stock(table: Table, who: Creature) -> None:
    """Draw what follows from a party member's values, whether a rule or the GM has changed them."""
    value, doomed = _value(table, who, "dying") if who.down else 0, _value(table, who, "doomed")
    was_dying = who.id in table.state(Fallen).dying
    if who.dead:
        _note_dying(table, who, False)
    elif value >= DEADLY - doomed:
        _note_dying(table, who, False)
        dying.die(table, who, TOO_FAR(value, doomed or None))
    elif was_dying and not (value and dying.is_dying(who)):
        _note_dying(table, who, False)
        effects.set_condition(table, who, "dying", 0, "D3")
        if dying.is_dying(who):
            dying.stabilize(table, who)
        effects.set_condition(table, who, "wounded", _value(table, who, "wounded") + 1, "D3")
    elif value and not was_dying:
        _note_dying(table, who, True)
        if who.life is Life.STABLE:
            dying.start_dying_again(table, who)


def _take_in(table: Table, who: Creature) -> None:
    """Give a dying value to one who came already down, as from another game. That alone kills nobody (A1)."""
    survivable = DEADLY - _value(table, who, "doomed") - 1
    if survivable > 0:
        _set_dying(table, who, min(_value(table, who, "wounded") + 1, survivable))


def _has_just_come(table: Table, who: Creature) -> bool:
    """Tell whether this command has made it a dying hero of this game. Format 1 left dying values to the GM."""
    before, now = table.before, table.encounter
    was_dying = any(each.id == who.id and dying.is_dying(each) for each in before.creatures)
    return not was_dying or (before.system, before.game) != (now.system, now.game)


def _note_dying(table: Table, who: Creature, is_dying: bool) -> None:
    fallen = table.state(Fallen).dying
    if (who.id in fallen) != is_dying:
        table.change_state(Fallen, dying=fallen ^ {who.id})


class Recovery(CheckRule):
    """A party member who drops gains a dying value, and makes a recovery check as each of its turns starts."""

    kind = dying.KIND
    verbs = dying.VERBS
    state = Fallen
    valued = ("dying", "wounded", "doomed")
    own_effects = ("dying",)
    facts = dying.FACTS
    badges = staticmethod(dying.badges)

    def due(self, table: Table, who: Creature, edge: Edge) -> list[None]:
        return [None] if edge is Edge.START else []

    def question(self, table: Table, who: Creature, effect: Effect | None) -> Question | None:
        value = max(_value(table, who, "dying"), 1)
        test = Test("Recovery check", "", 10 + value, by_face=True, grade=by_degrees)
        stakes = f"It is dying {value}, and dies at {DEADLY - _value(table, who, 'doomed')}."
        return Question("recovery check", test, stakes) if dying.is_dying(who) else None

    def settle(self, table: Table, who: Creature, effect: Effect | None, test: Test, called: int | str | None) -> None:
        outcome = attempt(table, who, test, called)
        report(table, who, outcome, RECOVERS(who, outcome.degree.rank, test.dc, outcome.shown))
        _set_dying(table, who, max(_value(table, who, "dying"), 1) + CHANGES[outcome.degree.rank])

    def on_wounded(self, table: Table, before: Creature, blow: Blow) -> None:
        who = table.creature(before.id)
        if who.side is not Side.PARTY:
            return
        if who.max_hp and blow.points >= 2 * who.max_hp:
            dying.die(table, who, MASSIVE(blow.points, who.max_hp))
        elif who.down:
            start = max(_value(table, who, "dying"), 1) if dying.is_dying(before) else _value(table, who, "wounded")
            table.change_creature(who, life=Life.USUAL)
            _set_dying(table, who, start + (2 if blow.critical else 1))

    def on_fell(self, table: Table, creature: Creature) -> None:
        """Give a dying value to one who drops by no wound, as when the GM types in 0 hit points."""
        if dying.is_dying(creature) and creature.id not in table.state(Fallen).dying:
            _set_dying(table, creature, max(_value(table, creature, "dying"), _value(table, creature, "wounded") + 1))

    def on_rose(self, table: Table, creature: Creature) -> None:
        # One that is revived still has the dying value that killed it.
        effects.set_condition(table, creature, "dying", 0, "D3")
        if creature.side is Side.PARTY:
            _take_stock(table, creature)

    def on_revived(self, table: Table, creature: Creature) -> None:
        """Death ends doomed."""
        effects.set_condition(table, creature, "doomed", 0, "D3")

    def tidy(self, table: Table) -> None:
        marked = (effect for effect in table.encounter.effects if effect.label.casefold() in ("dying", "doomed"))
        concerned = table.state(Fallen).dying.union(*(effect.targets for effect in marked))
        for who in filter(None, map(table.find, sorted(concerned))):
            if who.side is Side.PARTY:
                _take_stock(table, who)
        for who in table.everyone:
            if dying.is_dying(who) and who.id not in table.state(Fallen).dying and _has_just_come(table, who):
                _take_in(table, who)

    def offers(self, table: Table, creature: Creature) -> Iterator[Offer]:
        return dying.offers(creature)
