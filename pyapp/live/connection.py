"""A relay connection keeps messages in order, drops floods, and notices when the relay falls silent."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from secrets import token_hex
from traceback import print_exc
from typing import Protocol

from pyapp.formats.links.invitation import Invitation
from pyapp.live import limits
from pyapp.live.envelope import Envelopes
from pyapp.live.messages import FromNewerSegue, Message, device_id
from pyapp.live.platform import LivePlatform, Signer, Socket

EVERYONE, GM = "state", "gm"
"""Messages go to these two addresses, or to the id of a device."""


class SerialQueue:
    """A serial queue does asynchronous jobs, such as cryptography, strictly in the order in which they were added."""

    def __init__(self, platform: LivePlatform) -> None:
        self._spawn = platform.spawn
        self._waiting = deque[Callable[[], Awaitable[None]]]()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, job: Callable[[], Awaitable[None]]) -> None:
        self._waiting.append(job)
        if len(self._waiting) == 1:
            self._spawn(self._work())

    async def _work(self) -> None:
        while self._waiting:
            try:
                await self._waiting[0]()
            except Exception:
                # A fault of Segue's own, over one message, must not silence the table.
                print_exc()
            self._waiting.popleft()


class MessageHandler(Protocol):
    def connection_changed(self) -> None: ...

    def receive(self, device: str, message: Message | FromNewerSegue) -> None:
        """Take a message that was signed with this device's key."""


class RelayConnection:
    def __init__(self, platform: LivePlatform, invitation: Invitation, signer: Signer, handler: MessageHandler) -> None:
        self._platform, self._invitation, self._handler = platform, invitation, handler
        gm = bytes.fromhex(invitation.gm)
        is_gm = signer.public == gm
        self._inboxes = [GM] if is_gm else [EVERYONE, device_id(signer.public)]
        self._leaves_behind = self._topic(EVERYONE) if is_gm else ""
        self._largest = limits.LARGEST_PLAYER_MESSAGE if is_gm else limits.LARGEST_STATE
        self._envelopes = Envelopes(platform.crypto, bytes.fromhex(invitation.key), signer, None if is_gm else gm)
        self._echo = self._topic(token_hex(16))
        self._rate = limits.Rate(limits.FROM_ALL_IN_A_SECOND)
        self._sending, self._opening = SerialQueue(platform), SerialQueue(platform)
        self._socket: Socket | None = None
        self._probed: float | None = None
        self._echoed = True
        self.up = self._closed = False

    def _topic(self, address: str) -> str:
        return f"segue/{self._invitation.topic}/{address}"

    def tick(self) -> None:
        """Check that the relay still answers. Call it about once a second. The first call dials."""
        now = self._platform.clock()
        if self._socket is None:
            self._sending.add(self._dial)
        elif self.up and self._echoed and not limits.within(limits.HEARTBEAT, self._probed, now):
            self._probed, self._echoed = now, False
            self._socket.publish(self._echo, b"?", False)
        elif self.up and not self._echoed and not limits.within(limits.TIMEOUT, self._probed, now):
            # A socket can look open long after a phone has slept, or a relay has hung.
            self.connected(False)
            self._socket.redial()

    async def _dial(self) -> None:
        if self._socket is None and not self._closed:
            topics = [self._echo, *map(self._topic, self._inboxes)]
            self._socket = await self._platform.dial(self._invitation.relay, topics, self._leaves_behind, self)

    def send(self, address: str, message: Message, *, retain: bool = False) -> None:
        """Send a message if the relay can be reached. Nothing is kept for later: whoever misses one asks again."""

        async def seal_and_publish() -> None:
            if self._socket:
                topic = self._topic(address)
                self._socket.publish(topic, await self._envelopes.seal(topic, message), retain)

        if self.up:
            self._sending.add(seal_and_publish)

    def close(self, *, clear: bool = False) -> None:
        """Hang up once everything is sent. With `clear`, the relay is told to forget the state."""

        async def hang_up() -> None:
            if self._socket:
                self._socket.close(self._topic(EVERYONE) if clear else "")

        self.up, self._closed = False, True
        self._sending.add(hang_up)

    # What the socket tells

    def connected(self, up: bool) -> None:
        if up != self.up and not self._closed:
            self.up, self._echoed = up, True
            self._handler.connection_changed()

    def heard(self, topic: str, size: int, read: Callable[[], bytes]) -> None:
        keeping_up = len(self._opening) < limits.FROM_ALL_IN_A_SECOND
        if topic == self._echo:
            self._echoed = True
        elif size <= self._largest and keeping_up and self._rate.admits(self._platform.clock()):
            self._opening.add(partial(self._open, topic, read()))

    async def _open(self, topic: str, data: bytes) -> None:
        opened = await self._envelopes.open(topic, data, self._largest)
        if opened and not self._closed:
            sender, message = opened
            self._handler.receive(device_id(sender), message)
