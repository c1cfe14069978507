"""Read the monsters, spells and conditions of SRD 5.1 from a SQLite database."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile

from attrs import evolve

from pyapp.engine.state import StatBlock
from pyapp.engine.state.spells import Spell
from pyapp.formats.importers import srd_json
from pyapp.formats.importers.node import Node
from pyapp.tools.srd.wheels import DATABASE

_FILE = "dnd5e_db/_data/dnd5e-2014-en-v5.10.0.sqlite3"
# The database leaves this sentence out. It holds for every legendary monster of SRD 5.1.
_LEGENDARY = "It can take 3 legendary actions a round, each at the end of another creature's turn."


def _rows(query: str) -> list[Any]:
    with ZipFile(DATABASE.path()) as archive, closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(archive.read(_FILE))
        return [value for (value,) in database.execute(query)]


def attribution() -> str:
    return str(_rows("SELECT value FROM metadata WHERE key = 'attribution'")[0])


def records(table: str) -> list[dict[str, Any]]:
    return list(map(json.loads, _rows(f"SELECT data FROM {table}")))


def monsters() -> Iterator[StatBlock]:
    for record in records("monsters"):
        yield evolve(srd_json.read(Node(record | {"legendary_desc": _LEGENDARY})), bestiary_key=record["index"])


def spells() -> Iterator[Spell]:
    for record in records("spells"):
        higher = [f"At Higher Levels. {' '.join(record['higher_level'])}"] if record.get("higher_level") else []
        material = f" ({record['material'].rstrip('.')})" if "material" in record else ""
        duration = record["duration"]
        yield Spell(
            name=record["name"],
            level=record["level"],
            kind=record["school"]["name"],
            casting_time=record["casting_time"] + (" or ritual" if record["ritual"] else ""),
            range=record["range"],
            components=", ".join(record["components"]) + material,
            duration=f"Concentration, {duration.lower()}" if record["concentration"] else duration,
            concentration=record["concentration"],
            text=_plain([*record["desc"], *higher]),
        )


def conditions() -> dict[str, str]:
    return {record["index"]: _plain(record["desc"]) for record in records("conditions")}


def _plain(paragraphs: list[str]) -> str:
    """Take out the Markdown: emphasis, headings, bullets and the rules of tables."""
    lines = (re.sub(r"\*+|^#+ |^- |^[|: -]+$", "", paragraph).strip("| ") for paragraph in paragraphs)
    # Moonbeam has the letter l in its “1d10”.
    return "\n".join(filter(None, lines)).replace("1dl0", "1d10")
