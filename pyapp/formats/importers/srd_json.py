"""Read monsters from 5e-bits and Open5e (v1, v2 and its database fixtures), which share most of their keys."""

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.importers.compose import feature, joined, labelled, section, with_text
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
_LISTS = [
    "speed",
    "damage_vulnerabilities",
    "damage_resistances",
    "damage_immunities",
    "condition_immunities",
    "senses",
]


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
        "Hit Dice": dice,
        "Armor": monster.first("armor_desc", "armor_detail").text or joined(map(_armor, monster["armor_class"])),
        "Saving Throws": joined(labelled(short.title(), signed(save)) for short, save in saves.items()),
        "Skills": _skills(monster),
        **{key.replace("_", " ").title(): _words(monster[key]) for key in _LISTS},
        "Languages": _words(monster.first("languages_desc", "languages.as_string", "languages")),
        "Challenge": challenge(monster["challenge_rating"].text),
    }
    kind = joined([f"{_words(monster['size'])} {_words(monster['type'])}".strip(), monster["alignment"].text])
    return with_trait_values(with_text(explain_blank_abilities(block), kind, facts, *sections))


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


def _armor(entry: Node) -> str:
    source = _words(entry.first("armor", "spell", "condition", "desc", "type"))
    return labelled(entry["value"].text, source and f"({source})")


def _words(node: Node) -> str:
    """Write out a string, a named thing, a list of either, or a mapping such as speeds."""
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
    recharge = "Recharge 6" if number == "6" else f"Recharge {number}-6"
    limit = {"per day": f"{number}/Day", "recharge on roll": recharge}.get(kind, kind)
    return feature(joined([node["name"].text, limit and f"({limit})"], " "), node["desc"].text)
