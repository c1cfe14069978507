"""Read monsters from 5e-bits and Open5e (v1, v2 and its database fixtures), which share most of their keys."""

import re

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.importers.batch import MAX_TEXT
from pyapp.formats.importers.compose import (
    bracketed,
    distance,
    feature,
    joined,
    labelled,
    section,
    speeds,
    with_fifth_edition_text,
)
from pyapp.formats.importers.fifth_edition import challenge, edition, hit_dice, with_trait_values
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import modifier, signed
from pyapp.formats.importers.validation import ABILITIES, abilities, explain_blank_abilities, explain_blanks

_ACTIONS = {
    "Actions": ("actions", "ACTION"),
    "Bonus Actions": ("bonus_actions", "BONUS_ACTION"),
    "Reactions": ("reactions", "REACTION"),
    "Legendary Actions": ("legendary_actions", "LEGENDARY_ACTION"),
}
_DEFENCES = ["damage_vulnerabilities", "damage_resistances", "damage_immunities", "condition_immunities"]
_SENSES = ["blindsight", "darkvision", "tremorsense", "truesight"]
# A paragraph keeps its own line only if it is a list of spells, or has a name as a breath does.
_PARAGRAPH = re.compile(r" ?\n\s*+(?:- )?(?=(\d[^\n:]{1,24}:|Cantrips|At [Ww]ill|\*|(?:[A-Z]\w++ ){1,2}[A-Z]\w++\. )?)")
_RUN_IN_SPELLS = re.compile(r" (?=At will:|\d/day(?: each)?:)")


def recognises(entry: Node) -> bool:
    monster = entry["fields"] or entry
    return "name" in monster and any(key in monster for key in ("hit_points", "armor_class", "dexterity"))


def read(entry: Node) -> StatBlock:
    monster = entry["fields"] or entry
    scores = abilities(lambda short: _score(monster, ABILITIES[short]))
    saves = {short: _save(monster, short) for short in ABILITIES}
    sections = [section("Traits", map(_feature, monster.first("special_abilities", "traits")))]
    sections += [section(heading, _actions(monster, *keys)) for heading, keys in _ACTIONS.items()]
    game = _edition(monster, "".join(sections))
    initiative = monster["initiative_bonus"].number
    dice = monster.first("hit_points_roll", "hit_dice").text
    block = StatBlock(
        name=monster["name"].text,
        game=game,
        scores=scores,
        level=hit_dice(dice),
        constitution_save=modifier(scores.constitution) if saves["con"] is None else saves["con"],
        max_hp=monster["hit_points"].number,
        ac=_armor_class(monster["armor_class"]),
        initiative=modifier(scores.dexterity) if initiative is None and game == "5e2014" else initiative,
    )
    if game == "5e2024":
        block = explain_blanks(
            block, "The file leaves it out, and in the 2024 rules it often exceeds Dexterity.", ["initiative"]
        )
    facts = {
        "Saving Throws": joined(
            labelled(short.title(), signed(save))
            for short, save in saves.items()
            if save != modifier(getattr(scores, ABILITIES[short]))
        ),
        "Skills": _skills(monster),
        **{key.replace("_", " ").title(): _defences(monster, key) for key in _DEFENCES},
        "Senses": _senses(monster),
        "Languages": _words(monster.first("languages_desc", "languages.as_string", "languages")) or "—",
        "Challenge": bracketed(challenge(monster["challenge_rating"].text), _experience(monster)),
    }
    size_and_type = joined([_words(monster["size"]), _words(monster["type"])], " ")
    kind = joined([bracketed(size_and_type, monster["subtype"].text), monster["alignment"].text])
    speed = monster["speed"]
    block = with_fifth_edition_text(
        explain_blank_abilities(block),
        kind,
        facts,
        *sections,
        armor=monster.first("armor_desc", "armor_detail").text or _armor(monster["armor_class"]),
        dice=dice,
        speed=speed.text or speeds({mode: feet.text for mode, feet in speed.items()}, hovers=bool(speed["hover"])),
    )
    return with_trait_values(block)


def _experience(monster: Node) -> str:
    points = monster.first("xp", "experience_points").number
    return "" if points is None else f"{points:,} XP"


