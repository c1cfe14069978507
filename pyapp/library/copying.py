"""This module copies an encounter, so that it can be changed or played once more."""

from attrs import evolve

from pyapp.catalogue import rules_of
from pyapp.engine.core import Ruleset
from pyapp.engine.rules.common_fields import fitted
from pyapp.engine.state import Creature, Encounter, History, Records, Side, Stage
from pyapp.engine.state.encounter import LONGEST_NAME, Life
from pyapp.engine.state.history import Step

_MARK = " (copy)"


def duplicate(history: History) -> History:
    """Copy an encounter as it stood before its start. If its steps no longer reach back to that, it is rested."""
    present = history.present.encounter
    prepared = (step.encounter for step in reversed(history.steps) if step.encounter.stage is Stage.PREPARED)
    copy = next(prepared, None) or _rested(present)
    if present.stage is not Stage.PREPARED:
        # The players roll anew.
        creatures = (evolve(c, init=None) if c.side is Side.PARTY and not c.event else c for c in copy.creatures)
        copy = evolve(copy, creatures=tuple(creatures))
    title = present.title and present.title.removesuffix(_MARK)[: LONGEST_NAME - len(_MARK)].rstrip() + _MARK
    return History((Step(evolve(copy, title=title, campaign=present.campaign)),))


def _rested(encounter: Encounter) -> Encounter:
    # Summons belong to the fight, and so does every effect but regeneration.
    staying = {each.id: each for each in encounter.creatures if not each.sustained_by}
    regeneration = (each for each in encounter.effects if each.healing and not each.is_timed)
    effects = tuple(evolve(each, stopped=False) for each in regeneration if staying.keys() >= set(each.targets))
    names = {each.name for each in staying.values()}
    led = (each if each.follows in names else evolve(each, follows="") for each in staying.values())
    creatures = tuple(_unhurt(rules_of(encounter), each) for each in led)
    series = {kind: evolve(each, last_seen=0) for kind, each in encounter.series.items()}
    return evolve(encounter, stage=Stage.PREPARED, fight=Records(), creatures=creatures, effects=effects, series=series)


def _unhurt(rules: Ruleset, who: Creature) -> Creature:
    counters = tuple(evolve(each, left=each.most) for each in who.counters)
    hp = who.current_hp if who.max_hp is None else who.max_hp
    return fitted(rules, evolve(who, current_hp=hp, temp=0, counters=counters, life=Life.USUAL, seen_as=None))
