"""What a command did, in sentences that carry their numbers and their rule."""

from enum import StrEnum

from attrs import frozen

REASONS_KEPT = 8


class Tone(StrEnum):
    PLAIN = "plain"
    TURN = "turn"
    """Time moved on: a round, a turn or a segment opened."""
    NOTICE = "notice"
    """The GM must not miss it: an effect ended, a save is due."""
    OVERRIDE = "override"


@frozen
class Event:
    text: str
    rule: str = ""
    tone: Tone = Tone.PLAIN

    def __str__(self) -> str:
        text = f"Override: {self.text}" if self.tone is Tone.OVERRIDE else self.text
        return f"{text} ({self.rule})" if self.rule else text


def because(why: tuple[str, ...], event: Event) -> tuple[str, ...]:
    """Add to the reasons for a mark's place. The first, its roll, is always kept."""
    return (*why[:1], *why[1:][2 - REASONS_KEPT :], str(event))
