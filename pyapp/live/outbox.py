"""A phone's outbox knows what a player has typed, what is on its way, and what the GM's page has accepted."""

from collections.abc import Mapping

from attrs import frozen

from pyapp.engine.text import listed
from pyapp.live.messages import PlayerOffer, Seat


@frozen
class Move:
    """A move is an offer, with what the player has put into its fields."""

    offer: PlayerOffer
    values: Mapping[str, str]

    @property
    def filled(self) -> list[str]:
        return [f"{each.label} {text}" for each in self.offer.blanks if (text := self.values.get(each.key, "").strip())]

    @property
    def changed(self) -> list[str]:
        """Give the labels of the fields that hold something other than what the GM has."""
        return [
            each.label for each in self.offer.blanks if self.values.get(each.key, "").strip() not in ("", each.value)
        ]


class Outbox:
    def __init__(self) -> None:
        self.draft: Move | None = None
        self.on_its_way: Move | None = None
        self.accepted: Move | None = None
        self.forms_accepted = 0

    def send(self, move: Move) -> None:
        self.on_its_way, self.accepted = move, None

    def settle(self, *, accepted: bool) -> None:
        move, self.on_its_way = self.on_its_way, None
        self.accepted = move if accepted else None
        if self.accepted and self.accepted.offer.blanks:
            self.draft = None
            self.forms_accepted += 1

    def keep_draft_for(self, seat: Seat | None) -> None:
        """Forget the draft if its form is no longer on the screen."""
        if self.draft and not (seat and any(offer.boxes == self.draft.offer.boxes for offer in seat.moves)):
            self.draft = None

    @property
    def unsent(self) -> str:
        """Say which boxes in sight the GM does not have. A folded form may have been closed again."""
        changed = self.draft.changed if self.draft and not self.draft.offer.folded else []
        return f"Not sent yet: {listed(changed)}." if changed else ""

    @property
    def progress(self) -> str:
        """Say how far the last move has come, and claim no more than it held."""
        if self.on_its_way:
            return "Sending…"
        if self.unsent or self.accepted is None:
            return self.unsent
        if self.accepted.offer.blanks:
            return f"The GM has it. Sent: {', '.join(self.accepted.filled)}."
        return f"The GM has your choice: {self.accepted.offer.label}."
