"""A caster who is wounded (S9 to S11)."""

from typing import Annotated

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.core.table import Check
from pyapp.engine.rules.roster import Present
from pyapp.engine.state.encounter import COUNT
from pyapp.engine.text.messages import Tone
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.spells import slipped
from pyapp.systems.segments.state import Action, Fight, Fighter, SegmentsTable, Wound


def _interruptible(fight: Fight, who: int) -> list[Action]:
    """S11: not on the landing segment."""
    return [action for action in fight.agenda.of(who) if action.under_way(fight.now) and action.at > fight.now]


def spell_at_stake(fight: Fight, wound: Wound) -> Action | None:
    return next((spell for spell in _interruptible(fight, wound.who) if spell.id == wound.spell), None)


def open_checks(fight: Fight) -> dict[int, list[tuple[Wound, Action]]]:
    """By caster, oldest first."""
    checks: dict[int, list[tuple[Wound, Action]]] = {}
    for wound in fight.wounds:
        if spell := spell_at_stake(fight, wound):
            checks.setdefault(wound.who, []).append((wound, spell))
    return checks


def difficulty(wound: Wound, spell: Action) -> int:
    return 10 + wound.damage + spell.level


def explain(wound: Wound, spell: Action) -> str:
    return f"DC {difficulty(wound, spell)} = 10 + {wound.damage} damage + level {spell.level}"


def wounded(table: SegmentsTable, caster: Fighter, damage: int) -> None:
    if table.fight.between or table.creature(caster.id).down:
        return
    for spell in _interruptible(table.fight, caster.id):
        wound = Wound(caster.id, spell.id, damage)
        table.change_fight(wounds=(*table.fight.wounds, wound))
        table.say(f"{caster} is wounded while casting: Concentration {explain(wound, spell)}.", "S9", Tone.NOTICE)


def close_checks(table: SegmentsTable, caster: Fighter) -> None:
    if table.fight.wounds:
        table.change_fight(wounds=tuple(wound for wound in table.fight.wounds if wound.who != caster.id))


def close_moot_checks(table: SegmentsTable) -> None:
    """A spell that was lost, or is starting over, needs no more of them."""
    fight = table.fight
    if fight.wounds:
        table.change_fight(wounds=tuple(wound for wound in fight.wounds if spell_at_stake(fight, wound)))


def landing(spell: Action, now: int, *, passed: bool) -> int:
    """S10."""
    return spell.at + 1 if passed else now + 1 + spell.delay


def oldest_check(table: SegmentsTable, who: Fighter) -> str:
    checks = open_checks(table.fight).get(who.id)
    return f"DC {difficulty(*checks[0])}" if checks else "none"


@verb()
def concentrate(
    table: SegmentsTable,
    who: Present,
    total: Annotated[int | None, COUNT, "Total", "Left blank, it is rolled"] = None,
) -> None:
    """Settle a caster's oldest open Concentration check, with a called total or a roll."""
    checks = open_checks(table.fight).get(who.id)
    if not checks:
        raise Refusal(f"{who} has no Concentration check to make.", "S9")
    wound, spell = checks[0]
    bonus, now, dc = who.stats.concentration, table.fight.now, difficulty(wound, spell)
    check = table.check(who, "Concentration", bonus) if total is None else Check(total)
    passed = check.total >= dc
    result = f"{'passes' if passed else 'fails'} against DC {dc} with {check.explain([(bonus, 'Concentration')])}"
    table.say(f"{who} {result}.", "S9")
    wounds = list(table.fight.wounds)
    wounds.remove(wound)
    table.change_fight(wounds=tuple(wounds))
    plan, lands = Plan.of(table, who), landing(spell, now, passed=passed)
    if passed:
        spell = plan.move(spell, lands, "concentration held, at the cost of 1 segment", "S10")
    else:
        spell = plan.move(spell, lands, f"the casting starts over on {plan.spoken(now + 1)}", "S10", start=now + 1)
    slipped(plan, spell)
    adopt(table, plan)
