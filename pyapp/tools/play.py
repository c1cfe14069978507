"""`segue play`: transcripts in the terminal."""

import sys
from pathlib import Path

from pyapp.app.playback import differences, play_back
from pyapp.app.session import Session
from pyapp.engine.refusals import Refusal


def play(files: list[str], check: bool) -> int:
    """The exit status: 1 if an answer differs from the written one, and 2 if a file cannot be read."""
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


def _print(text: str) -> int:
    for exchange, answer in play_back(text, Session()):
        print(f"> {exchange.command}", *answer, sep="\n")
    return 0


def _check(name: str, text: str) -> int:
    found = list(differences(text, Session()))
    for difference in found:
        print(f"{name}:{difference}")
    return 1 if found else 0