def _defences(monster: Node, key: str) -> str:
    """A semicolon sets off a phrase such as “piercing and slashing from nonmagical weapons”."""
    listed = monster.first(key, f"resistances_and_immunities.{key}_display", f"resistances_and_immunities.{key}")
    names = [_words(entry).lower() for entry in listed]
    phrases = [name for name in names if " " in name]
    return listed.text or joined([joined(name for name in names if " " not in name), *phrases], "; ")


def _senses(monster: Node) -> str:
    ranges = (labelled(key, distance(monster.first(f"senses.{key}", f"{key}_range").text)) for key in _SENSES)
    passive = labelled("passive Perception", monster.first("senses.passive_perception", "passive_perception").text)
    return monster["senses"].text or joined([*ranges, passive])


def _edition(monster: Node, wording: str) -> Game:
    source = monster.first("url", "document.key", "document", "document__slug", "key").text
    return "5e2024" if "2024" in source else edition(wording)


def _score(monster: Node, ability: str) -> int | None:
    return monster.first(ability, f"ability_scores.{ability}", f"ability_score_{ability}").number


def _save(monster: Node, short: str) -> int | None:
    ability = ABILITIES[short]
    printed = monster.first(f"{ability}_save", f"saving_throws.{ability}", f"saving_throw_{ability}").number
    return _proficiencies(monster, "Saving Throw: ").get(short.upper(), printed)


def _proficiencies(monster: Node, prefix: str) -> dict[str, int | None]:
    named = (
        (entry.first("proficiency.name", "name").text, entry["value"].number) for entry in monster["proficiencies"]
    )
    return {name.removeprefix(prefix): bonus for name, bonus in named if name.startswith(prefix)}


def _skills(monster: Node) -> str:
    skills = {
        name.replace("_", " ").title(): bonus.number for name, bonus in monster.first("skills", "skill_bonuses").items()
    }
    return joined(
        labelled(name, signed(bonus)) for name, bonus in (skills or _proficiencies(monster, "Skill: ")).items()
    )


def _armor_class(node: Node) -> int | None:
    """Of several entries, the printed one is the last that is worn: a shield counts, a spell does not."""
    entries = list(node)
    worn = [entry for entry in entries if entry["type"].text == "armor"]
    return (worn[-1] if worn else entries[0])["value"].number if entries else node.number


def _armor(node: Node) -> str:
    """Write what stands in brackets after the AC, such as `natural armor, shield` or `15 with mage armor`."""

    def source(entry: Node) -> str:
        if "spell" in entry or "condition" in entry:
            link = "with" if "spell" in entry else "while"
            return f"{entry['value'].text} {link} {_words(entry.first('spell', 'condition'))}"
        return _words(entry.first("armor", "desc")) or ("natural armor" if entry["type"].text == "natural" else "")

    return joined(map(source, node)).lower()


def _words(node: Node) -> str:
    """Write out a string, a named thing, a list of either, or a mapping."""
    if isinstance(node.value, list):
        return joined(map(_words, node))
    pairs = (labelled(key.replace("_", " "), value.text) for key, value in node.items() if value)
    return node.text or node["name"].text or joined(pairs)


def _actions(monster: Node, key: str, action_type: str) -> list[str]:
    """Open5e v2 keeps every kind of action in one list."""
    own = [action for action in monster[key] if "action_type" not in action]
    own += [action for action in monster["actions"] if action["action_type"].text == action_type]
    preamble = monster["legendary_desc"].text if own and key == "legendary_actions" else ""
    return [preamble, *map(_feature, sorted(own, key=lambda action: action["order_in_statblock"].number or 0))]


def _feature(node: Node) -> str:
    usage = node.first("usage", "usage_limits")
    kind, number = usage["type"].text.lower().replace("_", " "), usage.first("times", "min_value", "param").text
    limits = {
        "per day": f"{number}/Day",
        "recharge on roll": "Recharge 6" if number == "6" else f"Recharge {number}–6",
        "recharge after rest": "Recharges after a Short or Long Rest",
    }
    cost = node["legendary_action_cost"].number or 0
    limit = f"Costs {cost} Actions" if cost > 1 else limits.get(kind, kind)
    text = node["desc"].text[:MAX_TEXT]
    text = _RUN_IN_SPELLS.sub("\n", text) if "/day" in text else text
    text = _PARAGRAPH.sub(lambda gap: "\n" if gap[1] else " ", text) if "\n" in text else text
    return feature(bracketed(node["name"].text, limit), text)
