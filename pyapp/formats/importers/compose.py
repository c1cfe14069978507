"""Write a readable stat block for the formats that hold only data."""

import re
from collections.abc import Iterable, Mapping

from attrs import evolve

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.numbers import signed
from pyapp.formats.importers.validation import ABILITIES, bounded_text, validated


def joined(parts: Iterable[str], separator: str = ", ") -> str:
    return separator.join(filter(None, parts))


def labelled(label: str, value: object) -> str:
    return "" if value in (None, "") else f"{label} {value}"


def feature(name: str, description: str) -> str:
    return joined([name.rstrip("."), description], ". ")


def section(heading: str, features: Iterable[str]) -> str:
    body = joined(features, "\n")
    return body and f"\n{heading}\n{body}"


def bracketed(value: object, note: str) -> str:
    """Write a value with its note, as in `17 (natural armor)`."""
    return joined(["" if value is None else str(value), note and f"({note})"], " ")


def with_text(block: StatBlock, kind: str, facts: Mapping[str, object], *sections: str) -> StatBlock:
    """Validate the block and write its text: name, kind of creature, numbers, further facts, traits and actions."""
    block = validated(block)
    numbers = {
        "AC": block.ac,
        "Flat-footed": block.flat_footed_ac,
        "HP": block.max_hp,
        "Perception" if block.game == "pf2" else "Initiative": signed(block.initiative),
    }
    return _written(block, [kind, joined((labelled(*pair) for pair in numbers.items()), "; ")], facts, sections)


def with_fifth_edition_text(
    block: StatBlock, kind: str, facts: Mapping[str, object], *sections: str, armor: str, dice: str, speed: str
) -> StatBlock:
    """Validate the block and write its text in the order, and with the labels, of a 5e book."""
    block = validated(block)
    # The books of 2014 print no initiative, since it is the Dexterity modifier.
    is_plain = block.game == "5e2014" and block.initiative == block.modifiers.dexterity
    numbers = {
        "Armor Class": bracketed(block.ac, armor),
        "Initiative": "" if is_plain else signed(block.initiative),
        "Hit Points": bracketed(block.max_hp, re.sub(r" ?([+-]) ?", r" \1 ", dice)),
        "Speed": speed,
    }
    return _written(block, [kind, *(labelled(*pair) for pair in numbers.items())], facts, sections)


def speeds(feet: Mapping[str, str], *, hovers: bool) -> str:
    """Write speeds as `30 ft., fly 60 ft. (hover)`. Each is a number, with or without its unit."""
    modes = {mode: distance(feet.get(mode, "")) for mode in ("burrow", "climb", "fly", "swim")}
    modes["fly"] = modes["fly"] and bracketed(modes["fly"], "hover" if hovers else "")
    others = joined(labelled(mode, speed) for mode, speed in modes.items() if not speed.startswith("0"))
    return joined([distance(feet.get("walk", "")) or (others and "0 ft."), others])


def distance(feet: str) -> str:
    return f"{feet} ft." if feet.isdigit() else feet


def _written(block: StatBlock, top: list[str], facts: Mapping[str, object], sections: Iterable[str]) -> StatBlock:
    lines = [
        block.name,
        *top,
        joined(labelled(short.title(), _ability(block, name)) for short, name in ABILITIES.items()),
        *(labelled(*pair) for pair in facts.items()),
        *sections,
    ]
    return evolve(block, text=bounded_text(joined(lines, "\n")))


def _ability(block: StatBlock, name: str) -> str:
    score, modifier = getattr(block.scores, name), signed(getattr(block.modifiers, name))
    return modifier if score is None else f"{score} ({modifier})"
