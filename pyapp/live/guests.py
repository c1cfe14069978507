"""The devices that have come to a live table, and the characters that they play."""

from collections.abc import Iterable, Iterator

from attrs import Factory, define, frozen

from pyapp.engine.commands.refusals import Refusal
from pyapp.live.limits import FROM_ONE_IN_A_SECOND, MOST_DEVICES, Rate


@frozen
class Remembered:
    """What outlasts a reload of the GM's page."""

    device: str
    counter: int = 0
    character: str = ""
    approved: bool = False


@define
class Guest:
    device: str
    counter: int = 0
    character: str = ""
    approved: bool = False
    heard: float | None = None
    rate: Rate = Factory(lambda: Rate(FROM_ONE_IN_A_SECOND))

    def claim(self, character: str) -> None:
        if character != self.character:
            self.character, self.approved = character, False


class Guests:
    def __init__(self, known: Iterable[Remembered] = ()) -> None:
        self._by_device = {
            each.device: Guest(each.device, each.counter, each.character, each.approved) for each in known
        }

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._by_device.values())

    def remembered(self) -> tuple[Remembered, ...]:
        return tuple(Remembered(each.device, each.counter, each.character, each.approved) for each in self)

    def admit(self, device: str, counter: int, now: float) -> Guest | None:
        """The sender of a signed letter, unless it is a replay or one too many."""
        guest = self._by_device.get(device) or self._newcomer(device)
        # Replays go first, or anyone could use them to spend another's allowance.
        if guest is None or counter <= guest.counter:
            return None
        guest.counter = counter
        if not guest.rate.admits(now):
            return None
        guest.heard = now
        return guest

    def _newcomer(self, device: str) -> Guest | None:
        """Keys cost nothing to make, so a full table drops whoever has been silent longest, but never a player."""
        if len(self._by_device) >= MOST_DEVICES:
            unseated = [guest for guest in self if not guest.approved]
            if not unseated:
                return None
            del self._by_device[min(unseated, key=lambda guest: guest.heard or 0).device]
        return self._by_device.setdefault(device, Guest(device))

    def approve(self, device: str, character: str) -> None:
        """The claim that the GM saw, and no later one. Whoever else had or wanted the character loses it."""
        guest = self._by_device.get(device)
        if guest is None or guest.character != character:
            raise Refusal(f"That device no longer asks to play {character}.")
        for other in self:
            if other is not guest and other.character == character:
                other.claim("")
        guest.approved = True

    def unseat(self, device: str) -> None:
        if guest := self._by_device.get(device):
            guest.claim("")
