"""A saved party rests at a table of its own, by the same rule as in an encounter (E4)."""

from attrs import evolve

from pyapp.catalogue import ruleset
from pyapp.engine import gate
from pyapp.engine.commands import Command
from pyapp.engine.core import Table
from pyapp.engine.rules.saved_creatures import member_key, saved_at
from pyapp.engine.state import Dice, Side, at_random
from pyapp.library import Library, parties, party_records
from pyapp.library.party_records import differences, values_of


def party_table(library: Library, name: str, game: str, dice: Dice | None = None) -> Table:
    """Put a party at a table that is not kept."""
    rules = ruleset("classic", game)
    table = Table(rules, evolve(rules.new_encounter(), game=game), dice or Dice(at_random))
    gate.play(table, parties.adding_party(library, name))
    # A member rests with its party even if a fight has left it on another side.
    table.change(creatures=tuple(evolve(each, side=Side.PARTY) for each in table.everyone))
    return table


def rest_party(library: Library, name: str, game: str, rest: Command, dice: Dice) -> Table:
    """Play a `rest` command on a party, and store what it changes. Return the table on which it was played."""
    table, party = party_table(library, name, game, dice), parties.stored(library, name)
    before = {each.id: values_of(saved_at(table, each)) for each in table.everyone}
    gate.play(table, rest)
    for creature in table.everyone:
        if member := party.member(member_key(creature)):
            party = party.changed(member, differences(before[creature.id], values_of(saved_at(table, creature))))
    library.folder("party").set(name, party_records.write(evolve(party, game=game)))
    return table
