"""This module finds the parts of a stat block's text, so that it can be set as a book sets it.

It only decides how a line looks. Every word stays, and `formats.importers` reads the numbers.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyapp.engine.commands.combat import ABILITIES
from pyapp.engine.state.encounter import modifier

ACTIONS = re.compile(r"Actions|Offense|Attacks|Strikes|Weapons", re.IGNORECASE)
HEADING = re.compile(
    rf"(?:Bonus |Legendary |Lair |Mythic |Special )?(?:Traits|Reactions|Abilities|{ACTIONS.pattern})"
    r"|Defen[cs]es?|Statistics|Overview|Tactics|Ecology|Combat|Spells|Spellcasting|Description|Regional Effects",
    re.IGNORECASE,
)
_LABELS = (
    r"Armor Class|AC|Hit Points|Hit Dice|HP|hp|Speed|Initiative|Init|Perception|Senses|Languages?|Skills|Saving Throws"
    r"|Saves|Fort|Ref|Will|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)|Immune|Resist|Weaknesses"
    r"|DR|SR|Challenge(?: Rating)?|CR|XP|Proficiency Bonus|Gear|Items|Melee|Ranged|Full Attack|Attack|Space(?:/Reach)?"
    r"|Reach|Base Atk|Base Attack(?:/Grapple)?|CMB|CMD|Grp|Feats(?: and abilities)?"
    r"|SQ|Aura|Abilities|Special (?:Attacks|Qualities)"
    r"|Defensive Abilities|Spell-Like Abilities|Environment|Organization|Treasure|Source|Flat-footed|Hardness"
    r"|Fortitude|Reflex|Traits|Spd"
)
LABEL = re.compile(rf"(?:{_LABELS})(?::|(?= |$))|[A-Z][\w/ -]{{1,24}}(?<!Hit)(?<!Failure)(?<!Success):(?=\s)")
"""A line of statistics starts with one of these."""
LATER_LABEL = re.compile(rf"(?<=[;,\d] )((?:{_LABELS}|Damage)(?= [\w+−–-]))(?! [A-Z][a-z]+ [A-Z])")
LEAD = re.compile(
    r"[A-Z][\w'’-]*(?:[ ,/]{1,2}(?:[A-Z][\w'’-]*|of|the|and|or|in|to|with|from|a|on|for|by)){0,6}"
    r"(?:(?: \([^()]{1,60}\))?\.(?= \S)| \((?:Ex|Su|Sp)\):?|(?= \[[\w -]{1,20}(?:actions?|reaction)\]| [◆◇⬲↺])"
    r"|(?= (?:The|An?|When|If|This|Trigger|Frequency) [a-z]+ )|(?<=Spells)(?= DC))"
)
"""This matches the name of a trait or an action."""
SPELLS = re.compile(r"(?:Cantrips|At will|Constant|\d(?:st|nd|rd|th)|\d+/day)[^:—]{0,30}[:—]", re.IGNORECASE)

_SIGNED, _GAP = r"[-+−–]{1,2}\d{1,2}", r"[\s|,;:]{0,8}"
_VALUE = rf"(\d{{1,2}}(?!\d)|[-—–](?![\d-]))?\s?\(?({_SIGNED}|(?<=\()0)?\)?(?:[ |\t]{{1,4}}({_SIGNED}))?"
_NAMED = re.compile(rf"\b({'|'.join(f'{each[0]} ?{each[1:]}' for each in ABILITIES)}){_GAP}{_VALUE}", re.IGNORECASE)
_NAMED_RUN = re.compile(rf"^(?:Abilities:?\s)?((?:{_NAMED.pattern}{_GAP}){{6}})(?<=\n)", re.IGNORECASE | re.MULTILINE)
_SCORE = re.compile(rf"(\d{{1,2}})\s?\(({_SIGNED}|0)\)")
_NAMES_THEN_SCORES = re.compile(
    rf"{_GAP.join(ABILITIES)}[\s|:-]{{1,80}}((?:{_SCORE.pattern}[\s|]{{0,8}}){{6}})", re.IGNORECASE
)
_ROWS = re.compile(
    rf"^{' '.join(ABILITIES)}\nScore((?: \d+){{6}})\nMod((?: \S+){{6}})\nSave((?: \S+){{6}})$",
    re.IGNORECASE | re.MULTILINE,
)
_COLUMN_HEADS = re.compile(r"^(?:MOD SAVE\s)+", re.IGNORECASE | re.MULTILINE)


class Ability(NamedTuple):
    """An ability is one column of the table. Pathfinder 2 prints no score, and only 5e of 2024 prints a save."""

    name: str
    score: str
    modifier: str
    save: str = ""


Line = str | tuple[Ability, ...]


def lines_of(text: str) -> list[Line]:
    """Give a block's paragraphs, with its six abilities as one of them."""
    text = _COLUMN_HEADS.sub("", "".join(" ".join(line.split()) + "\n" for line in text.splitlines()))
    if found := _ROWS.search(text):
        table = list(map(Ability, ABILITIES, *map(str.split, found.groups())))
    elif found := _NAMES_THEN_SCORES.search(text):
        table = [Ability(name, *pair) for name, pair in zip(ABILITIES, _SCORE.findall(found[1]), strict=True)]
    elif found := next(filter(_has_six, _NAMED_RUN.finditer(text)), None):
        table = sorted(map(_ability, _NAMED.findall(found[1])), key=lambda each: ABILITIES.index(each.name))
    else:
        return list(_paragraphs(text))
    return [*_paragraphs(text[: found.start()]), tuple(table), *_paragraphs(text[found.end() :])]


def _has_six(run: re.Match[str]) -> bool:
    return {each.name for each in map(_ability, _NAMED.findall(run[1])) if each.score or each.modifier} == {*ABILITIES}


def _ability(printed: tuple[str, str, str, str]) -> Ability:
    name, score, bonus, save = printed
    worked_out = f"{modifier(int(score)):+}" if score.isdecimal() else ""
    return Ability(
        name.replace(" ", "").lower(), score, bonus.replace("--", "-") or worked_out, save.replace("--", "-")
    )


def _paragraphs(text: str) -> Iterator[str]:
    """Join the lines that a narrow column has broken."""
    paragraph = ""
    for line in filter(None, text.splitlines()):
        if paragraph and _goes_on(paragraph, line):
            paragraph += line if paragraph.endswith(("-", "(")) else f" {line}"
        else:
            yield from filter(None, [paragraph])
            paragraph = line
    yield from filter(None, [paragraph])


def _goes_on(before: str, line: str) -> bool:
    if HEADING.fullmatch(before) or HEADING.fullmatch(line) or SPELLS.match(line):
        return False
    if before.endswith("Improved") or (before.count("(") > before.count(")") and ")" in line):
        return True
    if LABEL.match(line):
        return False
    unfinished = before.endswith((",", " and", " or", " the", " a", " of")) or LABEL.fullmatch(before)
    cut_short = len(before) > 80 and before[-1].isalpha() and LEAD.match(before) and not LABEL.match(before)
    return bool(unfinished or cut_short) or line[0].islower() or line[0] == "("
