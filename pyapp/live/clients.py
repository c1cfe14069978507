"""This module tracks the devices that have come to a live table, and the characters that they play."""

from collections.abc import Callable, Iterable, Iterator

from attrs import define, field, frozen

from pyapp.engine.commands import Refusal
from pyapp.live.limits import FROM_ONE_IN_A_SECOND, MOST_DEVICES, Rate
from pyapp.live.messages import Seat


@frozen
class Presence:
    """The GM sees here who is at the live table, and whether the relay can be reached."""

    up: bool
    listening: bool
    devices: tuple[Seat, ...]
    here: frozenset[str]
    """The devices with these ids have been heard from lately."""


@define
class Client:
    """A client is a device in the room. The fields that `__init__` takes outlast a reload of the GM's page."""

    device: str
    counter: int = 0
    character: str = ""
    approved: bool = False
    heard: float | None = field(default=None, init=False)
    rate: Rate = field(factory=lambda: Rate(FROM_ONE_IN_A_SECOND), init=False)

    def claim(self, character: str) -> None:
        if character != self.character:
            self.character, self.approved = character, False


class Clients:
    def __init__(self, known: Iterable[Client]) -> None:
        self._by_device = {client.device: client for client in known}

    def __iter__(self) -> Iterator[Client]:
        return iter(self._by_device.values())

    def admit(self, device: str, counter: int, now: float) -> Client | None:
        """Return the sender of a signed message, or None if the message is a replay or one too many."""
        client = self._by_device.get(device) or self._newcomer(device)
        # Replays go first, or anyone could use them to spend another's allowance.
        if client is None or counter <= client.counter:
            return None
        client.counter = counter
        if not client.rate.admits(now):
            return None
        client.heard = now
        return client

    def _newcomer(self, device: str) -> Client | None:
        """Add a client. Keys cost nothing, so a full room drops whoever has been silent longest, but no player."""
        if len(self._by_device) >= MOST_DEVICES:
            unseated = [client for client in self if not client.approved]
            if not unseated:
                return None
            del self._by_device[min(unseated, key=lambda client: client.heard or 0).device]
        return self._by_device.setdefault(device, Client(device))

    def approve(self, device: str, character: str) -> None:
        """Approve the claim that the GM saw, and no later one. Whoever else had or wanted the character loses it."""
        client = self._by_device.get(device)
        if client is None or client.character != character:
            raise Refusal(f"That device no longer asks to play {character}.")
        for other in self:
            if other is not client and other.character == character:
                other.claim("")
        client.approved = True

    def rename(self, name_now: Callable[[str], str]) -> None:
        """Let seats and claims follow their characters' names, but never onto a seat that another player has."""
        for client in self:
            name = name_now(client.character) if client.character else ""
            if not any(other.approved and other.character == name for other in self):
                client.character = name

    def unseat(self, device: str) -> None:
        if client := self._by_device.get(device):
            client.claim("")
