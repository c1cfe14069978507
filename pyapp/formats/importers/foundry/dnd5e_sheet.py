"""Repeat the sums that the dnd5e system does as it runs. A value that cannot be worked out is None."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce

from pyapp.formats.importers.foundry.actor import Actor, Document
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import modifier, parse_int, times, total

_ADD, _UPGRADE, _OVERRIDE = {"2", "add"}, {"4", "upgrade"}, {"5", "override"}
_NEEDS_ATTUNEMENT = {"1", "required"}
_LONGEST_FORMULA = 100
_SUITS = {"light", "medium", "heavy"}
_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


class Sheet:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self._changes: dict[str, list[Node]] = defaultdict(list)
        for effect in self._effects():
            for change in effect.first("changes", "system.changes") if not effect["disabled"] else ():
                self._changes[re.sub(r"^(?:system|data)\.", "", change["key"].text)].append(change)
        self._scores: dict[str, int | None] = {}

    @cached_property
    def is_2024(self) -> bool:
        documents = [self.actor.document, *self.actor.owned("class")]
        return any(document.system["source.rules"].text == "2024" for document in documents)

    @cached_property
    def level(self) -> int | None:
        return total(*(item.system["levels"].number for item in self.actor.owned("class"))) or None

    @cached_property
    def proficiency(self) -> int | None:
        challenge = self.actor["details.cr"]
        rank = self.level if self.actor.is_character or not challenge.text else challenge.number or 1
        return None if rank is None else (max(rank, self.level or 1) + 7) // 4

    def score(self, short: str) -> int | None:
        if short not in self._scores:
            # Unknown meanwhile, in case a formula for the score refers to the score.
            self._scores[short] = None
            path = f"abilities.{short}.value"
            self._scores[short] = self.value(path) if self.actor[path] else None
        return self._scores[short]

    def modifier(self, short: str) -> int | None:
        return modifier(self.score(short))

    def value(self, path: str) -> int | None:
        """Evaluate a number or a formula of the sheet, with the effects on it. A missing value is 0."""
        result = self.evaluate(self.actor[path].text)
        for change in sorted(self._changes[path], key=lambda change: _mode(change) not in _ADD):
            amount, mode = self.evaluate(change["value"].text), _mode(change)
            if mode in _UPGRADE and result is not None and amount is not None:
                result = max(result, amount)
            else:
                result = total(result, amount) if mode in _ADD else amount if mode in _OVERRIDE else None
        return result

    def setting(self, path: str) -> str:
        changes = self._changes[path]
        return changes[-1]["value"].text if changes else self.actor[path].text

    def flag(self, name: str) -> bool:
        path = f"flags.dnd5e.{name}"
        return bool(self.actor.document.node[path]) or self.setting(path).lower() in ("1", "true")

    def evaluate(self, formula: str) -> int | None:
        """Evaluate sums and products of numbers, `@prof` and ability modifiers. Dice and functions are unknown."""
        if len(formula) > _LONGEST_FORMULA:
            return None
        terms = filter(None, formula.replace(" ", "").replace("-", "+-1*").split("+"))
        return total(*(reduce(times, map(self._factor, term.split("*"))) for term in terms))

    def initiative(self) -> int | None:
        ability = self.setting("attributes.init.ability") or "dex"
        paths = [
            "attributes.init.bonus",
            "attributes.init.value",
            "bonuses.abilities.check",
            f"abilities.{ability}.bonuses.check",
        ]
        return total(self.modifier(ability), self._initiative_training(), *map(self.value, paths))

    def save(self, short: str) -> int | None:
        training = times(self.value(f"abilities.{short}.proficient"), self.proficiency)
        extras = map(self.value, [f"abilities.{short}.bonuses.save", "bonuses.abilities.save"])
        return total(self.modifier(short), training, *extras)

    def max_hp(self) -> int | None:
        if self.actor["attributes.hp.max"].text:
            return total(self.value("attributes.hp.max"), self.value("attributes.hp.tempmax"))
        each_level = total(self.modifier("con"), self.value("attributes.hp.bonuses.level"))
        extras = map(self.value, ["attributes.hp.bonuses.overall", "attributes.hp.tempmax"])
        return total(*map(_class_hp, self.actor.owned("class")), times(self.level, each_level), *extras)

    def armor_class(self) -> int | None:
        method = self.setting("attributes.ac.calc")
        if not method:
            return self.actor["attributes.ac"].first("flat", "value").number
        if method == "flat":
            return self.value("attributes.ac.flat") or None
        worn = [item for item in self.actor.owned("equipment") if item.system["equipped"]]
        shields = [_armor_value(item) for item in worn if _armor_type(item) == "shield"]
        return total(self._base_armor_class(method, worn), *shields[:1], self.value("attributes.ac.bonus"))

    def _base_armor_class(self, method: str, worn: list[Document]) -> int | None:
        if method == "natural":
            return self.value("attributes.ac.flat") or None
        if method != "default":
            formula = self.setting("attributes.ac.formula") if method == "custom" else _UNARMORED.get(method)
            return self.evaluate(formula) if formula else None
        dexterity = self.modifier("dex")
        suit = next((item for item in worn if _armor_type(item) in _SUITS), None)
        if suit is None or dexterity is None:
            return total(10, dexterity)
        cap = suit.system["armor.dex"].number
        capped = dexterity if cap is None else min(dexterity, cap)
        return total(_armor_value(suit), 0 if _armor_type(suit) == "heavy" else capped)

    def _initiative_training(self) -> int | None:
        """Return the bonus from Alert, Remarkable Athlete and Jack of All Trades, each as its edition has it."""
        alert, rounds_up = self.flag("initiativeAlert"), self.flag("remarkableAthlete")
        if self.is_2024:
            return self.proficiency if alert else 0
        bonus = 5 if alert else 0
        if not (rounds_up or self.flag("jackOfAllTrades")):
            return bonus
        return None if self.proficiency is None else bonus + (self.proficiency + (1 if rounds_up else 0)) // 2

    def _factor(self, factor: str) -> int | None:
        if factor in ("@prof", "@attributes.prof"):
            return self.proficiency
        ability = re.fullmatch(r"@abilities\.(str|dex|con|int|wis|cha)\.mod", factor)
        return self.modifier(ability[1]) if ability else parse_int(factor)

    def _effects(self) -> Iterator[Node]:
        own = list(self.actor.document.node["effects"])
        yield from own
        # Older versions copy an item's effects to the actor, where they must not count twice.
        copied = {effect["origin"].text.rpartition(".")[2] for effect in own} - {""}
        for item in self.actor.items:
            unattuned = item.system["attunement"].text in _NEEDS_ATTUNEMENT and not item.system["attuned"]
            if item.node["_id"].text not in copied and item.system["equipped"].value is not False and not unattuned:
                yield from (effect for effect in item.node["effects"] if effect["transfer"])


def _mode(change: Node) -> str:
    return change.first("mode", "type").text


def _armor_type(item: Document) -> str:
    return item.system.first("type.value", "armor.type").text


def _armor_value(item: Document) -> int | None:
    return total(item.system["armor.value"].number, item.system["armor.magicalBonus"].number_or(0))


def _class_hp(item: Document) -> int | None:
    """Add up the hit points taken at each level: the die's maximum, its average, or a roll."""
    die = parse_int(item.system.first("hd.denomination", "hitDice").text.lstrip("d"))
    taken = [
        level for step in item.system["advancement"] if step["type"].text == "HitPoints" for level in step["value"]
    ]
    if die is None or len(taken) != item.system["levels"].number:
        return None
    return total(*({"max": die, "avg": die // 2 + 1}.get(level.text, level.number) for level in taken))
