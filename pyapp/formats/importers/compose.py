"""Write a readable stat block for the formats that hold only data."""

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


def with_text(block: StatBlock, kind: str, facts: Mapping[str, object], *sections: str) -> StatBlock:
    """Validate the block and write its text: name, kind of creature, numbers, further facts, traits and actions."""
    block = validated(block)
    numbers = {
        "AC": block.ac,
        "Flat-footed": block.flat_footed_ac,
        "HP": block.max_hp,
        "Perception" if block.game == "pf2" else "Initiative": signed(block.initiative),
    }
    lines = [
        block.name,
        kind,
        joined((labelled(*pair) for pair in numbers.items()), "; "),
        joined(labelled(short.title(), _ability(block, name)) for short, name in ABILITIES.items()),
        *(labelled(*pair) for pair in facts.items()),
        *sections,
    ]
    return evolve(block, text=bounded_text(joined(lines, "\n")))


def _ability(block: StatBlock, name: str) -> str:
    score, modifier = getattr(block.scores, name), signed(getattr(block.modifiers, name))
    return modifier if score is None else f"{score} ({modifier})"
