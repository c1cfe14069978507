"""The roster as CSV, under headings that the spreadsheet importer knows."""

import csv
import io

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.rules.roster import field_values
from pyapp.engine.state import Creature, History

_STATS = {
    "dex": "Dex score",
    "int_": "Int score",
    "level": "Level",
    "bab": "BAB",
    "attacks": "Attacks",
    "caster_level": "Caster level",
    "concentration": "Concentration",
    "con_save": "Con save",
    "dodge": "Dodge",
    "flat_ac": "Flat-footed AC",
}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def write(rules: Ruleset, history: History) -> str:
    table = Table(rules, history.present.encounter)
    rows = [_row(table, creature) for creature in table.everyone if not creature.event]
    if not rows:
        raise Refusal("Add a creature first.")
    sheet = io.StringIO()
    # Without the byte order mark, Excel misreads any name that is not ASCII.
    sheet.write("\ufeff")
    # Quoting every text keeps `a;=1` in one cell where the separator is a semicolon.
    writer = csv.DictWriter(sheet, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return sheet.getvalue()


def _row(table: Table, creature: Creature) -> dict[str, object]:
    stats = {param.name: value for param, value in field_values(table.rules, creature).items()}
    row: dict[str, object] = {
        "Name": _text(creature.name),
        "Side": creature.side,
        "Hidden": "yes" if creature.hidden else "no",
        "Current HP": creature.current_hp,
        "Max HP": creature.max_hp,
        "Temp HP": creature.temp,
        "AC": creature.ac,
    }
    if "mod" in stats:
        row["Init"] = table.rules.facts["bonus"](table, creature)
    row |= {heading: stats[key] for key, heading in _STATS.items() if key in stats}
    return row | {"Note": _text(creature.note)}


def _text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    line = " ".join(text.split())
    return f"'{line}" if line.startswith(_STARTS_A_FORMULA) else line
