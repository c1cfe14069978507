"""Read the lines that 3.5 and Pathfinder 1 write alike."""

import re

from attrs import frozen

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.importers.numbers import NUMBER, SIGNED, find, parse_int
from pyapp.formats.importers.validation import abilities, explain_blanks

ABILITY_LINE = r"\bStr:?\s?(?:\d|[-—Ø])(?:.{0,25}?\b(?:Dex|Con|Int|Wis|Cha)){5}:?\s?(?:\d++|[-—Ø])"

_ASIDE = re.compile(r"\([^()]*+\)")
_STRIKE = re.compile(
    r"(?:(\d{1,2}) )?(?:.{1,80}?(?<![+-])(?<!^\d ))??((?:[+-]\d{1,2}/){0,9}[+-]\d{1,2})(?![\dd/])[^+-]*"
)


@frozen(kw_only=True)
class Sections:
    """Each section is the piece of a block that holds one value, without its label."""

    hp: int | None
    health: str
    initiative: str
    armor: str
    scores: str
    base_attack: str
    routine: str
    saves: str
    feats: str


def stat_block(name: str, game: Game, text: str, parts: Sections) -> StatBlock:
    ac = find(rf"\A\s*+({SIGNED})", parts.armor)
    caster_level, concentration = _casting(" ".join(text.split()))
    block = StatBlock(
        name=name,
        game=game,
        scores=abilities(lambda short: find(rf"\b{short}:?\s?({NUMBER})", parts.scores)),
        level=_hit_dice(parts.health),
        bab=find(rf"\A\s*+({SIGNED})", parts.base_attack),
        attacks=_attacks(parts.routine),
        caster_level=caster_level,
        concentration=concentration,
        constitution_save=find(rf"\bFort(?:itude)?:?\s?({SIGNED})", parts.saves),
        max_hp=parts.hp,
        ac=ac,
        flat_footed_ac=find(rf"flat[- ]{{0,2}}footed:?\s?({SIGNED})", parts.armor),
        touch_ac=find(rf"\btouch:?\s?({SIGNED})", parts.armor),
        dodge=None if ac is None else _dodge(parts.armor),
        initiative=find(rf"\A\s*+({SIGNED})", parts.initiative),
        improved_initiative="improved initiative" in f"{parts.feats} {parts.initiative}".lower(),
        text=text,
    )
    unread = ["bab", "flat_footed_ac", "level"]
    unread += [] if block.scores.charisma else ["dexterity", "intelligence"]
    unread += ["attacks"] if parts.routine.strip("-— ") else []
    return explain_blanks(block, "It could not be read from the stat block.", unread)


def _dodge(armor: str) -> int:
    return find(r"([+-]\d{1,2}) dodge", armor) or find(r"[(,] ?dodge ([+-]\d{1,2})", armor) or 0


def _hit_dice(health: str) -> int | None:
    dice = re.findall(r"(?i)(?<![\d/⁄])(\d{1,3})(?:[/⁄]\d)? ?d\d", health)
    return find(r"\b(\d{1,3}) HD", health) or sum(map(int, dice)) or None


def _attacks(routine: str) -> int | None:
    """Count the attacks of the first full attack offered: `2 claws +9 and sword +7/+2; or…` is four."""
    first = re.split(r"(?i);|\bor\b", _ASIDE.sub("", _ASIDE.sub("", routine[:1000])))[0]
    count = 0
    for part in re.split(r"(?i),|\band\b|\bplus\b", first):
        strike = _STRIKE.fullmatch(part.strip())
        # A bonus that comes first is an enhancement, as in `+1 flaming, keen sword +9`, unless it says otherwise.
        if strike and (strike.start(2) or re.search(r"(?i)melee|ranged", part)):
            weapons, swings = int(strike[1] or 1), strike[2].count("/") + 1
            if weapons > 1 and swings > 1:
                return None  # Books use `2 swords +8/+3` both for two attacks and for four.
            count += weapons * swings
    return count or (1 if "swarm" in first.lower() else None)


def _casting(prose: str) -> tuple[int | None, int | None]:
    """Return the caster level and Concentration. Those of its spells come before those of its spell-like abilities."""
    level = r"(?:CL|caster level):? (\d{1,2})(?!\d)"
    spells = re.search(rf"(?i)\b(?:spells|extracts) (?:known|prepared)[^.]{{0,60}}?{level}.{{0,40}}", prose)
    concentration = r"\bconcentration:? ([+-]\d{1,3})"
    if spells:
        return parse_int(spells[1]), find(concentration, spells[0] if "concentration" in spells[0].lower() else prose)
    innate = re.search(r"(?i)\bspell-like abilities", prose)
    return find(rf"\b{level}", prose[innate.end() :]) if innate else None, find(concentration, prose)
