"""Read one creature from the keys of Fantasy Statblocks' layouts for 5e, Pathfinder 1 and Pathfinder 2."""

import re
from typing import Any

from attrs import evolve

from pyapp.engine.state.statblock import Abilities, Doubt, StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_TEXT, Lookup
from pyapp.formats.importers.compose import feature, joined, labelled, section, with_text
from pyapp.formats.importers.fifth_edition import edition, hit_dice, with_trait_values
from pyapp.formats.importers.markup import inline_text
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import SIGNED, find, fixed_number, modifier, parse_int
from pyapp.formats.importers.text import d20
from pyapp.formats.importers.validation import ABILITIES, explain_blank_abilities, explain_blanks

_NUMBERS = {"max_hp": ("hp",), "ac": ("ac",), "initiative": ("modifier", "initiative", "init", "ini")}
_ABILITY_LISTS = ("stats", "pf1e_stats", "abilitymods")
_KIND = ("size", "type", "subtype")
_DISPLAY_KEYS = re.compile(
    r"monster|creature|extends|layout|statblock.*|(?:force)?column.*|dice|render|export|bestiary|image|token|player"
    r"|source.*|tags|aliases|cssclass(?:es)?|obsidianuimode|notetype|title"
)
_HEADINGS = {"abilities_top": "Abilities", "abilities_mid": "Defenses", "abilities_bot": "Actions"}
_LABELS = {"cr": "Challenge", "monster_cr": "Challenge", "skillsaves": "Skills", "hd": "Hit Dice", "ac_class": "Armor"}
_MOST_ITEMS = 200


def changes_creature(entry: Node) -> bool:
    return any(not _DISPLAY_KEYS.fullmatch(key) for key, _ in entry.items())


def creature(entry: Node, name: str) -> StatBlock:
    if not any(key in entry for key in ("hp", "ac", "health", "armorclass", *_ABILITY_LISTS)):
        raise Unreadable("It has no ac, hp or stats.")
    facts, sections = _description(entry)
    block = _with_numbers(StatBlock(name=name), entry)
    if _is_pathfinder_2(entry):
        block = _pathfinder_2(block, entry)
    elif _is_pathfinder_1(entry):
        block = _pathfinder_1(block, entry, joined(sections))
    elif "stats" in entry:
        block = _fifth_edition(block, entry, joined(sections))
    kind = joined([joined((entry[key].text for key in _KIND), " "), entry["alignment"].text])
    block = with_text(block, kind, facts, *sections)
    return with_trait_values(block) if block.game in ("5e2014", "5e2024") else block


def variant(entry: Node, name: str, reference: str, bestiary: Lookup | None) -> StatBlock:
    """Read a block that names a monster from elsewhere, and perhaps changes some of its values."""
    # The bestiary is 5e's, so its goblin is not Pathfinder's.
    is_pathfinder = _is_pathfinder_1(entry) or _is_pathfinder_2(entry)
    base = bestiary(reference) if bestiary and not is_pathfinder else None
    if base and not changes_creature(entry):
        return base
    block = _with_numbers(evolve(base, name=name, hp=None, bestiary_key=None) if base else StatBlock(name=name), entry)
    facts, sections = _description(entry)
    if "stats" in entry and not is_pathfinder:
        prints_initiative = entry.first(*_NUMBERS["initiative"]).text
        block = evolve(block, modifiers=Abilities(), initiative=block.initiative if prints_initiative else None)
        block = _fifth_edition(block, entry, joined(sections))
    reason = f"The block does not give it, and “{reference[:100]}” was not found in the note or the bestiary."
    original = section("Based on", [base.text]) if base else ""
    return with_text(explain_blanks(block, reason), "", facts, *sections, original)


def _is_pathfinder_1(entry: Node) -> bool:
    return "pf1e_stats" in entry or bool(re.search(r"(?i)(?:pathfinder|pf) ?1", entry["layout"].text))


def _is_pathfinder_2(entry: Node) -> bool:
    return "abilitymods" in entry or bool(re.search(r"(?i)(?:pathfinder|pf|path) ?2", entry["layout"].text))


def _with_numbers(block: StatBlock, entry: Node) -> StatBlock:
    given = {field: text for field, keys in _NUMBERS.items() if (text := entry.first(*keys).text)}
    numbers: dict[str, Any] = {field: fixed_number(text) for field, text in given.items()}
    doubts = [
        Doubt(key, f"“{text[:40]}” is not a whole number.") for key, text in given.items() if numbers[key] is None
    ]
    return evolve(block, doubts=(*block.doubts, *doubts), **numbers)


