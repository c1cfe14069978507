"""One party's line to the relay. It keeps messages in order, drops floods, and notices when the relay falls silent."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex
from typing import Protocol

from pyapp.formats.links.invitation import Invitation
from pyapp.live.chores import Chores
from pyapp.live.envelope import Envelopes
from pyapp.live.gear import Gear, Signer, Socket
from pyapp.live.limits import FROM_ALL_IN_A_SECOND, HEARTBEAT, LARGEST_LETTER, LARGEST_STATE, PATIENCE, Rate, within
from pyapp.live.messages import Message, device_id

EVERYONE, GM = "state", "gm"
"""Addresses. That of a device is its id."""


class Party(Protocol):
    def line_changed(self) -> None: ...

    def receive(self, device: str, message: Message) -> None:
        """It was signed with this device's key."""


class Line:
    def __init__(self, gear: Gear, invitation: Invitation, signer: Signer, party: Party) -> None:
        self._gear, self._invitation, self._party = gear, invitation, party
        gm = bytes.fromhex(invitation.gm)
        is_gm = signer.public == gm
        self._inboxes = [GM] if is_gm else [EVERYONE, device_id(signer.public)]
        self._largest = LARGEST_LETTER if is_gm else LARGEST_STATE
        self._envelopes = Envelopes(gear.crypto, bytes.fromhex(invitation.key), signer, None if is_gm else gm)
        self._echo = self._topic(token_hex(16))
        self._rate, self._sending, self._opening = Rate(FROM_ALL_IN_A_SECOND), Chores(gear), Chores(gear)
        self._socket: Socket | None = None
        self._probed: float | None = None
        self._echoed = True
        self.up = self._closed = False

    def _topic(self, address: str) -> str:
        return f"segue/{self._invitation.topic}/{address}"

    def tick(self) -> None:
        """About once a second. The first one dials."""
        now = self._gear.clock()
        if self._socket is None:
            self._sending.add(self._dial)
        elif self.up and self._echoed and not within(HEARTBEAT, self._probed, now):
            self._probed, self._echoed = now, False
            self._socket.publish(self._echo, b"?", False)
        elif self.up and not self._echoed and not within(PATIENCE, self._probed, now):
            # A socket can look open long after a phone has slept, or a relay has hung.
            self.connected(False)
            self._socket.redial()

    async def _dial(self) -> None:
        if self._socket is None and not self._closed:
            topics = [self._echo, *map(self._topic, self._inboxes)]
            self._socket = await self._gear.dial(self._invitation.relay, topics, self)

    def send(self, address: str, message: Message, *, retain: bool = False) -> None:
        """Nothing is kept for later: whoever misses a message asks again."""

        async def seal_and_publish() -> None:
            if self._socket:
                topic = self._topic(address)
                self._socket.publish(topic, await self._envelopes.seal(topic, message), retain)

        if self.up:
            self._sending.add(seal_and_publish)

    def close(self, *, clear: bool = False) -> None:
        """After whatever is being sent. With `clear`, the relay is told to forget the state."""

        async def hang_up() -> None:
            if self._socket:
                self._socket.close(self._topic(EVERYONE) if clear else "")

        self.up, self._closed = False, True
        self._sending.add(hang_up)

    # What the socket tells

    def connected(self, up: bool) -> None:
        if up != self.up and not self._closed:
            self.up, self._echoed = up, True
            self._party.line_changed()

    def heard(self, topic: str, size: int, read: Callable[[], bytes]) -> None:
        keeping_up = len(self._opening) < FROM_ALL_IN_A_SECOND
        if topic == self._echo:
            self._echoed = True
        elif size <= self._largest and keeping_up and self._rate.admits(self._gear.clock()):
            self._opening.add(partial(self._open, topic, read()))

    async def _open(self, topic: str, data: bytes) -> None:
        opened = await self._envelopes.open(topic, data, self._largest)
        if opened and not self._closed:
            sender, message = opened
            self._party.receive(device_id(sender), message)
