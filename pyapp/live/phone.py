"""A player's device believes only what the GM has signed, and is live only while the GM answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import StrEnum
from secrets import token_hex

from attrs import frozen

from pyapp.engine.commands import Refusal
from pyapp.engine.player_view.results import PlayerResult
from pyapp.engine.player_view.view import PlayerView
from pyapp.formats.data.unreadable import TooNew
from pyapp.formats.links.invitation import Invitation
from pyapp.formats.links.player import read_payload
from pyapp.library.storage import Storage, StorageError
from pyapp.live.connection import GM, RelayConnection
from pyapp.live.limits import ABANDONED, HEARTBEAT, TIMEOUT, within
from pyapp.live.messages import Act, FromNewerSegue, Message, PlayerMessage, Receipt, RoomState, Seat, device_id
from pyapp.live.outbox import Move, Outbox
from pyapp.live.platform import LivePlatform, Signer

COUNTER = "live counter"
NEWER = "The GM's Segue is newer than this page. Take the update when this page offers it, or reload."
RESULT_SECONDS = 60
"""A character's results stay in sight this long, however soon the GM goes on."""


class ConnectionStatus(StrEnum):
    JOINING = "Joining…"
    LIVE = "Live"
    NO_RELAY = "Stale: no connection"
    NO_GM = "Stale: waiting for the GM"
    NO_TABLE = "No table"
    OUTDATED = "Stale: update needed"
    ENDED = "Ended"


@frozen
class PhoneState:
    """A device shows this beside the player view."""

    status: ConnectionStatus
    device: str = ""
    seat: Seat | None = None
    taken: frozenset[str] = frozenset()
    listening: bool = True
    progress: str = ""
    results: tuple[PlayerResult, ...] = ()
    refusal: str = ""
    accepted: int = 0
    """The GM's page has accepted this many of the device's forms."""


def key_name(invitation: Invitation) -> str:
    return f"seat {invitation.topic}"


async def device_key(platform: LivePlatform, invitation: Invitation) -> Signer:
    """Find or make this device's key for one table. A reload keeps the seat, and no relay can link two tables."""
    signer = await platform.keyring.find(key_name(invitation))
    if signer is None:
        signer = await platform.keyring.make()
        await platform.keyring.keep(key_name(invitation), signer)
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
        self._platform, self._key_name = platform, key_name(invitation)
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
        self._ignored_since: float | None = None
        """The relay has been taking this device's messages since then, and the GM has answered none."""
        self._pending = self._refusal = ""
        self._result_came: float | None = None
        self._outbox = Outbox()
        self._leaving = self._outdated = False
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
        if self._outdated:
            return ConnectionStatus.OUTDATED
        ignored_for = 0 if self._ignored_since is None else now - self._ignored_since
        if ignored_for >= (ABANDONED if self.view else TIMEOUT):
            return ConnectionStatus.NO_TABLE
        if self.view is None and within(TIMEOUT, self._began, now):
            return ConnectionStatus.JOINING
        return ConnectionStatus.NO_GM if self._connection.up else ConnectionStatus.NO_RELAY

    def phone_state(self) -> PhoneState:
        seat, fresh = self._seat, within(RESULT_SECONDS, self._result_came, self._clock())
        return PhoneState(
            status=self.status,
            device=self._device,
            seat=seat,
            taken=frozenset(seat.character for seat in self._state.seats if seat.approved),
            listening=self._state.listening,
            progress=self._outbox.progress,
            results=seat.results if seat and fresh else (),
            refusal=self._refusal,
            accepted=self._outbox.forms_accepted,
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
            self._pending = ""
            self._refusal = NEWER if self._outdated else "No answer came. If nothing has changed, send it again."
            self._outbox.settle(accepted=False)

    def claim(self, character: str) -> None:
        self._refusal, self._leaving = "", not character
        self._write(claim=character)

    def note_typing(self, move: int, values: Mapping[str, str]) -> None:
        if self._seat:
            self._outbox.draft = Move(self._seat.moves[move], values)

    def act(self, move: int, values: Mapping[str, str]) -> None:
        if not (self._seat and self.status is ConnectionStatus.LIVE) or self._pending:
            return
        offer = self._seat.moves[move]
        if offer.primary and self._outbox.unsent:
            self._refusal = "Your turn has not ended. Send what you have typed, or empty the box."
            return
        self._refusal = ""
        self._outbox.send(Move(offer, values))
        self._pending = self._write(act=Act(self._seat.prompt, move, values))

    def _write(self, claim: str | None = None, act: Act | None = None) -> str:
        nonce = token_hex(16)
        self._written = self._unanswered[nonce] = self._clock()
        if self._connection.up and self._ignored_since is None:
            self._ignored_since = self._written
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
        self._confirmed = self._ignored_since = None
        self._write()
        self._changed()

    def receive(self, device: str, message: Message | FromNewerSegue) -> None:
        if isinstance(message, FromNewerSegue):
            self._outdated = True
            self._refusal = NEWER
        elif isinstance(message, RoomState) and message.revision > self._state.revision:
            self._take(message)
        elif isinstance(message, Receipt) and message.nonce in self._unanswered:
            self._take_receipt(message)
        self._changed()

    def _take_receipt(self, receipt: Receipt) -> None:
        self._confirmed = confirmed = self._unanswered.pop(receipt.nonce)
        self._ignored_since = None
        self._newest = max(self._newest, receipt.revision)
        self._refusal = receipt.refusal or self._refusal
        if receipt.nonce == self._pending:
            self._pending = ""
            self._outbox.settle(accepted=not receipt.refusal)
        # Answers come in order, so whatever was sent before this is lost.
        self._await_only(lambda sent: sent >= confirmed)

    def _take(self, state: RoomState) -> None:
        before = self._seat
        try:
            self.view = None if state.ended else read_payload(state.view)
        except Refusal as unreadable:
            self._outdated = isinstance(unreadable, TooNew)
            self._refusal = NEWER if self._outdated else str(unreadable)
            return
        self._state, self._outdated = state, False
        seat = self._seat
        self._outbox.keep_draft_for(seat)
        if seat and seat.results != (before.results if before else ()):
            self._result_came = self._clock()
        if state.ended:
            self._connection.close()
            self._platform.spawn(self._platform.keyring.forget(self._key_name))
        elif before and not seat and not self._leaving:
            self._refusal = f"You {'no longer play' if before.approved else 'were not given'} {before.character}."
        elif before != seat:
            self._refusal, self._outbox.accepted = "", None
        if self.status is not ConnectionStatus.LIVE:
            self._write()
