"""What all the features of an encounter say together: a creature's numbers, its badges, and what the GM can do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pyapp.engine.commands import Amount, Card, Offer, read_amount
from pyapp.engine.core.bearings import Lean, Leaning, Stat
from pyapp.engine.core.feature import Feature
from pyapp.engine.core.table import Table
from pyapp.engine.state import Creature, Effect, Keep
from pyapp.engine.text import Term


def terms(table: Table, creature: Creature, stat: Stat) -> list[Term]:
    """Give the parts of a creature's AC, attack, save or initiative as it stands now, with any base first."""
    found = [Term(creature.ac, "AC", True)] if stat in Stat.AC and creature.ac is not None else []
    for feature in table.rules.overriding(Feature.terms):
        for term in feature.terms(table, creature, stat):
            found = [term, *(each for each in found if not each.is_base)] if term.is_base else [*found, term]
    return found


def bonus(table: Table, creature: Creature, stat: Stat) -> int:
    return sum(term.value for term in terms(table, creature, stat))


def armor_class(table: Table, creature: Creature, stat: Stat = Stat.MELEE_AC) -> int | None:
    """Add up a creature's AC, which is None if it was never given."""
    found = terms(table, creature, stat)
    return sum([term.value for term in found]) if found and found[0].is_base else None


def leanings(table: Table, creature: Creature, stat: Stat) -> list[Leaning]:
    features = table.rules.overriding(Feature.leanings)
    return [leaning for feature in features for leaning in feature.leanings(table, creature, stat)]


def keep(leanings: Iterable[Leaning]) -> Keep | None:
    """Give which of two d20 is kept, or None for one d20. Any advantage and any disadvantage cancel."""
    leans = {leaning.lean for leaning in leanings}
    if (Lean.ADVANTAGE in leans) == (Lean.DISADVANTAGE in leans):
        return None
    return max if Lean.ADVANTAGE in leans else min


def conditions(table: Table, creature: Creature) -> dict[str, int]:
    """Give the labels of a creature's effects in lower case, each with its highest value, or with 1 (K1)."""
    found: dict[str, int] = {}
    for effect in table.effects_on(creature):
        label = effect.label.casefold()
        found[label] = max(found.get(label, 0), 1 if effect.value is None else effect.value)
    return found


def first_condition(table: Table, creature: Creature, labels: Iterable[str]) -> str:
    """Give the first of these conditions that a creature has, or an empty text."""
    found = conditions(table, creature)
    return next((label for label in labels if label in found), "")


def effect_numbers(table: Table, creature: Creature, stat: Stat) -> list[tuple[str, Amount]]:
    """Give what effects add to an AC, an attack or a save, by label. Of two copies only the larger counts (K1)."""
    found: dict[str, tuple[str, Amount]] = {}
    for effect in table.effects_on(creature):
        if typed := _number_on(effect, stat):
            amount = read_amount(typed)
            _, earlier = found.setdefault(effect.label.casefold(), (effect.label, amount))
            if abs(amount.average) > abs(earlier.average):
                found[effect.label.casefold()] = effect.label, amount
    return list(found.values())


def _number_on(effect: Effect, stat: Stat) -> str:
    if effect.ac and stat in Stat.AC:
        return str(effect.ac)
    if effect.attack and stat in Stat.ATTACK:
        return effect.attack
    return effect.saves if effect.saves and stat in Stat.SAVE else ""


def hindrance(table: Table, creature: Creature) -> str:
    """Say what keeps a creature from acting, such as `down` or `stunned`, or give an empty text."""
    if creature.down:
        return "dead" if creature.dead else "down"
    named = (feature.hindrance(table, creature) for feature in table.rules.overriding(Feature.hindrance))
    return next(filter(None, named), "")


def denied_dodge(table: Table, creature: Creature) -> bool:
    return any(feature.denies_dodge(table, creature) for feature in table.rules.overriding(Feature.denies_dodge))


def badges(table: Table) -> Mapping[int, Sequence[str]]:
    """Give the states to show on the lanes of a running fight, by creature."""
    found = defaultdict(list)
    for feature in table.features:
        for creature_id, badge in feature.badges(table):
            found[creature_id].append(badge)
    return found


def describe(table: Table, creature: Creature) -> str:
    if creature.event:
        return table.scheduler.describe_event(table, creature)
    if creature.follows and table.scheduler.unit == "count" and table.named(creature.follows):
        return f"follows {creature.follows}"
    return ", ".join(filter(None, (feature.describe(table, creature) for feature in table.features)))


def cards(table: Table) -> Iterator[Card]:
    """Give the panel of a running fight: what is urgent, then who acts, then whatever else waits."""

    def with_features(card: Card) -> Card:
        creature = table.creature(card.who or 0)
        for feature in () if creature.event else table.features:
            card = feature.turn_card(table, creature, card)
        return card

    yield from (card for feature in table.features for card in feature.open_checks(table))
    yield from map(with_features, table.scheduler.turn_cards(table))
    yield from (card for feature in table.features for card in feature.cards(table))


def offers(table: Table, creature: Creature) -> list[Offer]:
    # The scheduler comes first among the features, and its offers, which are overrides, come last.
    return [offer for each in (*table.features[1:], table.scheduler) for offer in each.offers(table, creature)]


def preparations(table: Table) -> list[Offer]:
    if all(creature.event for creature in table.everyone):
        return []
    return [offer for feature in table.features for offer in feature.preparations(table)]
