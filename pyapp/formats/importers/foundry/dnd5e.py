"""Read actors of the dnd5e system."""

import re

from attrs import evolve

from pyapp.engine.state.statblock import Doubt, StatBlock
from pyapp.formats.importers.batch import MAX_TEXT
from pyapp.formats.importers.compose import feature, joined, labelled, section, with_text
from pyapp.formats.importers.fifth_edition import challenge, hit_dice, with_trait_values
from pyapp.formats.importers.foundry.actor import NOT_IN_FILE, Actor, Document, prose
from pyapp.formats.importers.foundry.dnd5e_sheet import Sheet
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import signed, total
from pyapp.formats.importers.validation import abilities, explain_blanks

_HEADINGS = {
    "": "Traits",
    "action": "Actions",
    "bonus": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
}
_PLACEHOLDER = re.compile(r"\[\[(lookup|/item|/attack|/damage)\b([^\[\]]*+)\]\](?:\{([^{}]*+)\})?")


def read(actor: Actor) -> StatBlock:
    sheet = Sheet(actor)
    block = evolve(
        actor.identity(),
        game="5e2024" if sheet.is_2024 else "5e2014",
        scores=abilities(sheet.score),
        level=sheet.level or hit_dice(actor["attributes.hp.formula"].text),
        caster_level=actor.document.system.first("attributes.spell.level", "details.spellLevel").number or None,
        constitution_save=sheet.constitution_save(),
        legendary_actions=actor["resources.legact.max"].number or None,
        hp=actor["attributes.hp.value"].number,
        max_hp=sheet.max_hp(),
        ac=sheet.armor_class(),
        initiative=sheet.initiative(),
        initiative_advantage=sheet.flag("initiativeAdv")
        or sheet.setting("attributes.init.roll.mode") == "1"
        or (sheet.is_2024 and sheet.flag("remarkableAthlete")),
    )
    block = explain_blanks(block, NOT_IN_FILE, ["max_hp", "ac", "initiative", "dexterity", "intelligence"])
    if exhaustion := actor["attributes.exhaustion"].number:
        doubt = Doubt("initiative", f"Its exhaustion, of level {exhaustion}, is not applied.")
        block = evolve(block, doubts=(*block.doubts, doubt))
    speeds = (labelled(mode, speed.text) for mode, speed in actor["attributes.movement"].items() if speed.number)
    facts = {
        "Hit Dice": actor["attributes.hp.formula"].text,
        "Speed": joined(speeds),
        "Challenge": challenge(actor["details.cr"].text),
        "Spells": joined(spell.name for spell in actor.owned("spell")),
    }
    kind = joined(f"{item.name} {item.system['levels'].text}" for item in actor.owned("class"))
    writer = _FeatureWriter(sheet)
    if actor.is_character:
        # A character's features are pages of rules, which tell nothing sure about this character.
        facts["Features"] = joined(feat.name for feat in actor.owned("feat"))
        weapons = (feature(weapon.name, writer.numbers(weapon)) for weapon in actor.owned("weapon"))
        return with_text(block, kind, facts, section("Weapons", weapons))
    items = actor.owned("feat", "weapon")
    sections = [
        section(heading, (writer.feature(item) for item in items if _activation(item) == key))
        for key, heading in _HEADINGS.items()
    ]
    return with_trait_values(with_text(block, kind, facts, *sections))


class _FeatureWriter:
    """This writes an item's description, filling in the placeholders for names, bonuses and dice."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._names = {item.node["_id"].text: item.name[:100] for item in sheet.actor.items}

    def feature(self, item: Document) -> str:
        markup = item.system["description.value"].text[:MAX_TEXT]
        text = prose(_PLACEHOLDER.sub(lambda placeholder: self._fill(item, placeholder)[:200], markup, count=50))
        has_dice = re.search(r"\dd\d", text)
        return feature(item.name, text if has_dice else joined([text, self.numbers(item)], " "))

    def _fill(self, item: Document, placeholder: re.Match[str]) -> str:
        command, argument, label = placeholder.groups("")
        words = [word for word in argument.split() if "=" not in word and word not in ("average", "extended")]
        chosen = re.search(r"activity=(\w++)", argument)
        activity = item.system["activities"][chosen[1]] if chosen else Node()
        match command, words:
            case "lookup", ["@name", *_]:
                return self._sheet.actor.document.name
            case "lookup", [path, *_]:
                found = activity[path.lstrip("@").replace("dc.value", "dc.formula")].text
                return found or label or "…"
            case "/item", _:
                return label or self._names.get(argument.strip(" ."), argument)
            case "/attack", []:
                return self._attack(item)
            case "/damage", []:
                return joined(map(_dice, activity["damage.parts"]), " plus ") or self._damage(item) or "…"
        return placeholder[0]

    def numbers(self, item: Document) -> str:
        return joined([self._attack(item), labelled("Damage", self._damage(item))])

    def _attack(self, item: Document) -> str:
        if item.type != "weapon":
            return ""
        attack = _activity(item)["attack"] or item.system["attack"]
        extra = self._sheet.evaluate(attack["bonus"].text or item.system["attackBonus"].text)
        training = 0 if item.system["proficient"].value in (0, False) else self._sheet.proficiency
        bonus = extra if attack["flat"] else total(self._ability(item), training, extra, _magic(item))
        return labelled(signed(bonus), "to hit") if bonus is not None else ""

    def _damage(self, item: Document) -> str:
        ability = self._ability(item)
        parts = [next(iter(part), part).text for part in item.system["damage.parts"]]
        if base := _dice(item.system["damage.base"]):
            parts.append(f"{base}{signed(total(ability, _magic(item)) or None)}")
        parts += map(_dice, _activity(item)["damage.parts"])
        return joined(parts, " plus ").replace("@mod", "?" if ability is None else str(ability)).replace("+ -", "- ")

    def _ability(self, weapon: Document) -> int | None:
        chosen = _activity(weapon)["attack.ability"].text or weapon.system["ability"].text
        if chosen:
            return 0 if chosen == "none" else self._sheet.modifier(chosen)
        kind = weapon.system.first("type.value", "weaponType").text
        properties = weapon.system["properties"]
        finesse = properties["fin"] or any(entry.text == "fin" for entry in properties)
        options = ["str", "dex"] if finesse or kind == "natural" else ["dex" if kind.endswith("R") else "str"]
        return max((bonus for bonus in map(self._sheet.modifier, options) if bonus is not None), default=None)


def _activity(item: Document) -> Node:
    return next(iter(item.system["activities"]), Node())


def _activation(item: Document) -> str:
    kind = _activity(item)["activation.type"].text or item.system["activation.type"].text
    is_trait = any(entry.text == "trait" for entry in item.system["properties"])
    return kind if kind in _HEADINGS and not is_trait else ""


def _magic(item: Document) -> int | None:
    return item.system["magicalBonus"].number_or(0)


def _dice(part: Node) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    dice = f"{part['number'].text}d{part['denomination'].text}" if part["denomination"] else ""
    return joined([dice, part["bonus"].text], "+")
