"""Write the items of a dnd5e actor in the words of a stat block, with the numbers that the items' own data gives."""

import re

from pyapp.formats.importers.batch import MAX_TEXT
from pyapp.formats.importers.compose import bracketed, feature, joined, labelled
from pyapp.formats.importers.foundry.actor import Document
from pyapp.formats.importers.foundry.dnd5e_sheet import Sheet
from pyapp.formats.importers.foundry.enriched import prose
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import signed, total
from pyapp.formats.importers.validation import ABILITIES

HEADINGS = {
    "": "Traits",
    "action": "Actions",
    "bonus": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
    "lair": "Lair Actions",
}

_PLACEHOLDER = re.compile(r"\[\[(lookup|/item|/attack|/damage|/save)\b([^\[\]]*+)\]\](?:\{([^{}]*+)\})?( damage)?")
_ROLL = r"\d{1,3}d\d{1,3}"
_PRINTED_BONUS = re.compile(r"(?<=Attack:) ?[+-]\d{1,2}(?= to hit)")
_PRINTED_DAMAGE = re.compile(rf"(?<=Hit: )\d{{1,3}} \(({_ROLL}(?: ?[+-] ?\d{{1,3}})?)\)")
_RESTS = {"sr": "Recharges after a Short or Long Rest", "lr": "Recharges after a Long Rest"}
_UNKNOWN = "?"


def activation(item: Document) -> str:
    kind = _activity(item)["activation.type"].text or item.system["activation.type"].text
    return kind if kind in HEADINGS and not _has(item, "trait") else ""


