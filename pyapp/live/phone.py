"""A player's device believes only what the GM has signed, and is live only while the GM answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import StrEnum
from secrets import token_hex

from attrs import frozen

from pyapp.engine.commands import Refusal
from pyapp.engine.player_view.view import PlayerView
from pyapp.formats.links.invitation import Invitation
from pyapp.formats.links.player import read_payload
from pyapp.library.storage import Storage, StorageError
from pyapp.live.connection import GM, RelayConnection
from pyapp.live.limits import HEARTBEAT, TIMEOUT, within
from pyapp.live.messages import Act, Message, PlayerMessage, Receipt, RoomState, Seat, device_id
from pyapp.live.platform import LivePlatform, Signer

KEY_NAME = "device"
COUNTER = "live counter"


class ConnectionStatus(StrEnum):
    JOINING = "Joining…"
    LIVE = "Live"
    NO_RELAY = "Stale: no connection"
    NO_GM = "Stale: waiting for the GM"
    ENDED = "Ended"


@frozen
class PhoneState:
    """A device shows this beside the player view."""

    status: ConnectionStatus
    device: str = ""
    seat: Seat | None = None
    taken: frozenset[str] = frozenset()
    listening: bool = True
    sending: bool = False
    acknowledged: bool = False
    refusal: str = ""
    accepted: int = 0
    """The GM's page has accepted this many of the device's moves."""


async def device_key(platform: LivePlatform) -> Signer:
    """Find or make this device's key. It is the same after a reload, and so the seat is too."""
    signer = await platform.keyring.find(KEY_NAME)
    if signer is None:
        signer = await platform.keyring.make()
        await platform.keyring.keep(KEY_NAME, signer)
    return signer


class Phone:
    """A phone is a player's end of a live table. It calls `changed` whenever its `phone_state` may have changed."""

    def __init__(
        self,
        platform: LivePlatform,
        invitation: Invitation,
        signer: Signer,
        storage: Storage,
        changed: Callable[[], None],
    ) -> None:
        self._clock, self._storage, self._changed = platform.clock, storage, changed
        self._connection = RelayConnection(platform, invitation, signer, self)
        self._device, self._counter = device_id(signer.public), 0
        self._state = RoomState(0, "")
        self.view: PlayerView | None = None
        self._unanswered: dict[str, float] = {}
        """This holds the time at which each unanswered nonce was sent."""
        self._written: float | None = None
        self._confirmed: float | None = None
        self._newest = 0
        """The GM is known to have reached this revision."""
        self._pending = self._refusal = ""
        self._accepted = 0
        self._acknowledged = self._leaving = False
        self._began = platform.clock()

    @property
    def _seat(self) -> Seat | None:
        return next((seat for seat in self._state.seats if seat.device == self._device), None)

    @property
    def status(self) -> ConnectionStatus:
        now = self._clock()
        if self._state.ended:
            return ConnectionStatus.ENDED
        if self._connection.up and within(TIMEOUT, self._confirmed, now) and self._state.revision >= self._newest:
            return ConnectionStatus.LIVE
        if self.view is None and within(TIMEOUT, self._began, now):
            return ConnectionStatus.JOINING
        return ConnectionStatus.NO_GM if self._connection.up else ConnectionStatus.NO_RELAY

    def phone_state(self) -> PhoneState:
        return PhoneState(
            status=self.status,
            device=self._device,
            seat=self._seat,
            taken=frozenset(seat.character for seat in self._state.seats if seat.approved),
            listening=self._state.listening,
            sending=bool(self._pending),
            acknowledged=self._acknowledged,
            refusal=self._refusal,
            accepted=self._accepted,
        )

    # Speaking

    def tick(self) -> None:
        """Send the heartbeat. The device leads, as a browser slows the timers of a GM's tab that is out of sight."""
        now = self._clock()
        self._connection.tick()
        self._await_only(lambda sent: within(TIMEOUT, sent, now))
        if not within(HEARTBEAT, self._written, now):
            self._write()
        self._changed()

    def _await_only(self, still_due: Callable[[float], bool]) -> None:
        self._unanswered = {nonce: sent for nonce, sent in self._unanswered.items() if still_due(sent)}
        if self._pending and self._pending not in self._unanswered:
            self._pending, self._refusal = "", "No answer came. If nothing has changed, send it again."

    def claim(self, character: str) -> None:
        self._refusal, self._leaving = "", not character
        self._write(claim=character)

    def act(self, move: int, values: Mapping[str, str]) -> None:
        if self._seat and self.status is ConnectionStatus.LIVE and not self._pending:
            self._refusal, self._acknowledged = "", False
            self._pending = self._write(act=Act(self._seat.prompt, move, values))

    def _write(self, claim: str | None = None, act: Act | None = None) -> str:
        nonce = token_hex(16)
        self._written = self._unanswered[nonce] = self._clock()
        self._connection.send(GM, PlayerMessage(self._count(), nonce, self._state.revision, claim, act))
        return nonce

    def _count(self) -> int:
        """Return the next counter. It follows the clock, to rise from tab to tab. Storage covers a clock set back."""
        self._counter = max(self._counter + 1, int(self._clock() * 1000))
        with suppress(StorageError, ValueError):
            self._counter = max(self._counter, int(self._storage.get(COUNTER) or 0) + 1)
            self._storage.set(COUNTER, str(self._counter))
        return self._counter

    # Hearing

    def connection_changed(self) -> None:
        self._confirmed = None
        self._write()
        self._changed()

    def receive(self, device: str, message: Message) -> None:
        if isinstance(message, RoomState) and message.revision > self._state.revision:
            self._take(message)
        elif isinstance(message, Receipt) and message.nonce in self._unanswered:
            self._confirmed = confirmed = self._unanswered.pop(message.nonce)
            self._newest = max(self._newest, message.revision)
            self._refusal = message.refusal or self._refusal
            if message.nonce == self._pending:
                self._pending, self._acknowledged = "", not message.refusal
                self._accepted += self._acknowledged
            # Answers come in order, so whatever was sent before this is lost.
            self._await_only(lambda sent: sent >= confirmed)
        self._changed()

    def _take(self, state: RoomState) -> None:
        before = self._seat
        try:
            self.view = None if state.ended else read_payload(state.view)
        except Refusal as unreadable:
            self._refusal = str(unreadable)
            return
        self._state = state
        seat = self._seat
        if state.ended:
            self._connection.close()
        elif before and not seat and not self._leaving:
            self._refusal = f"You {'no longer play' if before.approved else 'were not given'} {before.character}."
        elif before != seat:
            self._refusal, self._acknowledged = "", False
        if self.status is not ConnectionStatus.LIVE:
            self._write()
