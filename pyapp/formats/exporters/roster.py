"""The roster as CSV, under headings that the spreadsheet importer knows."""

import csv
import io

from attrs import asdict

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import AnyTable, Table
from pyapp.engine.state.encounter import AnyCreature
from pyapp.engine.state.history import History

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


def write(system: AnySystem, history: History) -> str:
    table = Table(system, history.present.encounter)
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


def _row(table: AnyTable, creature: AnyCreature) -> dict[str, object]:
    system = table.system
    stats = {key: value for key, value in asdict(creature.stats).items() if key.rstrip("_") not in system.unused_fields}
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
        row["Init"] = system.facts["bonus"](table, creature)
    return (
        row | {heading: stats[key] for key, heading in _STATS.items() if key in stats} | {"Note": _text(creature.note)}
    )


def _text(text: str) -> str:
    """A spreadsheet takes what follows an apostrophe as text."""
    line = " ".join(text.split())
    return f"'{line}" if line.startswith(_STARTS_A_FORMULA) else line
