"""This module plays a transcript back."""

from collections.abc import Iterator

from pyapp.formats.notation.transcript import Exchange, read_transcript
from pyapp.session import Session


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