def _fifth_edition(block: StatBlock, entry: Node, wording: str) -> StatBlock:
    scores = _six(entry["stats"])
    # Some authors list modifiers here, and no creature has all six scores so low.
    if max((score or 0 for score in _values(scores)), default=0) <= 5:
        scores = Abilities()
    game = "5e2024" if "2024" in entry["layout"].text else edition(wording)
    saves = {name[:3].lower(): parse_int(bonus) for name, bonus in _pairs(entry["saves"])}
    block = evolve(
        block,
        game=game,
        scores=scores,
        level=hit_dice(entry["hit_dice"].text or entry["hp"].text) or block.level,
        constitution_save=saves.get("con", modifier(scores.constitution)),
    )
    if game == "5e2024":
        reason = "The block leaves it out, and in the 2024 rules it often exceeds Dexterity."
        block = explain_blanks(block, reason, ["initiative"])
    elif not entry.first(*_NUMBERS["initiative"]).text:
        block = evolve(block, initiative=modifier(scores.dexterity))
    return explain_blank_abilities(block)


def _pathfinder_1(block: StatBlock, entry: Node, wording: str) -> StatBlock:
    scores = zip(ABILITIES, _values(_six(entry.first("pf1e_stats", "stats"))), strict=True)
    sections = d20.Sections(
        hp=block.max_hp,
        health=entry.first("hd", "hit_dice").text,
        initiative=entry.first(*_NUMBERS["initiative"]).text,
        armor=entry["ac"].text,
        scores=joined(labelled(*pair) for pair in scores),
        base_attack=entry["bab"].text,
        routine=entry.first("melee", "ranged").text,
        saves=_line(entry["saves"]),
        feats=_line(entry["feats"]),
    )
    read = d20.stat_block(block.name, "pf1", wording, sections)
    return evolve(read, doubts=(*block.doubts, *read.doubts))


def _pathfinder_2(block: StatBlock, entry: Node) -> StatBlock:
    """The layout prints its numbers in lines of text, and may repeat them as plain keys for the tracker."""
    defenses, health, perception = (_line(entry[key]) for key in ("armorclass", "health", "perception"))
    printed = {
        "ac": find(r"\A(?:AC\W*+)?(\d++)", defenses),
        "max_hp": find(r"\A(?:HP\W*+)?(\d++)", health),
        "initiative": find(rf"\A(?:Perception:? *+)*+({SIGNED})", perception),
    }
    numbers: dict[str, Any] = {key: value for key, value in printed.items() if getattr(block, key) is None}
    block = evolve(
        block,
        game="pf2",
        modifiers=_six(entry.first("abilitymods", "attributes")),
        level=find(r"(-?\d{1,2})\Z", entry["level"].text),
        constitution_save=find(rf"\bFort(?:itude)?:? ?({SIGNED})", f"{defenses} {_line(entry['saves'])}"),
        **numbers,
    )
    return explain_blank_abilities(block)


def _six(node: Node) -> Abilities:
    """Read abilities that are given by name, or as a list of all six in the usual order."""
    if named := {name[:3].lower(): fixed_number(value) for name, value in _pairs(node) if name}:
        return Abilities(*map(named.get, ABILITIES))
    values = [item.text for item in node] or node.text.split(",")
    return Abilities(*map(fixed_number, values)) if len(values) == len(ABILITIES) else Abilities()


def _values(six: Abilities) -> list[int | None]:
    return [getattr(six, name) for name in ABILITIES.values()]


def _pairs(node: Node) -> list[tuple[str, str]]:
    """Flatten a mapping, or a list of mappings, of texts or of `name` and `desc`, into names and texts."""
    pairs = []
    for item in [node] if node.items() else list(node)[:_MOST_ITEMS]:
        if "name" in item or "desc" in item:
            pairs.append((item["name"].text, item["desc"].text))
        else:
            pairs += [(key, value.text) for key, value in item.items()[:_MOST_ITEMS]] or [("", item.text)]
    return [(inline_text(name[:MAX_TEXT]), inline_text(text[:MAX_TEXT])) for name, text in pairs if name or text]


def _line(node: Node) -> str:
    return inline_text(node.text[:MAX_TEXT]) or joined(joined(pair, " ") for pair in _pairs(node))


def _description(entry: Node) -> tuple[dict[str, str], list[str]]:
    """Return the facts that take a line each, and the sections of traits and actions."""
    shown = {"name", "alignment", *_KIND, *_ABILITY_LISTS, *_NUMBERS["initiative"]}
    facts: dict[str, str] = {}
    sections = []
    for key, value in entry.items()[:_MOST_ITEMS]:
        if key in shown or _DISPLAY_KEYS.fullmatch(key) or (key in ("ac", "hp") and value.number is not None):
            continue
        label = key.upper() if key in ("ac", "hp") else _LABELS.get(key, key.rstrip("+").replace("_", " ").title())
        if key not in ("saves", "skillsaves") and any("desc" in item for item in value):
            features = [feature(*pair) for pair in _pairs(value)]
            preamble = _line(entry["legendary_description"]) if key == "legendary_actions" else ""
            sections.append(section(_HEADINGS.get(key, label), [preamble, *features]))
        elif key != "legendary_description":
            facts[label] = _line(value)
    return facts, sections
