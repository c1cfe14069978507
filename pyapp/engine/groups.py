"""Ending the turns of a whole group at once."""

from pyapp.engine import gate
from pyapp.engine.commands import Card, Command, Offer, Refusal, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.state import Creature


def _group_acting(table: Table) -> tuple[int, int, int | None] | None:
    """Give the group whose member acts alone, with the round and the count."""
    now = table.scheduler.now(table)
    group = table.creature(now.acting[0]).group if len(now.acting) == 1 else None
    return None if group is None else (group, now.round, now.at)


@verb("nextgroup")
def next_group(table: Table) -> None:
    """End this turn, and those of the rest of its group that follow on the same count."""
    if not (acting := _group_acting(table)):
        raise Refusal("No member of a group is acting.", "G8")
    while _group_acting(table) == acting:
        gate.play(table, Command("next"))


class Groups(Feature):
    """One tap ends the turns of a whole group (G8). Every ruleset has this feature."""

    verbs = (next_group,)

    def turn_card(self, table: Table, creature: Creature, card: Card) -> Card:
        others = (who for who in table.present if who.group == creature.group and who.id != creature.id)
        leads = creature.group and table.scheduler.groups_take_turns and _group_acting(table)
        if leads and not all(who.passed_over for who in others):
            return card.offering(Offer("End the group's turns", Command("nextgroup")))
        return card
