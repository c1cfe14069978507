"""Read the d20pfsrd sheet of Pathfinder 1 monsters, in either form, by writing each row as the book does."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from pyapp.engine.state.statblock import IMPROVED_INITIATIVE, StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.compose import bracketed, joined, labelled
from pyapp.formats.importers.markup import plain_text
from pyapp.formats.importers.numbers import MINUS_SIGNS, NUMBER, find, modifier, parse_int, signed, total
from pyapp.formats.importers.spreadsheet.row import TOTALS
from pyapp.formats.importers.text import d20
from pyapp.formats.importers.validation import ABILITIES, explain_blanks, validated

FORMAT = "Pathfinder 1 monster sheet"

_ITS_OWN = {"name", "cr", "xp", "hd", "melee", "ranged", "fort", "ref", "will"}
_FORMATTED = re.compile(r"([+-]?\d{1,6})[.,]0{1,2}|\((\d{1,2})\)|(\d{1,2})-")
_LONGEST_CELL = 10_000
# A spreadsheet writes a CR of 1/3 as 0.33, or takes it for a date. The XP tells it all the same.
_FRACTIONS = {"50": "1/8", "65": "1/6", "100": "1/4", "135": "1/3", "200": "1/2"}
_SPELLS = {
    "spelllikeabilities": "Spell-Like Abilities",
    "spellsknown": "Spells Known",
    "spellsprepared": "Spells Prepared",
}
_LAST = ("Feats", "Skills", "Languages", "SQ", "Gear", "Environment", "Organization", "Treasure", "Source")


def recognises(headings: Sequence[str]) -> bool:
    return _ITS_OWN.issubset(map(_key, headings[:1000]))


def creature(headings: Sequence[str], cells: Sequence[str]) -> StatBlock:
    if any(cells[len(headings) :]):
        raise Unreadable("It has more cells than the header. Put a value that holds the separator in double quotes.")
    row = _Row((key, _plain(cell)) for key, cell in zip(map(_key, headings), cells, strict=False) if key != "fulltext")
    if not row["name"]:
        raise Unreadable("It has no name.")
    if TOTALS.fullmatch(row["name"]):
        raise Unreadable("It is a row of totals.")
    # A spreadsheet may show 15 as 15.0, and -1 as (1) or 1-.
    for key, cell in row.items():
        if key != "cr" and (number := _FORMATTED.fullmatch(cell)):
            row[key] = number[1] or f"-{number[2] or number[3]}"
    scores = row["abilityscores"] or row["abilitiyscores"] or _scores(row)
    has_feat = "improved initiative" in row["feats"].lower()
    worked_out = total(modifier(find(rf"\bDex ({NUMBER})", scores)) or 0, IMPROVED_INITIATIVE if has_feat else 0)
    armor = joined([row["ac"], labelled("touch", row["actouch"]), labelled("flat-footed", row["acflatfooted"])])
    parts = d20.Sections(
        hp=parse_int(row["hp"]),
        health=row["hd"].strip("()"),
        initiative=_bonus(row["init"]) or signed(worked_out),
        armor=joined([armor, row["acmods"]], " "),
        scores=scores,
        base_attack=_bonus(row["baseatk"]),
        routine=row["melee"] or row["ranged"],
        saves=joined(labelled(name, _bonus(row[name.lower()])) for name in ("Fort", "Ref", "Will")),
        feats=row["feats"],
    )
    block = d20.stat_block(row["name"], "pf1", _text(row, parts), parts)
    block = evolve(block, doubts=tuple(doubt for doubt in block.doubts if doubt.field != "bab"))
    return validated(explain_blanks(block, "The sheet does not give it.", ["bab"]))


class _Row(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return ""


def _text(row: Mapping[str, str], parts: d20.Sections) -> str:
    def line(*labels: str) -> str:
        return joined((labelled(label, row[_key(label)]) for label in labels), "; ")

    classes = [joined([row[key], row[f"{key}lvl"]], " ") for key in ("class", "class1", "class2")]
    subtypes = joined(row[f"subtype{number}"].strip("()") for number in ("", *"123456"))
    lines = [
        joined([row["name"], labelled("CR", _challenge(row))], " "),
        line("XP"),
        joined([row["race"], joined(classes, "/")], " ") if any(classes) else "",
        bracketed(joined([row["alignment"], row["size"], row["type"].lower()], " "), subtypes),
        joined([f"Init {parts.initiative}", line("Senses", "Aura")], "; "),
        "Defense",
        labelled("AC", parts.armor),
        joined([labelled("hp", bracketed(row["hp"], parts.health)), row["hpmods"]], "; "),
        joined([parts.saves, row["savemods"]], "; "),
        line("Defensive Abilities", "DR", "Immune", "Resist", "SR", "Weaknesses"),
        "Offense",
        *map(line, ("Speed", "Melee", "Ranged")),
        joined((labelled(label, _feet(row[label.lower()])) for label in ("Space", "Reach")), "; "),
        line("Special Attacks"),
        *(_spells(label, row[key]) for key, label in _SPELLS.items()),
        "Statistics",
        parts.scores,
        joined([labelled("Base Atk", parts.base_attack), labelled("CMB", _bonus(row["cmb"])), line("CMD")], "; "),
        *map(line, _LAST),
        row["specialabilities"] and "Special Abilities",
        re.sub(r"(?<=\.) (?=[A-Z][\w' -]{1,40} \((?:Ex|Su|Sp)\))", "\n", row["specialabilities"]),
    ]
    return joined(lines, "\n")


def _spells(label: str, cell: str) -> str:
    lists = re.sub(r" (?=(?:At [Ww]ill|Constant|\d/day|\d(?:st|nd|rd|th)?(?: \([^()]{1,20}\))?) ?[—-])", "\n", cell)
    return lists if label.lower() in cell[:60].lower() else labelled(label, lists)


def _scores(row: Mapping[str, str]) -> str:
    return joined(f"{short.title()} {row[short] if row[short].isdecimal() else '—'}" for short in ABILITIES)


def _challenge(row: Mapping[str, str]) -> str:
    return _FRACTIONS.get(row["xp"]) or re.sub(r"[.,]0++$", "", row["cr"])


def _bonus(cell: str) -> str:
    return signed(parse_int(cell)) or cell


def _feet(cell: str) -> str:
    return re.sub(r"^[\d.]++(?! ?ft|[-/])", r"\g<0> ft.", cell)


def _plain(cell: str) -> str:
    cell = cell[:_LONGEST_CELL]
    cell = plain_text(cell) if "<" in cell or "&" in cell else cell.translate(MINUS_SIGNS)
    return "" if cell.upper() == "NULL" else " ".join(cell.split())


@lru_cache(2000)
def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:200].casefold())
