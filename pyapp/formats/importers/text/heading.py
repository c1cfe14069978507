"""Find where a stat block begins, and its name, in the text above its anchor."""

import re
from collections.abc import Set

from attrs import evolve, frozen

from pyapp.engine.state.encounter import LONGEST_NAME

SIZE = r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)"
TYPE = (
    r"(?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|magical beast"
    r"|monstrosity|monstrous humanoid|ooze|outsider|plant|shapechanger|swarm|undead|vermin)"
)
CHALLENGE = r"\(?CR:? ?\d[\d/⁄]{0,4}"

_ABILITY = r"(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma)"
_ALIGNMENT = r"(?:(?:lawful|chaotic|neutral|true) (?:good|evil|neutral)|unaligned|any alignment)"
# Web pages, books and notes put these between a name and the numbers.
_NOT_A_NAME = re.compile(
    r"(?i)(?:source|xp|legacy|legacy content|this doesn.t reflect|learn more|elite\s+normal\s+weak)\b(?:[\s:].*)?"
    rf"|[\W\d_]*|{CHALLENGE}.*|[\d,]+ xp|(?-i:[A-Z]{{2,4}}(?:'\d\d)?\sp\.? ?\d+)"
    r"|(?:AC|Armou?r Class|HP|Hit Points|HD|Hit Dice|Init|Initiative|Speed|Challenge(?: Rating)?)[:\s]++[-+\d].*"
    r"|level:? \d++|(?:stat|statistic|attribute|property|field)s?\t(?:value|detail)s?"
    r"|(?:size|type|size/type|alignment|race|class|role|faction|habitat|environment|location|tags?|aliases|senses)"
    r":.*|(?:senses|languages|skills|saving throws) .*"
    rf"|(?:{_ABILITY}\b|mod\b|save\b|[\W\d])++"
    rf"|(?:.{{0,40}}, )?{_ALIGNMENT}|{SIZE}|(?:male|female) .{{1,60}} \d{{1,2}}"
)
# These head the part of a note that holds the numbers, so the creature's name is a heading further up.
_PART_OF_NOTE = re.compile(
    r"(?i)(?:(?:5e|combat|game|monster|creature|npc|basic|core|base) )?"
    r"(?:stat ?blocks?|stats|statistics|combat|mechanics|defen[cs]es?|attributes|abilities|ability scores)"
    r"(?: \(.{1,20}\))?:?|description|appearance|overview|summary|lore|background|history|personality|behaviou?r"
    r"|ecology|details|notes"
)
_PART_OF_BLOCK = re.compile(r"(?i)(?:(?:bonus|legendary|lair|mythic) )?actions|reactions|traits|special abilities")
_NAME_LABEL = re.compile(r"(?i)(?:title|name|monster|creature|npc|character): *+|name\t|\d{1,3}[.)] ++")
_AFTER_NAME = re.compile(rf"(?i)\s{CHALLENGE}.*| (?:AC|HP):? \d.*| Legacy$|\t.*")
_IS_A = re.compile(r"(?i),? (?:is|are|was) (?:an?|the)$")
_OTHER_LABEL = re.compile(r"[\w /-]{1,25}:\s")
_MINOR_WORDS = {"a", "an", "the", "of", "in", "on", "and", "with", "de", "von", "van"}


@frozen
class Heading:
    name: str
    length: int
    """This many characters above the anchor belong to the block."""
    prose: int = 0
    """This many of those, from the name down, are description and hold none of the block's numbers."""
    doubt: str = ""


@frozen
class Above:
    """This is the text above an anchor, as far up as the previous block's anchor."""

    text: str
    titles: Set[str]
    """These lines were headings, or were bold from end to end, before the markup was removed."""

    def last_match(self, pattern: str, lines: int) -> re.Match[str] | None:
        """Return the last match within so many lines of the anchor."""
        start = len(self.text) - len("\n".join(self.text.rsplit("\n", lines + 1)[-lines - 1 :]))
        matches = list(re.compile(pattern, re.IGNORECASE | re.MULTILINE).finditer(self.text, start))
        return matches[-1] if matches else None

    def name_before(self, match: re.Match[str] | None) -> Heading:
        return self.name_at(match.start() if match else len(self.text))

    def name_at(self, position: int) -> Heading:
        """Find the nearest line before the position that can be a name. The name is empty if there is none."""
        start = position
        for line in reversed(self.text[:position].splitlines(keepends=True)):
            start -= len(line)
            line = line.strip()
            if _NOT_A_NAME.fullmatch(line):
                continue
            name, length = _name_in(line), len(self.text) - start
            is_part = _PART_OF_NOTE.fullmatch(line) or _PART_OF_BLOCK.fullmatch(line)
            if (self._is_title(line) or _looks_like_name(name)) and not is_part and len(name) <= LONGEST_NAME:
                return Heading(name, length)
            if _PART_OF_BLOCK.fullmatch(line):
                break
            title = self._title_above(start, position)
            if not (is_part or len(name) > LONGEST_NAME or _is_sentence(name)):
                return self._likelier(Heading(name, length), title, position)
            if title:
                return title
            if not is_part:
                break
        return Heading("", len(self.text) - position)

    def _is_title(self, line: str) -> bool:
        return line in self.titles and not _is_sentence(line)

    def _likelier(self, line: Heading, title: Heading | None, position: int) -> Heading:
        """Choose between a line that does not look like a name, and the heading above it."""
        if _IS_A.search(line.name):
            return title or evolve(line, name=_IS_A.sub("", line.name))
        if title is None or re.match(SIZE, self.text[position:]):
            return evolve(line, doubt="The line above the stat block may not be its name.")
        return evolve(title, doubt=f"The name comes from a heading, and not from “{line.name[:40]}”.")

    def _title_above(self, line_start: int, position: int) -> Heading | None:
        """Look past a description for the heading of the note or of its section."""
        start = line_start
        # A line that stops short of its end shares it with the numbers, which must stay in reach.
        prose_end = self.text.find("\n", line_start, position) + 1 or line_start
        for candidate in reversed(self.text[:line_start].splitlines(keepends=True)):
            start -= len(candidate)
            candidate = candidate.strip()
            if _PART_OF_BLOCK.fullmatch(candidate):
                return None
            is_part = _PART_OF_NOTE.fullmatch(candidate) or _NOT_A_NAME.fullmatch(candidate)
            if self._is_title(candidate) and not is_part and len(name := _name_in(candidate)) <= LONGEST_NAME:
                return Heading(name, len(self.text) - start, prose_end - start)
        return None


def _name_in(line: str) -> str:
    label = _NAME_LABEL.match(line)
    return _AFTER_NAME.sub("", line[label.end() if label else 0 :].lstrip()).rstrip(":;,-— ").strip('"')


def _is_sentence(line: str) -> bool:
    return line.endswith((".", "!", "?", ".”", "…")) and line.count(" ") > 2


def _looks_like_name(line: str) -> bool:
    """A name of more than three words has capitals, and no name is a label with its value."""
    words = [word for word in line.partition("(")[0].split() if word not in _MINOR_WORDS]
    is_phrase = len(words) > 3 and sum(word.islower() for word in words) > 1
    return not (is_phrase or _is_sentence(line) or _IS_A.search(line) or _OTHER_LABEL.match(line))
