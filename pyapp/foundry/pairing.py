"""This module finds which creature each combatant is."""

import re
from collections.abc import Callable, Mapping
from itertools import count

from attrs import evolve

from pyapp.engine.core import Table
from pyapp.engine.rules.secrecy import is_in_view
from pyapp.engine.state import Creature
from pyapp.foundry.agreement import Pair
from pyapp.foundry.messages import HEALTH, HIDDEN, Combat, Combatant

MADE = "segue-"
"""A combatant that Segue made for a creature with no token has a key that starts like this."""

_NUMBER_IN_BRACKETS = re.compile(r"\((\d+)\)$")


def holders(table: Table, pairs: Mapping[str, Pair], combat: Combat) -> dict[str, int]:
    """Give the id of the creature that each key stands for."""
    keys, found = pairs.keys() | {each.key for each in combat.combatants}, dict[str, int]()
    for who in table.everyone:
        if who.origin and who.origin.token in keys:
            found.setdefault(who.origin.token, who.id)
    taken = set(found.values())
    for key, pair in pairs.items():
        held = table.find(pair.creature)
        # After an undo, the id of a creature that has gone may be given to another.
        if held and key not in found and held.id not in taken and (pair.ours or held.name == pair.name):
            found[key] = held.id
            taken.add(held.id)
    return found


def paired(table: Table, before: Mapping[str, Pair], combat: Combat) -> dict[str, Pair]:
    """Pair new combatants with the creatures of their names, and give a key to each creature that is left."""
    pairs, held = dict(before), holders(table, before, combat)
    key_of = {creature: key for key, creature in held.items()}
    free = [who for who in table.everyone if key_of.get(who.id, MADE).startswith(MADE)]
    new = [each for each in combat.combatants if each.key not in held and not pairs.get(each.key, Pair()).theirs]
    for fits in _LIKENESSES:
        for combatant in list(new):
            if who := next((who for who in free if fits(who, combatant)), None):
                free.remove(who)
                new.remove(combatant)
                if who.id in key_of:
                    # Its token has come, so the row that stood in for it goes.
                    pairs[key_of[who.id]] = evolve(pairs[key_of[who.id]], creature=0)
                pairs[combatant.key] = Pair(creature=who.id, name=who.name)
    used = pairs.keys() | {each.key for each in combat.combatants}
    # The keys are counted, since players can read them, and ids would leave a gap for each hidden creature.
    unused = (key for number in count(1) if (key := f"{MADE}{number}") not in used)
    for who in free:
        if who.id not in key_of and is_in_view(table, who):
            pairs[next(unused)] = Pair(creature=who.id, name=who.name)
    return {key: Pair() for key in (*held, *(each.key for each in new))} | pairs


def _called(name: str, combatant: Combatant) -> bool:
    """Foundry numbers its tokens as in “Goblin (2)”."""
    return name.casefold() == _NUMBER_IN_BRACKETS.sub(r"\1", " ".join(combatant.name.split())).casefold()


def _is_as_hidden(who: Creature, combatant: Combatant) -> bool:
    return _called(who.kind, combatant) and who.hidden == (HIDDEN in combatant.values)


_LIKENESSES: tuple[Callable[[Creature, Combatant], bool], ...] = (
    lambda who, combatant: _called(who.name, combatant),
    lambda who, combatant: _is_as_hidden(who, combatant) and combatant.values.get(HEALTH) == (who.current_hp, who.temp),
    _is_as_hidden,
    lambda who, combatant: _called(who.kind, combatant),
)
