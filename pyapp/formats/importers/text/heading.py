"""Find where a stat block begins, and its name, in the text above its anchor."""

import re

from attrs import frozen

from pyapp.engine.state.encounter import LONGEST_NAME

SIZE = r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)"
TYPE = (
    r"(?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|magical beast"
    r"|monstrosity|monstrous humanoid|ooze|outsider|plant|shapechanger|swarm|undead|vermin)"
)
CHALLENGE = r"\(?CR:? ?\d[\d/⁄]{0,4}"

# What web pages and books put between a name and the numbers.
_NOT_A_NAME = re.compile(
    r"(?i)(?:source|xp|legacy|legacy content|this doesn.t reflect|learn more|elite\s+normal\s+weak)\b(?:[\s:].*)?"
    rf"|[\W\d_]*|{CHALLENGE}.*|[\d,]+ xp|(?-i:[A-Z]{{2,4}}(?:'\d\d)?\sp\.? ?\d+)"
)


@frozen
class Heading:
    name: str
    length: int
    """This many characters above the anchor belong to the block."""


def name_above(above: str, position: int) -> Heading:
    """Find the nearest line before the position that can be a name. The name is empty if prose comes first."""
    start = position
    for line in reversed(above[:position].splitlines(keepends=True)):
        start -= len(line)
        name = re.sub(rf"(?i)\s{CHALLENGE}.*| (?:AC|HP):? \d.*| Legacy$", "", line.strip()).split("\t")[0]
        if _NOT_A_NAME.fullmatch(line.strip()):
            continue
        if len(name) > LONGEST_NAME or (name.endswith(".") and name.count(" ") > 2):
            break
        return Heading(name.rstrip(":;, "), len(above) - start)
    return Heading("", len(above) - position)


def last_match(pattern: str, above: str, lines: int) -> re.Match[str] | None:
    """Return the last match within so many lines of the anchor."""
    start = len(above) - len("\n".join(above.split("\n")[-lines - 1 :]))
    matches = list(re.compile(pattern, re.IGNORECASE | re.MULTILINE).finditer(above, start))
    return matches[-1] if matches else None
