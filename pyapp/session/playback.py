"""This module reads and plays back transcripts: commands that start with `>`, each followed by its answer."""

import re
from collections.abc import Iterator
from io import StringIO

from attrs import frozen

from pyapp.engine.commands import ParseError, quoted
from pyapp.session import Session

_SHORT_REFUSAL = re.compile(r"refused( \([A-Z]\d+\))?")


@frozen
class Exchange:
    number: int
    """This is the number of the command's line."""
    command: str
    answer: tuple[str, ...] = ()

    def agrees_with(self, answer: tuple[str, ...]) -> bool:
        """Compare with the real answer. `refused (C10)` matches a refusal that cites C10, and `refused` any."""
        if short := _SHORT_REFUSAL.fullmatch("\n".join(self.answer)):
            return len(answer) == 1 and answer[0].startswith("refused: ") and answer[0].endswith(short[1] or "")
        return answer == self.answer


def read_transcript(text: str) -> list[Exchange]:
    found: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(map(str.strip, StringIO(text, newline=None)), start=1):
        if line.startswith(">"):
            found.append((number, line[1:].strip(), []))
        elif line and not line.startswith("#"):
            if not found:
                raise ParseError(f"Line {number}, {quoted(line)}, comes before any command. A command starts with “>”.")
            found[-1][2].append(line)
    return [Exchange(number, command, tuple(answer)) for number, command, answer in found]


def play_back(text: str, session: Session) -> Iterator[tuple[Exchange, tuple[str, ...]]]:
    """Yield each written exchange with the real answer."""
    for exchange in read_transcript(text):
        answer = session.run(exchange.command)
        yield exchange, tuple(answer.split("\n")) if answer else ()


def differences(text: str, session: Session) -> Iterator[str]:
    for exchange, answer in play_back(text, session):
        if not exchange.agrees_with(answer):
            written, real = (" / ".join(lines) or "(no answer)" for lines in (exchange.answer, answer))
            yield f"{exchange.number}: > {exchange.command}\n  expected: {written}\n  got:      {real}"
