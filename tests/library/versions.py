"""Writes what a new format version is held to: `python -m tests.library.versions`.

That is its schema, the phrasebook of its links, and for each system a file, a link, a backup and how they play on.
`--force` writes over the current version, which is right only until it has been released.
"""

import argparse
import json
import sys
from enum import Enum
from random import Random
from typing import Annotated, TypeVar, get_args, get_origin

import attrs

from pyapp.catalogue import SYSTEMS
from pyapp.engine.state.history import History, Step
from pyapp.formats import links
from pyapp.formats.data.records import unstructure
from pyapp.formats.saves import Saved, snapshot
from pyapp.library import Library, parties
from pyapp.library.backups import Backup
from pyapp.library.journal import Base
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from tests.library import fights, phrases
from tests.transcripts import ROOT

FIXTURES = ROOT / "tests/fixtures"
CURRENT = FIXTURES / f"v{snapshot.VERSION}"


def schema():
    """Every saved name, with its type and the default that is left out. Names of classes are not saved."""
    roots = {name: snapshot.class_of(system) for name, system in SYSTEMS.items()}
    roots |= {"file": Saved, "storage": Base, "party": parties.Stored, "backup": Backup}
    return sorted(line for name, cls in roots.items() for line in _lines(name, cls, {}))


def _lines(path, cls, bound, default=""):
    cls = bound[cls] if isinstance(cls, TypeVar) else cls
    origin, args = get_origin(cls) or cls, get_args(cls)
    if origin is Annotated:
        yield from _lines(path, args[0], bound, default)
    elif attrs.has(origin):
        inner = dict(zip(getattr(origin, "__parameters__", ()), (bound.get(a, a) for a in args), strict=False))
        yield f"{path}: record{default}"
        for field in attrs.fields(origin):
            yield from _lines(f"{path}.{field.name}", field.type, inner, _default(field))
    elif type(None) in args:
        yield from _lines(f"{path}?", args[0], bound, default)
    elif args:
        keys = f" by {args[0].__name__}" if args[-1] is not ... and len(args) == 2 else ""
        yield f"{path}: {origin.__name__}{keys}{default}"
        yield from _lines(f"{path}[]", args[-1] if keys else args[0], bound)
    else:
        yield f"{path}: {'|'.join(cls) if isinstance(cls, type) and issubclass(cls, Enum) else cls.__name__}{default}"


def _default(field):
    if field.default is attrs.NOTHING:
        return ""
    value = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    return f" = {json.dumps(unstructure(value), default=sorted)}"


def tangled(system):
    """Of the moments that random play reaches from the example fight, the one with most kinds of state in use."""

    def keys(data):
        inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
        own = {key for key in data if not key.isdigit()} if isinstance(data, dict) else set()
        return own.union(*map(keys, inner))

    moments = []
    for seed in range(20):
        session = fights.seeded(fights.example(system), seed)
        moments += [session.history for _ in fights.at_random(session, Random(seed), 30)]
    session = Session(max(moments, key=lambda history: len(keys(snapshot.write(history.present.encounter)["fight"]))))
    return fights.play(session, "title Undone", "undo")


def playing_on(encounter):
    """A transcript that gives every roll, and asks only for what the rules settle, so that wording may change."""
    session = Session(History((Step(encounter),)))
    random = Random(1)
    session.run = _recording(session.run, said := [])
    session.run("dice " + " ".join(str(random.randint(1, 4)) for _ in range(400)))
    for _ in range(15):
        fights.advance(session)
        session.run("now")
        session.run("order")
    for creature in session.encounter.creatures:
        for fact in ("hp", "effects"):
            session.run(f'show "{creature}" {fact}')
    return "\n".join(said) + "\n"


def _recording(run, said):
    def record(line):
        answer = run(line)
        said.extend(filter(None, [f"> {line}", "refused" if answer.startswith("refused: ") else answer]))
        return answer

    return record


def write(path, text):
    path.write_text(text, "utf-8", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--force", action="store_true")
    if not parser.parse_args().force and CURRENT.exists():
        sys.exit(f"Version {snapshot.VERSION} is written already. Raise VERSION in pyapp/formats/saves/snapshot.py.")
    CURRENT.mkdir(parents=True, exist_ok=True)
    write(ROOT / f"pyapp/formats/links/phrasebooks/{snapshot.VERSION}.txt", phrases.phrasebook())
    write(CURRENT / "schema.txt", "\n".join(schema()) + "\n")
    library = Library(MemoryStorage(), "")
    for system in SYSTEMS:
        session = tangled(system)
        library.save(system, session)
        write(CURRENT / f"{system}.json", library.export(session))
        write(CURRENT / f"{system}.link", links.gm_fragment(session.encounter) + "\n")
        write(CURRENT / f"{system}.txt", playing_on(session.encounter))
    table = fights.played("add Wren side=party hp=30 dex=18", "counter Wren luck 3", "damage Wren 9").table()
    parties.save_party(library, table, "Heroes")
    write(CURRENT / "backup.json", library.backup())


if __name__ == "__main__":
    main()
