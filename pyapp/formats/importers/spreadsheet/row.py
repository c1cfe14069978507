"""Read one row of a roster as a creature."""

import re
from collections.abc import Iterable
from typing import Any

from attrs import define, evolve, field

from pyapp.engine.state.statblock import IMPROVED_INITIATIVE, Abilities, Doubt, Side, StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.compose import with_text
from pyapp.formats.importers.numbers import modifier, parse_count, parse_int, total
from pyapp.formats.importers.spreadsheet.header import Header
from pyapp.formats.importers.validation import ABILITIES, explain_blanks

_NUMBERS = ["hp", "max_hp", "temp_hp", "ac", "flat_footed_ac", "dodge", "initiative", "level", "bab", "attacks"]
_NUMBERS += ["caster_level", "concentration", "constitution_save", "legendary_actions"]
_SIDES: dict[Side, str] = {
    "party": "party|pcs?|players?|ally|allies|friend|friendly|hero|heroes",
    "foe": "foes?|enemy|enemies|hostile|monsters?",
    "neutral": "neutral",
}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", "?"}
_YES = {"yes", "y", "true", "1", "x", "[x]", "✓", "✔", "☑", "✅", "hidden", "hide", "secret"}
_NO = {"no", "n", "false", "0", "[ ]", "☐", "visible", "shown", "show", *(_NOTHING - {"?"})}
TOTALS = re.compile(r"(?i)(?:(?:sub|grand )?totals?|sum|average):?")
_USUAL_MODIFIERS = range(-5, 6)
_POSSIBLE_MODIFIERS = range(-5, 10)


def abilities_are_modifiers(rows: Iterable[dict[str, str]]) -> bool | None:
    """Judge a Dex of 3 by the other abilities, since spreadsheets drop plus signs. Return None if they do not tell."""
    cells = [row[short] for row in rows for short in ABILITIES if short in row]
    numbers = {cell: number for cell in cells if (number := _number(cell)) is not None}
    if any(number not in _POSSIBLE_MODIFIERS for number in numbers.values()):
        return False
    if any(map(_is_signed, numbers)):
        return True
    return None if all(number in _USUAL_MODIFIERS for number in numbers.values()) else False


def creature(header: Header, cells: list[str], modifiers: bool | None) -> StatBlock:
    name = _name(header, cells)
    row = _Row({key: cell for key, cell in header.values(cells).items() if cell.casefold() not in _NOTHING})
    row.place_hit_points()
    scores, bonuses = zip(*(row.ability(short, modifiers) for short in ABILITIES), strict=True)
    numbers: dict[str, Any] = {key: row.number(key) for key in _NUMBERS}
    block = StatBlock(
        name=name,
        count=row.count(header.may_number_rows),
        side=row.side() or ("party" if header.lists_party and "side" not in row.cells else None),
        hidden=row.hidden(header.values(cells).get("hidden", "")),
        scores=Abilities(*scores),
        modifiers=Abilities(*bonuses),
        improved_initiative=_has_improved_initiative(header, cells),
        note="\n".join(map(_unguarded, header.notes(cells))),
        fields=tuple((key, _unguarded(cell)) for key, cell in header.fields(cells)),
        **numbers,
    )
    if "initiative" not in row.cells and "perception" in row.cells:
        # Only Pathfinder 2 rolls Perception for initiative. Naming that game leaves the others to use Dexterity.
        block = evolve(block, game="pf2", initiative=row.number("perception", "initiative"), doubts=tuple(row.doubts))
        block = explain_blanks(block, "The sheet gives Perception, and no Dexterity or Init.", ["dexterity"])
        return with_text(block, "", header.others(cells))
    typed = dict(block.fields)
    if "initiative" not in header.columns.values() and "mod" not in typed:
        feat = IMPROVED_INITIATIVE if block.improved_initiative or "improved" in typed.get("feats", "").lower() else 0
        block = evolve(block, initiative=total(block.modifiers.dexterity, feat))
    return with_text(evolve(block, doubts=tuple(row.doubts)), "", header.others(cells))


