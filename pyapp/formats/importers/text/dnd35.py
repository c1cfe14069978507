"""Read the table of the 3.5 SRD and Monster Manual: a labelled row for each statistic, a column for each creature."""

import re

from attrs import evolve

from pyapp.engine.state.statblock import Doubt, StatBlock
from pyapp.formats.importers.numbers import NUMBER, find
from pyapp.formats.importers.text import d20
from pyapp.formats.importers.text.heading import SIZE, TYPE, Above, Heading

ANCHOR = r"^Hit Dice(?=:?\s(?>[\s\S]{0,400}?^Initiative:?\s)[\s\S]{0,400}?^(?:Armou?r Class|AC)\b)"

_MAX_COLUMNS = 12
_LABELS = (
    r"Hit Dice|Initiative|Speed|Armou?r Class|AC|Base Attack ?/\s?Grapple|Base Atk ?/ ?Grp|Base Attack|Full\sAttack"
    r"|Attacks?|Damage|(?:Space|Face) ?/ ?Reach|Special\sAttacks|Special\sQualities|Saves|Abilities|Skills|Feats"
    r"|Environment|Climate/Terrain|Organization|Challenge\sRating|Treasure|Alignment|Advancement|Level\sAdjustment"
)
_KIND = rf"{SIZE}(?:-size)? {TYPE}(?:\s?\([^()]{{0,80}}\))*+"
_HP = rf"\(\s?({NUMBER}) ?(?:hp|hit points)\)"

# A PDF parts its columns by nothing but spaces. These rows can still be cut, because each cell has a shape.
_CELLS = {
    "hit dice": rf"\d[^()]{{0,60}}\(\s?{NUMBER} ?hp\)",
    "initiative": r"[+-]\d{1,2}(?: \([^()]{0,60}\))?",
    "armor class": r"\d{1,2}(?: \([^()]{0,120}\))?,? touch \d{1,2}, flat-footed \d{1,2}",
    "base attack": r"[+-]\d{1,2}/(?:[+-]\d{1,2}|[-—])",
    "saves": r"Fort [+-]\d{1,2}, Ref [+-]\d{1,2}, Will [+-]\d{1,2}",
    "abilities": r"Str \S{1,3}, Dex \S{1,3}, Con \S{1,3}, Int \S{1,3}, Wis \S{1,3}, Cha \d{1,2}",
}


def heading(above: Above) -> Heading:
    """The name is the table's row of names, parted by tabs."""
    kinds = above.last_match(rf"^(?:Size(?:/| and )Type:?\s)?(?:{_KIND}\s?)++(?:\(.*+\n)?\Z", lines=2 * _MAX_COLUMNS)
    kinds = kinds or above.last_match(rf"^(?:{SIZE}\b|Size(?:/| and )Type)", lines=1)
    text = above.text
    end = kinds.start() if kinds else len(text)
    # Some pages copy with every cell on a line of its own.
    stacked = len(re.findall(rf"(?im)^{_KIND}$", text[end:]))
    names = above.name_at(end)
    for _ in range(stacked - 1):
        names = above.name_at(len(text) - names.length)
    row = "\t".join(text[len(text) - names.length : end].strip().split("\n")[: stacked or 1])
    return evolve(names, name=row) if names.name and "\t" in row else names


def read(title: Heading, text: str) -> list[StatBlock]:
    # Where labels end in colons, a wrapped line that begins with “Initiative” is no label.
    label_end = ":" if text[title.length :].lower().startswith("hit dice:") else r"\b"
    _, *parts = re.split(rf"(?im)^({_LABELS}){label_end}", text[title.length :])
    rows, notes = _rows(parts)
    columns = min(
        len(re.findall(_HP, " ".join(rows.get("hit dice", ("", ""))[1].split()), re.IGNORECASE)), _MAX_COLUMNS
    )
    names = _split(title.name, columns)
    if columns <= 1:
        name = re.sub(r"(?i), 1st-Level Warrior$", "", title.name)
        return [_creature(name, {key: " ".join(row.split()) for key, (_, row) in rows.items()}, text)]

    table = {key: _cells(key, row, columns) for key, (_, row) in rows.items()}
    kinds = re.findall(rf"(?i){_KIND}", text[: title.length].partition("\n")[2])[-columns:]
    blocks = []
    for column in range(columns):
        name = names[column] if names else f"{' '.join(title.name.split())} ({column + 1})"
        cells = {key: row[column] for key, row in table.items() if row}
        kind = [" ".join(kinds[column].split())] if len(kinds) == columns else []
        own_text = "\n".join([name, *kind, *(f"{rows[key][0]}: {cell}" for key, cell in cells.items()), notes])
        block = _creature(name, cells, own_text)
        doubts = [] if names else [Doubt("name", "The names of the columns run together.")]
        if (
            "feats" in rows
            and "feats" not in cells
            and "improved initiative" in " ".join(rows["feats"][1].lower().split())
        ):
            doubts.append(
                Doubt("improved_initiative", "One of the columns has this feat, but their feats run together.")
            )
        if "full attack" in rows and "full attack" not in cells:
            doubts.append(Doubt("attacks", "The attacks of the columns run together."))
            block = evolve(block, attacks=None)
        blocks.append(evolve(block, doubts=(*block.doubts, *doubts)))
    return blocks


def _rows(parts: list[str]) -> tuple[dict[str, tuple[str, str]], str]:
    """Return each row's label and content, by a key that ignores spelling, and the prose below the table."""
    rows: dict[str, tuple[str, str]] = {}
    for place, (label, content) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
        key = re.sub(r"^base at.*", "base attack", " ".join(label.lower().split()))
        key = {"ac": "armor class", "armour class": "armor class", "attacks": "attack"}.get(key, key)
        if key in rows:
            return rows, ":".join(parts[2 * place :])
        if key == "level adjustment":
            cells, _, prose = content.lstrip("\n").partition("\n")
            return rows | {key: (label, cells)}, prose + ":".join(parts[2 * place + 2 :])
        rows[key] = label, content
    return rows, ""


def _cells(key: str, row: str, columns: int) -> list[str]:
    """Cut a row into one cell for each column. Return none if it cannot be cut with certainty."""
    flat = " ".join(row.split())
    cuts = [
        row.strip().split("\t"),
        row.strip().split("\n") if row.startswith("\n") else [],
        re.findall(_CELLS[key], flat, re.IGNORECASE) if key in _CELLS else [],
    ]
    return next(([" ".join(cell.split()) for cell in cut] for cut in cuts if len(cut) == columns), [])


def _split(names: str, columns: int) -> list[str]:
    return next((cut for cut in (names.strip().split("\t"), names.split()) if len(cut) == columns), [])


def _creature(name: str, cells: dict[str, str], text: str) -> StatBlock:
    health = cells.get("hit dice", "")
    parts = d20.Sections(
        health=health,
        hp=find(_HP, health),
        initiative=cells.get("initiative", ""),
        armor=cells.get("armor class", ""),
        scores=cells.get("abilities", ""),
        base_attack=cells.get("base attack", ""),
        routine=cells.get("full attack") or cells.get("attack", ""),
        saves=cells.get("saves", ""),
        feats=cells.get("feats", ""),
    )
    return d20.stat_block(name, "3.5", text, parts)
