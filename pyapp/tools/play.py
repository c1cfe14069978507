"""`segue play`: transcripts in the terminal."""

import sys
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, cast

from pyapp.engine.commands import Command, Refusal, Text
from pyapp.engine.rules import intake
from pyapp.engine.state import StatBlock
from pyapp.engine.text import Tone
from pyapp.formats import importers
from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.session import Session, own_verbs
from pyapp.session.playback import differences, play_back
from pyapp.tools import bestiary, manual
from pyapp.tools.errors import ToolError


def play(files: list[str], check: bool) -> int:
    """The exit status: 1 if an answer differs from the written one, and 2 if a file cannot be read."""
    # What it prints is a transcript, and those are UTF-8 whatever the locale.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    return max(_play_file(name, check) for name in files)


def _play_file(name: str, check: bool) -> int:
    try:
        text = (sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()).decode("utf-8-sig")
        return _check(name, text) if check else _print(text)
    except OSError as error:
        reason = error.strerror
    except UnicodeDecodeError:
        reason = "It is not UTF-8 text. Save it as UTF-8."
    except Refusal as refusal:
        reason = str(refusal)
    print(f"{name}: {reason}", file=sys.stderr)
    return 2


def _session() -> Session:
    session = Session()
    session.read_rulebook = manual.rulebook

    def import_file(session: Session, file: Annotated[str, Text(4096), "File"]) -> None:
        """Add the creatures in a file."""
        try:
            with Path(file).open("rb") as opened:
                content = opened.read(importers.MAX_BYTES + 1)
        except OSError as error:
            raise Refusal(f"{file}: {error.strerror}.") from None
        batch = importers.read(content, _look_up, fields=intake.columns(session.rules))
        drafts = [intake.draft(session.table(), block) for block in batch.blocks]
        session.do(Command("add_drafts", data=drafts), f"import {file}")
        # Only questions and refusals answer, so what the page's preview would point out goes beside the transcript.
        doubts = [f"{drafted.block.name}: {doubt}" for drafted in drafts for doubt in drafted.doubts]
        for remark in (
            *batch.problems,
            *doubts,
            *(sentence for sentence in session.history.present.log if sentence.tone is Tone.NOTICE),
        ):
            print(f"{file}: {remark}", file=sys.stderr)

    session.teach(own_verbs(**{"import": import_file}))
    return session


@cache
def _bestiary() -> Bestiary | None:
    try:
        return Bestiary.load(bestiary.packed())
    except ToolError as error:
        print(f"segue: {error}", file=sys.stderr)
        return None


def _look_up(name: str) -> StatBlock | None:
    monsters = _bestiary()
    return monsters.lookup(name) if monsters else None


def _print(text: str) -> int:
    for exchange, answer in play_back(text, _session()):
        print(f"> {exchange.command}", *answer, sep="\n")
    return 0


def _check(name: str, text: str) -> int:
    found = list(differences(text, _session()))
    for difference in found:
        print(f"{name}:{difference}")
    return 1 if found else 0
