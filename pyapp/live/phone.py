"""A player's end of a live table. It believes only what the GM has signed, and is live only while the GM answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from secrets import token_hex

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.player_view.view import PlayerView
from pyapp.formats.links.invitation import Invitation
from pyapp.formats.links.player import read_payload
from pyapp.library.storage import Storage, StorageError
from pyapp.live.gear import Gear, Signer
from pyapp.live.limits import HEARTBEAT, PATIENCE, within
from pyapp.live.line import GM, Line
from pyapp.live.messages import Act, Letter, Message, Receipt, Seat, State, device_id
from pyapp.ui.views.seat import Link, Outlook

KEY_NAME = "device"
COUNTER = "live counter"


async def device_key(gear: Gear) -> Signer:
    """The same after a reload, and so the seat is too."""
    signer = await gear.keyring.find(KEY_NAME)
    if signer is None:
        signer = await gear.keyring.make()
        await gear.keyring.keep(KEY_NAME, signer)
    return signer


class Phone:
    """`storage` outlasts a reload. `changed` is called when the outlook may have."""

    def __init__(
        self, gear: Gear, invitation: Invitation, signer: Signer, storage: Storage, changed: Callable[[], None]
    ) -> None:
        self._clock, self._storage, self._changed = gear.clock, storage, changed
        self._line = Line(gear, invitation, signer, self)
        self._device, self._counter = device_id(signer.public), 0
        self._state = State(0, "")
        self.view: PlayerView | None = None
        self._unanswered: dict[str, float] = {}
        """When each nonce was sent."""
        self._written: float | None = None
        self._vouched: float | None = None
        self._newest = 0
        """The revision that the GM is known to have reached."""
        self._pending = self._refusal = ""
        self._accepted = 0
        self._acknowledged = self._leaving = False
        self._began = gear.clock()

    @property
    def _seat(self) -> Seat | None:
        return next((seat for seat in self._state.seats if seat.device == self._device), None)

    @property
    def link(self) -> Link:
        now = self._clock()
        if self._state.ended:
            return Link.ENDED
        if self._line.up and within(PATIENCE, self._vouched, now) and self._state.revision >= self._newest:
            return Link.LIVE
        if self.view is None and within(PATIENCE, self._began, now):
            return Link.JOINING
        return Link.NO_GM if self._line.up else Link.NO_RELAY

    def outlook(self) -> Outlook:
        return Outlook(
            link=self.link,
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
        """The device sets the heartbeat, since a browser slows the timers of a GM's tab that is out of sight."""
        now = self._clock()
        self._line.tick()
        self._await_only(lambda sent: within(PATIENCE, sent, now))
        if not within(HEARTBEAT, self._written, now):
            self._write()
        self._changed()

    def _await_only(self, hopeful: Callable[[float], bool]) -> None:
        self._unanswered = {nonce: sent for nonce, sent in self._unanswered.items() if hopeful(sent)}
        if self._pending and self._pending not in self._unanswered:
            self._pending, self._refusal = "", "No answer came. If nothing has changed, send it again."

    def claim(self, character: str) -> None:
        self._refusal, self._leaving = "", not character
        self._write(claim=character)

    def act(self, move: int, values: Mapping[str, str]) -> None:
        if self._seat and self.link is Link.LIVE and not self._pending:
            self._refusal, self._acknowledged = "", False
            self._pending = self._write(act=Act(self._seat.prompt, move, values))

    def _write(self, claim: str | None = None, act: Act | None = None) -> str:
        nonce = token_hex(16)
        self._written = self._unanswered[nonce] = self._clock()
        self._line.send(GM, Letter(self._count(), nonce, self._state.revision, claim, act))
        return nonce

    def _count(self) -> int:
        """It follows the clock, so that it rises from tab to tab. Storage covers a clock that is set back."""
        self._counter = max(self._counter + 1, int(self._clock() * 1000))
        with suppress(StorageError, ValueError):
            self._counter = max(self._counter, int(self._storage.get(COUNTER) or 0) + 1)
            self._storage.set(COUNTER, str(self._counter))
        return self._counter

    # Hearing

    def line_changed(self) -> None:
        self._vouched = None
        self._write()
        self._changed()

    def receive(self, device: str, message: Message) -> None:
        if isinstance(message, State) and message.revision > self._state.revision:
            self._take(message)
        elif isinstance(message, Receipt) and message.nonce in self._unanswered:
            self._vouched = vouched = self._unanswered.pop(message.nonce)
            self._newest = max(self._newest, message.revision)
            self._refusal = message.refusal or self._refusal
            if message.nonce == self._pending:
                self._pending, self._acknowledged = "", not message.refusal
                self._accepted += self._acknowledged
            # Answers come in order, so whatever was sent before this is lost.
            self._await_only(lambda sent: sent >= vouched)
        self._changed()

    def _take(self, state: State) -> None:
        before = self._seat
        try:
            self.view = None if state.ended else read_payload(state.view)
        except Refusal as unreadable:
            self._refusal = str(unreadable)
            return
        self._state = state
        seat = self._seat
        if state.ended:
            self._line.close()
        elif before and not seat and not self._leaving:
            self._refusal = f"You {'no longer play' if before.approved else 'were not given'} {before.character}."
        elif before != seat:
            self._refusal, self._acknowledged = "", False
        if self.link is not Link.LIVE:
            self._write()