class FeatureWriter:
    """This writes an item's description, filling in the placeholders for names, bonuses and dice."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._names = {item.node["_id"].text: item.name[:100] for item in sheet.actor.items}

    def feature(self, item: Document) -> str:
        markup = item.system["description.value"].text[:MAX_TEXT]
        text = prose(_PLACEHOLDER.sub(lambda placeholder: self._fill(item, placeholder)[:200], markup, count=50))
        is_complete = re.search(r"\dd\d|to hit|Attack Roll|DC \d", text)
        text = self._updated(item, text) if is_complete else joined([self.numbers(item), text], " ")
        limit = self._limit(item)
        return feature(bracketed(item.name, "" if re.search(r"(?i)\((?:\d|rech|costs)", item.name) else limit), text)

    def numbers(self, item: Document) -> str:
        """Describe an attack or a save from the item's data alone."""
        damage = self._damage(item, _activity(item))
        if attack := self._attack(item):
            return f"{attack}. Hit: {damage}{self._two_handed(item, damage)}." if damage else f"{attack}."
        save = _activity(item)["save"] or item.system["save"]
        ability = ABILITIES.get(next(iter(save["ability"]), save["ability"]).text)
        if not (ability and (dc := self._dc(save))):
            return labelled("Damage", damage) if item.type == "weapon" else ""
        # Older versions do not say what a pass does.
        passed = {"half": " Success: Half damage.", "none": ""}.get(_activity(item)["damage.onSave"].text)
        if damage and passed is None:
            return f"{damage}, DC {dc} {ability.title()}."
        return f"{ability.title()} Saving Throw: DC {dc}." + (f" Failure: {damage}.{passed}" if damage else "")

    def _two_handed(self, item: Document, damage: str) -> str:
        """Describe a versatile weapon's larger die, where nothing else about its damage changes."""
        versatile = item.system["damage.versatile"]
        larger = re.fullmatch(rf"({_ROLL})(?: ?\+ ?@mod)?", versatile.text or _formula(versatile))
        first = damage.partition(" plus ")[0]
        if not (larger and _has(item, "ver") and re.match(_ROLL, first)) or first != damage:
            return ""
        return f", or {re.sub(_ROLL, larger[1], first, count=1)} if used with two hands"

    def _updated(self, item: Document, text: str) -> str:
        """Put a weapon's present numbers in place of the printed ones, since the GM may have changed its sheet."""
        if item.type != "weapon" or not _PRINTED_BONUS.search(text):
            return text
        if (bonus := self._bonus(item)) is not None:
            text = _PRINTED_BONUS.sub(f" {bonus:+}", text, count=1)
        dice, printed = self._damage(item, _activity(item)).partition(" ")[0], _PRINTED_DAMAGE.search(text)
        if printed and re.fullmatch(rf"{_ROLL}(?:[+-]\d++)?", dice) and dice != printed[1].replace(" ", ""):
            return _PRINTED_DAMAGE.sub(dice, text, count=1)
        return text

    def _limit(self, item: Document) -> str:
        uses = item.system["uses"] if item.system["uses.max"] else _activity(item)["uses"]
        recovery = next(iter(uses["recovery"]), Node())
        period, most = recovery["period"].text or uses["per"].text, uses["max"].number
        cost = _activity(item)["activation.value"].number or item.system["activation.cost"].number or 1
        if item.name == "Legendary Resistance":
            period, most = "day", self._sheet.actor["resources.legres.max"].number or most
        if face := recovery["formula"].number if period == "recharge" else item.system["recharge.value"].number:
            return "Recharge 6" if face == 6 else f"Recharge {face}–6"
        if activation(item) == "legendary" and cost > 1:
            return f"Costs {cost} Actions"
        if period in _RESTS and most:
            return _RESTS[period] if most == 1 else f"{most}/{'Short' if period == 'sr' else 'Long'} Rest"
        return f"{most}/Day" if most and period in ("day", "dawn", "dusk") else ""

    def _fill(self, item: Document, placeholder: re.Match[str]) -> str:
        command, argument, label, noun = placeholder.groups("")
        words = [word for word in argument.split() if "=" not in word and word not in ("average", "extended")]
        options = dict(re.findall(r"(\w{1,20})=(\w++)", argument))
        activity = item.system["activities"][options["activity"]] if "activity" in options else _activity(item)
        match command, words:
            case "lookup", ["@name", *_]:
                return self._sheet.actor.document.name + noun
            case "lookup", ["@save.dc.value", *_]:
                return str(self._dc(activity["save"]) or "…") + noun
            case "lookup", [path, *_]:
                return (activity[path.lstrip("@").replace("dc.value", "dc.formula")].text or label or "…") + noun
            case "/item", _:
                return (label or self._names.get(argument.strip(" ."), argument)) + noun
            case "/attack", []:
                return self._attack(item)
            case "/damage", []:
                damage = self._damage(item, activity) or "…"
                return f"Hit: {damage}" if "extended" in argument and activity["type"].text == "attack" else damage
            case "/damage", _ if "type" in options and not label:
                return f"{' '.join(words)} {options['type']}{noun}"
            case "/save", _ if not label:
                ability = ABILITIES.get(options.get("ability", "".join(words[:1]))[:3].lower(), "")
                dc = options.get("dc", "".join(words[1:2]))
                wording = f"DC {dc} {ability.title()}{' saving throw' if options.get('format') == 'long' else ''}"
                return wording if ability and dc.isdigit() else placeholder[0]
        return placeholder[0]

    def _dc(self, save: Node) -> int | None:
        ability = save["dc.calculation"].text or save["scaling"].text.replace("flat", "")
        if ability in ("spell", "spellcasting"):
            ability = self._sheet.setting("attributes.spellcasting") or _UNKNOWN
        if not ability:
            return self._sheet.evaluate(save["dc.formula"].text or save["dc"].text)
        return total(8, self._sheet.proficiency, self._sheet.modifier(ability)) if ability in ABILITIES else None

    def _attack(self, item: Document) -> str:
        bonus = self._bonus(item)
        if bonus is None:
            return ""
        reach = "Ranged" if _is_ranged(item) else "Melee or Ranged" if _has(item, "thr") else "Melee"
        return f"{reach} Attack Roll: {bonus:+}" if self._sheet.is_2024 else f"{reach} Weapon Attack: {bonus:+} to hit"

    def _bonus(self, item: Document) -> int | None:
        attack = _activity(item)["attack"] or item.system["attack"]
        if item.type != "weapon" and not (_activity(item)["type"].text == "attack" and attack["ability"]):
            return None
        extra = self._sheet.evaluate(attack["bonus"].text or item.system["attackBonus"].text)
        training = 0 if item.system["proficient"].value in (0, False) else self._sheet.proficiency
        general = self._general(item, "attack")
        return extra if attack["flat"] else total(self._ability(item), training, extra, _magic(item), general)

    def _general(self, item: Document, roll: str) -> int | None:
        """Return what the sheet adds to all melee, or all ranged, weapon attacks."""
        return (
            self._sheet.value(f"bonuses.{'rwak' if _is_ranged(item) else 'mwak'}.{roll}")
            if item.type == "weapon"
            else 0
        )

    def _damage(self, item: Document, activity: Node) -> str:
        ability = self._ability(item)
        parts = [[*(each.text for each in part), part.text, ""][:2] for part in item.system["damage.parts"]]
        base = item.system["damage.base"]
        if (
            (formula := _formula(base))
            and activity["type"].text in ("", "attack")
            and activity["damage.includeBase"].value is not False
        ):
            # Foundry adds the ability's modifier to dice, unless the formula has it already.
            adds_ability = "@mod" not in formula and re.search(_ROLL, formula)
            parts.append([f"{formula}+@mod" if adds_ability else formula, _type(base)])
        parts += [[_formula(part), _type(part)] for part in activity["damage.parts"]]
        written: list[str] = []
        for formula, kind in parts[:10]:
            extra = 0 if written else total(_magic(item), self._general(item, "damage"))
            dice = self._summed(formula.replace("@mod", _UNKNOWN if ability is None else str(ability)), extra)
            written.append(joined([dice, kind, "damage"], " "))
        return joined(written, " plus ")

    def _summed(self, formula: str, extra: int | None) -> str:
        """Add up all that follows the dice. What cannot be added up is shown as it stands."""
        dice = re.match(_ROLL, formula)
        plus = total(self._sheet.evaluate(formula[dice.end() if dice else 0 :]), extra)
        if plus is None:
            return f"{formula} + {_UNKNOWN}" if extra != 0 else formula
        return f"{dice[0]}{signed(plus or None)}" if dice else str(plus)

    def _ability(self, weapon: Document) -> int | None:
        chosen = _activity(weapon)["attack.ability"].text or weapon.system["ability"].text
        chosen = self._sheet.setting("attributes.spellcasting") if chosen == "spellcasting" else chosen
        if chosen:
            return 0 if chosen == "none" else self._sheet.modifier(chosen)
        takes_best = _has(weapon, "fin") or (weapon.system["type.value"].text == "natural" and _activity(weapon))
        options = ["str", "dex"] if takes_best else ["dex" if _is_ranged(weapon) else "str"]
        return max((bonus for bonus in map(self._sheet.modifier, options) if bonus is not None), default=None)


def _activity(item: Document) -> Node:
    return next(iter(item.system["activities"]), Node())


def _has(item: Document, name: str) -> bool:
    properties = item.system["properties"]
    return bool(properties[name]) or any(entry.text == name for entry in properties)


def _is_ranged(item: Document) -> bool:
    kind = item.system.first("type.value", "weaponType").text
    mode = _activity(item)["attack.type.value"].text or item.system["actionType"].text
    return mode in ("ranged", "rwak", "rsak") or (not mode and kind.endswith("R"))


def _magic(item: Document) -> int | None:
    return item.system["magicalBonus"].number_or(0)


def _type(part: Node) -> str:
    return " or ".join(kind.text for kind in part["types"])


def _formula(part: Node) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    dice = f"{part['number'].text or 1}d{part['denomination'].text}" if part["denomination"] else ""
    return joined([dice, part["bonus"].text], "+")
