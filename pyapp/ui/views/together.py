"""Where the members of a group act in one segment, the panel names them once and shows one card for all."""

from collections.abc import Hashable, Iterable, Sequence

from pyapp.engine.commands import Card
from pyapp.engine.core import Table
from pyapp.engine.state import Creature, Side

FEWEST_AS_ONE = 3


def names_of(creatures: Iterable[Creature]) -> list[str]:
    """Name creatures, and the members of one group as in `Goblin × 6`."""
    kin: dict[Hashable, list[Creature]] = {}
    for who in creatures:
        kin.setdefault(_group_of(who) or who.id, []).append(who)
    names: list[str] = []
    for members in kin.values():
        names += [f"{members[0].kind} × {len(members)}"] if len(members) >= FEWEST_AS_ONE else map(str, members)
    return names


def alike_cards(table: Table, cards: Sequence[Card]) -> list[list[Card]]:
    """Gather the cards that would look the same but for a member's number. Any other card is a list of one."""
    if len(cards) < FEWEST_AS_ONE:
        return [[card] for card in cards]
    alike: dict[Hashable, list[Card]] = {}
    for index, card in enumerate(cards):
        alike.setdefault(_likeness(table, card) or index, []).append(card)
    gathered = []
    for same in alike.values():
        gathered += [same] if len(same) >= FEWEST_AS_ONE else [[card] for card in same]
    return gathered


def _group_of(who: Creature) -> Hashable:
    return (who.group, who.kind) if who.group and who.copy is not None and who.side is not Side.PARTY else None


def _likeness(table: Table, card: Card) -> Hashable:
    who = table.find(card.who)
    if not (who and card.title == who.name and (group := _group_of(who))):
        return None
    offered = tuple(offer.label for offer in card.offers)
    return group, card.lines, offered, who.actions, who.counters, who.note, table.effects_on(who)
