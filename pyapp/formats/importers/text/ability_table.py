"""Read a 5e block's table of abilities, in the many shapes that copying gives it."""

import re

from attrs import frozen

from pyapp.formats.importers.numbers import modifier, parse_int
from pyapp.formats.importers.validation import ABILITIES

_ABILITY = "|".join(f"{name}|{short[0]} ?{short[1:]}" for short, name in ABILITIES.items())
_ABILITY_GROUP = re.compile(
    rf"(?i)((?:\b(?:{_ABILITY})(?![a-z])[\s:.]{{0,3}}){{1,6}}+)(?:Score\s{{1,3}})?"
    r"((?:[-+—(),\s/\d]|Mod\b|Save\b){1,200}+)"
)

ONLY_A_TABLE = rf"(?:{_ABILITY})\b(?:(?:{_ABILITY}|Mod|Save|Score)\b|[-+—(),:.\s/\d])++"

# Scores begin a line, or follow a label or another statistic. After any other word they are prose or saving throws.
_IN_PROSE = re.compile(
    rf"(?i)\b(?!(?:{_ABILITY}|abilit\w++|scores?|stat(?:istic)?s|attributes|mod(?:ifier)?s?|save|ft|feet|hover)\b)"
    rf"[a-z]{{2,}}+[:,]? (?:{_ABILITY})\b:? ?\d.*+"
)


@frozen
class Ability:
    score: int | None = None
    modifier: int | None = None
    save: int | None = None

    @property
    def is_misprinted(self) -> bool:
        return self.score is not None and self.modifier != modifier(self.score)


def read(text: str) -> dict[str, Ability]:
    """Read abilities whose names stand beside their numbers, or in a row above them."""
    found: dict[str, Ability] = {}
    for group in _ABILITY_GROUP.finditer(_IN_PROSE.sub("", text)):
        names = [name.replace(" ", "")[:3] for name in re.findall(_ABILITY, group[1].lower())]
        numbers = re.findall(r"(\()?([+-]? ?\d+)", group[2])
        entries = _beside(numbers) if len(names) == 1 else _below(numbers, len(names), "save" in group[2].lower())
        found = dict(zip(names, entries, strict=False)) | found
    # `Saving Throws Con +6` looks like a modifier, so modifiers alone count only if all six are there.
    has_scores = any(entry.score is not None for entry in found.values())
    if has_scores or len(found) < len(ABILITIES):
        return {short: entry for short, entry in found.items() if entry.score is not None}
    return found


def _beside(numbers: list[tuple[str, str]]) -> list[Ability]:
    values = [parse_int(number) for _, number in numbers[:3]]
    if not values:
        return []
    if not numbers[0][1].strip().isdigit():
        return [Ability(None, values[0])]
    return [Ability(*values) if values[1:] else Ability(values[0], modifier(values[0]))]


def _below(numbers: list[tuple[str, str]], columns: int, has_saves: bool) -> list[Ability]:
    brackets = [place for place, (bracket, _) in enumerate(numbers) if bracket]
    if len(brackets) == columns:
        numbers = numbers[: brackets[-1] + 1]  # A page number may follow.
    scores, bonuses = list[int | None](), list[int | None]()
    for bracket, number in numbers:
        # Once there are scores enough, a bare 0 is a modifier.
        is_score = not bracket and number.strip().isdigit() and (len(scores) < columns or parse_int(number) != 0)
        (scores if is_score else bonuses).append(parse_int(number))
    if not scores and len(bonuses) == columns:
        return [Ability(None, bonus) for bonus in bonuses]
    if len(scores) != columns:
        return []
    modifiers = bonuses[:columns] if has_saves or len(bonuses) == columns else []
    saves = bonuses[columns:] if has_saves and len(bonuses) == 2 * columns else [None] * columns
    modifiers = modifiers if len(modifiers) == columns else [modifier(score) for score in scores]
    return [Ability(*entry) for entry in zip(scores, modifiers, saves, strict=True)]
