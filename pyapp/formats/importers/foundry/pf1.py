"""Read actors of the pf1 system, which stores base values and leaves out defaults. Bonuses are its items' changes.

Only plain sums are followed. A formula, a condition or a question of stacking leaves the value blank.
"""

import re
from collections import defaultdict
from fractions import Fraction

from attrs import evolve

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.compose import joined, section, with_text
from pyapp.formats.importers.foundry.actor import NOT_IN_FILE, Actor, Document, conditions
from pyapp.formats.importers.foundry.d20 import d20_attacks, d20_conditions, d20_qualities, explain_d20_blanks
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import modifier, signed, times, total
from pyapp.formats.importers.validation import abilities, explain_blanks

_BAB = {"high": Fraction(1), "med": Fraction(3, 4), "low": Fraction(1, 2)}
_SIZE_BONUS = {"fine": 8, "dim": 4, "tiny": 2, "sm": 1, "med": 0, "lg": -1, "huge": -2, "grg": -4, "col": -8}
_STACKING = {"", "untyped", "untypedPerm", "dodge", "penalty"}


def read(actor: Actor) -> StatBlock:
    sheet = _Sheet(actor)
    classes = [item for item in actor.owned("class") if item.system.first("subType", "classType").text != "mythic"]
    block = evolve(
        actor.identity(),
        game="pf1",
        scores=abilities(lambda short: sheet.score(short) or None),
        improved_initiative=actor.has_feat("improved initiative"),
        effects=conditions((name, None) for name in d20_conditions(actor)),
    )
    if classes:
        level = total(*map(_level, classes))
        max_hp = sheet.max_hp(classes, level)
        block = evolve(
            block,
            level=level,
            bab=total(*map(_bab, classes), sheet.bonus("bab")),
            hp=total(max_hp, actor["attributes.hp.offset"].number_or(0)),
            max_hp=max_hp,
            ac=sheet.armor_class(),
            dodge=sheet.dodge(),
            initiative=sheet.initiative(),
        )
    block = explain_d20_blanks(actor, block)
    block = explain_blanks(block, NOT_IN_FILE, ["intelligence"] if sheet.score("int") is None else [])
    facts = {
        "Base Attack": signed(block.bab),
        **_printed_attacks(actor),
        "Special Qualities": d20_qualities(actor),
        "Feats and abilities": joined(feat.name for feat in actor.owned("feat")),
    }
    return with_text(block, joined(item.name for item in classes), facts, section("Attacks", d20_attacks(actor)))


def _printed_attacks(actor: Actor) -> dict[str, str]:
    """Return the book's attack lines, which an actor that was made from a stat block keeps in its attacks' notes."""
    lines: dict[str, list[str]] = defaultdict(list)
    natural = is_whole = True
    for attack in actor.owned("attack"):
        action = next(iter(attack.system["actions"]), attack.system)
        notes = (note.text.replace(" )", ")") for note in (*attack.system["attackNotes"], *action["attackNotes"]))
        if printed := next((note for note in notes if re.fullmatch(r".{1,60} [+-]\d[^()]*+\(.*\)", note)), None):
            is_ranged = action["actionType"].text == "rwak"
            lines["Ranged" if is_ranged else "Melee"].append(printed)
            natural &= is_ranged or attack.system.first("subType", "attackType").text == "natural"
        elif action["actionType"].text != "other" and action["damage.parts"]:
            is_whole = False
    # Natural attacks are made together. Which weapons go together is not in the file, so those make no full attack.
    melee = {"Melee": joined(lines["Melee"])} if natural and is_whole else {"Attack:": joined(lines["Melee"], " or ")}
    return melee | {"Ranged": joined(lines["Ranged"], " or ")}


class _Sheet:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._changes: dict[str, list[Node]] = defaultdict(list)
        for item in filter(_is_active, actor.items):
            for change in item.system["changes"]:
                named = _named(change)
                self._changes[named.first("subTarget", "target").text].append(named)
        statuses = (effect["statuses"] for effect in actor.document.node["effects"] if not effect["disabled"])
        conditions = actor.document.system.first("conditions", "attributes.conditions")
        self._impaired = any(conditions) or any(statuses) or bool(actor["attributes.energyDrain"].number)

    def bonus(self, *targets: str) -> int | None:
        changes = [change for target in targets for change in self._changes[target]]
        types = [change.first("modifier", "type").text for change in changes]
        typed = [name for name in types if name not in _STACKING]
        if len(set(typed)) < len(typed) or any(change["operator"].text not in ("", "add", "+") for change in changes):
            return None
        return total(*(change["formula"].number for change in changes))

    def score(self, short: str) -> int | None:
        """Return the ability's score, or 0 if the creature lacks that ability."""
        ability = self._actor[f"abilities.{short}"]
        if self._impaired or any(ability[key].number for key in ("damage", "drain", "userPenalty")):
            return None
        base = dict(ability.items()).get("value", Node(10))
        return total(base.number, self.bonus(short)) if base.value not in (None, 0) else 0

    def modifier(self, setting: str, default: str) -> int | None:
        """Return the modifier of the ability that a setting names. An empty setting names none."""
        chosen = self._actor[f"attributes.{setting}"]
        short = default if chosen.value is None else chosen.text
        score = self.score(short) if short else 0
        return 0 if score == 0 else total(modifier(score), self.bonus(f"{short}Mod"))

    def initiative(self) -> int | None:
        own = self._actor["attributes.init.value"].number_or(0)
        return total(self.modifier("init.ability", "dex"), own, self.bonus("init", "dexChecks", "allChecks"))

    def max_hp(self, classes: list[Document], level: int | None) -> int | None:
        """A world can be set to work out its characters' hit points, whatever their classes say."""
        rolled = [item.system["hp"].number for item in classes]
        favored = [item.system["fc.hp.value"].number_or(0) for item in classes]
        own = self._actor["attributes.hp.base"].number_or(0)
        hp = total(
            *filter(None, rolled), *favored, own, times(level, self.modifier("hpAbility", "con")), self.bonus("mhp")
        )
        return hp if any(rolled) and not self._actor.is_character else None

    def dodge(self) -> int | None:
        dodges = [change for change in self._changes["ac"] if change.first("modifier", "type").text == "dodge"]
        return total(*(change["formula"].number for change in dodges))

    def armor_class(self) -> int | None:
        worn = [item.system["armor"] for item in self._actor.owned("equipment") if _is_active(item)]
        if any(armor["value"].number for armor in worn) or self._actor.is_character or self._changes["size"]:
            return None  # Armor, load and a change of size each have rules of their own.
        size = self._actor["traits.size"]
        return total(
            10,
            self.modifier("ac.normal.ability", "dex"),
            _SIZE_BONUS.get(size.text or size["base"].text or "med"),
            self._actor["attributes.naturalAC"].number_or(0),
            *(self.bonus(target) for target in ("ac", "aac", "sac", "nac")),
        )


def _named(change: Node) -> Node:
    """The oldest files write a change as a list."""
    if not isinstance(change.value, list):
        return change
    return Node(dict(zip(("formula", "target", "subTarget", "modifier"), change.value, strict=False)))


def _is_active(item: Document) -> bool:
    if item.type == "buff":
        return bool(item.system["active"])
    return item.system["equipped"].value is not False and not item.system["disabled"]


def _level(item: Document) -> int | None:
    return item.system.first("level", "levels").number_or(1)


def _bab(item: Document) -> int | None:
    level, progression = _level(item), _BAB.get(item.system["bab"].text or "low")
    return None if level is None or progression is None else int(level * progression)
