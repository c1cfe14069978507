"""This module draws a creature's stat block, with dice that roll on a tap."""

import re
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands import command
from pyapp.ui.views.controls import button, hint, intent, name, sending
from pyapp.ui.views.statblock_text import ACTIONS, HEADING, LABEL, LATER_LABEL, LEAD, SPELLS, Ability, Line, lines_of

_ROLLABLE = re.compile(
    r"(\b\d{1,3}d\d{1,3}(?: ?[-+−–] ?\d{1,4}\b(?!d))?"
    r"|(?<![\w.])[-+−–]\d{1,2}(?= to hit| melee| ranged|, reach|, range| \(\d{1,2}d\d| \[))"
)
_LISTED_SPELL = re.compile(r"(\w(?:[\w'’/ -]{0,60}\w)?)")
_BONUS = re.compile(r"((?<=[ (])[-+−–]\d{1,2}\b(?!d))")
_ALL_CHECKS = re.compile(
    r"Saving Throws|Saves|Skills|Fort(?:itude)?|Ref(?:lex)?|Will|Perception|Init|Initiative|CMB|Grp"
)
"""After one of these labels, every bonus is for a d20."""
_KIND = re.compile(
    r"(?:[LNC][GNE]? ?)?(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)|(?:Creature|Level) -?\d",
    re.IGNORECASE,
)
_ATTACK_BONUS = re.compile(
    r"(\b\d{1,3}d\d{1,3}(?:[-+−–]\d{1,4}\b(?!d))?"
    r"|(?<![\w(])[-+−–]\d{1,2}(?=[/\],]| [(\[]| each| melee| ranged| touch|$))"
)
"""In a line of attacks, this matches dice and attack bonuses, and not the +1 of a magic sword."""
_ATTACKS = re.compile(r"Melee|Ranged|Attack|Full Attack")
_IN_A_TURN = re.compile(f"Traits|{ACTIONS.pattern}", re.IGNORECASE)
"""In a creature's turn, its block starts at the first of these headings."""
_STEPS = re.compile(
    r"((?:Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack(?: Roll)?:|[A-Z][a-z]+ Saving Throw:"
    r"|\b(?:Hit or Miss|Hit|Miss|Failure or Success|Failure|Success|Trigger|Response):)"
)
"""A book sets these words of an action in italics."""
_ADJUSTED = {
    "elite": "Elite: its actions and saves get +2 when played. The numbers below, and their dice, are as printed.",
    "weak": "Weak: its actions and saves get −2 when played. The numbers below, and their dice, are as printed.",
}


@lru_cache(32)
def stat_block(
    whose: str,
    text: str,
    credit: str = "",
    *,
    in_its_turn: bool = False,
    caster: int = 0,
    spells: tuple[tuple[str, str], ...] = (),
    adjust: str = "",
) -> Markup:
    """Draw a block. `spells` pairs each spell of the creature whose id is `caster` with the action that casts it."""
    lines = lines_of(text)
    # The title has the name already, and Pathfinder prints the creature's level on the same line.
    if lines and (named := re.fullmatch(rf"{re.escape(whose)} ?((?:CR|Creature) \S+)?", str(lines[0]), re.IGNORECASE)):
        lines[:1] = filter(None, [named[1]])
    if in_its_turn and (first := next((i for i, line in enumerate(lines) if _IN_A_TURN.fullmatch(str(line))), 0)):
        lines = [*lines[first:], "Overview", *lines[:first]]
    title = h.summary[h.span(".unseen")["Stat block: "], name(whose)]
    block = h.div(".stat-block")[(_paragraph(line, caster, spells) for line in lines), credit and hint(credit)]
    adjusted = adjust in _ADJUSTED and h.p(".notices")[_ADJUSTED[adjust]]
    return Markup(h.details(".printed", open=True)[title, adjusted, block])


def _paragraph(line: Line, caster: int, spells: tuple[tuple[str, str], ...]) -> Node:
    if not isinstance(line, str):
        return _ability_table(line)
    if HEADING.fullmatch(line):
        return h.h3[line.capitalize() if line.isupper() else line]
    if lead := SPELLS.match(line):
        return h.p(".spells", dir="auto")[h.b[lead[0]], _spell_list(line[lead.end() :], caster, spells)]
    if (lead := LEAD.match(line)) and not _ATTACKS.fullmatch(lead[0]):
        return h.p(".entry-text", dir="auto")[h.b[_with_dice(lead[0], _ROLLABLE)], _prose(line[lead.end() :])]
    if (label := LABEL.match(line)) and not _STEPS.match(line):
        pieces = [label[0].removesuffix(":"), *LATER_LABEL.split(line[label.end() :])]
        return h.p(".statistic", dir="auto")[map(_statistic, pieces[::2], pieces[1::2])]
    return h.p(class_="kind" if len(line) < 100 and _KIND.match(line) else None, dir="auto")[_prose(line)]


def _spell_list(text: str, caster: int, spells: tuple[tuple[str, str], ...]) -> Node:
    """Draw a list of spells, in which each that the creature can cast opens on a tap."""
    actions = {spell.lower(): action for spell, action in reversed(spells)}
    pieces = ((piece, actions.get(piece.lower())) for piece in _LISTED_SPELL.split(text))
    return [
        button(piece, intent("aim", who=[caster], action=action), "die") if action else _prose(piece)
        for piece, action in pieces
    ]


def _statistic(label: str, value: str) -> Node:
    rollable = _BONUS if _ALL_CHECKS.fullmatch(label) else _ATTACK_BONUS if _ATTACKS.fullmatch(label) else _ROLLABLE
    return [h.b[label], _with_dice(value, rollable)]


def _ability_table(abilities: tuple[Ability, ...]) -> Node:
    saves = any(each.save for each in abilities)
    return h.table(".abilities")[
        h.tbody[
            h.tr[(h.th(scope="col")[each.name.capitalize()] for each in abilities)],
            h.tr[
                (h.td[each.score and h.span[each.score], each.modifier and _die(each.modifier)] for each in abilities)
            ],
            saves and h.tr[(h.td[each.save and [h.small["save"], _die(each.save)]] for each in abilities)],
        ]
    ]


def _prose(text: str) -> Node:
    pieces = enumerate(_STEPS.split(text))
    return [h.i[piece] if index % 2 else _with_dice(piece, _ROLLABLE) for index, piece in pieces]


def _with_dice(line: str, rollable: re.Pattern[str]) -> Node:
    # Splitting on one group puts what it matched at the odd places.
    return [_die(piece) if index % 2 else piece for index, piece in enumerate(rollable.split(line))]


def _die(printed: str) -> Node:
    dice = printed if "d" in printed else f"d20{printed}" if printed != "0" else "d20"
    return button(printed, sending(command("roll", dice=dice)), "die", title=f"Roll {dice}")