def _name(header: Header, cells: list[str]) -> str:
    """Return the name. Refuse a row that is not a creature's, or that does not line up with the header."""
    name = header.values(cells).get("name", "")
    if any(cells[len(header.headings) :]):
        raise Unreadable("It has more cells than the header. Put a value that holds the separator in double quotes.")
    if len(cells) == 1 < len(header.headings):
        raise Unreadable(f"“{cells[0][:40]}” is not split into columns as the header is.")
    if (TOTALS.fullmatch(name) or TOTALS.fullmatch(cells[0])) and not header.gives_side(cells):
        raise Unreadable("It is a row of totals.")
    if not name:
        raise Unreadable("It has no name.")
    return _unguarded(name)


def _unguarded(cell: str) -> str:
    """Remove the apostrophe that tells a spreadsheet that what follows is no formula."""
    return re.sub(r"(?m)^'(?='*+[ \t]*+[-=+@])", "", cell)


def _has_improved_initiative(header: Header, cells: list[str]) -> bool:
    pairs = zip(header.headings, cells, strict=False)
    return any(heading.casefold() == "feats" and "improved initiative" in cell.casefold() for heading, cell in pairs)


@define
class _Row:
    cells: dict[str, str]
    doubts: list[Doubt] = field(factory=list)

    def number(self, key: str, doubted: str | None = None) -> int | None:
        cell = self.cells.get(key, "")
        number = _number(cell)
        if cell and number is None:
            self.doubts.append(Doubt(doubted or key, f"“{cell[:40]}” is not a whole number."))
        return number

    def place_hit_points(self) -> None:
        """Plain HP is the maximum, unless it reads `12/20` or another column is the maximum."""
        cell = self.cells.get("hit_points", "")
        if cell.count("/") == 1:
            self.cells |= zip(("hp", "max_hp"), cell.split("/"), strict=True)
        elif cell:
            self.cells.setdefault("hp" if "max_hp" in self.cells else "max_hp", cell)

    def ability(self, short: str, modifiers: bool | None) -> tuple[int | None, int | None]:
        """Return the ability's score and its modifier."""
        name = ABILITIES[short]
        if (score := self.number(f"{short}_score", name)) is not None:
            return score, modifier(score)
        number = self.number(short, name)
        if number is None:
            return None, self.number(f"{short}_mod", name)
        if modifiers or (_is_signed(self.cells[short]) and number in _POSSIBLE_MODIFIERS):
            return None, number
        if modifiers is None and f"{short}_mod" not in self.cells:
            advice = f"Write +{number}, or head the column “{short.title()} mod”, if it is a modifier."
            self.doubts.append(Doubt(name, f"{number} could be a score or a modifier. {advice}"))
            return None, None
        return number, modifier(number)

    def count(self, may_number_rows: bool) -> int | str:
        number = self.cells.get("number", "1")
        if "count" in self.cells or not may_number_rows:
            return parse_count(self.cells.get("count", number))
        if number != "1":
            self.doubts.append(Doubt("count", f"{number[:40]} was taken as the row's number. Head a count “Qty”."))
        return 1

    def hidden(self, cell: str) -> bool:
        answer = cell.casefold().rstrip(".")
        if answer not in _YES | _NO:
            self.doubts.append(
                Doubt("hidden", f"“{cell[:40]}” is not yes or no. Players see it unless you tick Hidden.")
            )
        return answer in _YES

    def side(self) -> Side | None:
        cell = self.cells.get("side", "")
        side = next((side for side, words in _SIDES.items() if re.fullmatch(words, cell.casefold().rstrip("."))), None)
        if cell and not side:
            self.doubts.append(Doubt("side", f"“{cell[:40]}” is not party, foe or neutral."))
        return side


def _is_signed(cell: str) -> bool:
    return not cell.lstrip("'")[:1].isdigit()


def _number(cell: str) -> int | None:
    """Read a number, which may have a note in brackets, a unit, or the apostrophe that keeps its sign."""
    return parse_int(re.sub(r"(?i)^'|\([^()]*+\)$|hp$", "", cell))
