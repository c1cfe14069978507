"""The GM's end of a live table. It alone says what the state is, and what a player's letter does."""

from collections.abc import Callable, Hashable
from secrets import token_hex

from attrs import Factory, define, evolve, frozen

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core import gate
from pyapp.formats.links.invitation import Invitation
from pyapp.live.allowed import filled_in
from pyapp.live.gear import Gear, Signer
from pyapp.live.guests import Guest, Guests, Remembered
from pyapp.live.limits import HEARTBEAT, PATIENCE, within
from pyapp.live.line import EVERYONE, Line
from pyapp.live.messages import Act, Letter, Message, Receipt, Seat, State, short_code
from pyapp.live.moment import NOT_NOW, Moment
from pyapp.ui.desk import Desk
from pyapp.ui.views.live import Company, Device


@frozen
class Record:
    """All that it takes to carry on after a reload, but for the private key."""

    invitation: Invitation
    revision: int = 0
    listening: bool = True
    guests: tuple[Remembered, ...] = ()


@frozen
class Hooks:
    played: Callable[[], None]
    """A player has changed the encounter."""
    stirred: Callable[[], None]
    """The company may have changed. Call `refresh` before long."""
    save: Callable[[Record], None]


@define
class Prompt:
    situation: Hashable
    id: str = Factory(lambda: token_hex(8))
    spent: bool = False


class Authority:
    def __init__(self, desk: Desk, gear: Gear, signer: Signer, record: Record, hooks: Hooks) -> None:
        self._desk, self._clock, self._hooks = desk, gear.clock, hooks
        self.invitation, self.listening, self.guests = record.invitation, record.listening, Guests(record.guests)
        self._line = Line(gear, record.invitation, signer, self)
        self._state = State(record.revision, "")
        self._published: float | None = None
        self._moment = Moment(desk.session.system, desk.session.history)
        self._prompts: dict[str, Prompt] = {}
        self._reached_relay = record.revision > 0

    def company(self) -> Company:
        now = self._clock()
        devices = (
            Device(guest.device, guest.character, guest.approved, within(PATIENCE, guest.heard, now))
            for guest in self.guests
        )
        return Company(self._line.up, self.listening, tuple(each for each in devices if each.here or each.character))

    def tick(self) -> None:
        self._line.tick()

    def end(self) -> None:
        self._line.send(EVERYONE, State(self._state.revision + 1, "", ended=True))
        self._line.close(clear=self._reached_relay)

    # Telling

    def refresh(self) -> None:
        """Publish the state if it has changed, and only then: that something happened can be a secret too."""
        session = self._desk.session
        if session.history is not self._moment.history:
            self._moment = Moment(session.system, session.history)
        seats = tuple(self._seat(guest) for guest in self.guests if guest.character)
        self._prompts = {seat.device: self._prompts[seat.device] for seat in seats if seat.prompt}
        state = State(self._state.revision, self._moment.payload, seats, self.listening)
        if state != self._state:
            self._state = evolve(state, revision=state.revision + 1)
            self._save()
            self._publish()

    def _seat(self, guest: Guest) -> Seat:
        device, character, moment = guest.device, guest.character, self._moment
        if not (guest.approved and self.listening):
            return Seat(device, character, guest.approved)
        situation = self._desk.id, moment.situation(character)
        prompt = self._prompts.get(device)
        # While the view is held nothing is accepted, and a new id would show that the fight has moved on.
        if prompt is None or prompt.situation != situation or (prompt.spent and moment.is_present):
            prompt = self._prompts[device] = Prompt(situation)
        return Seat(device, character, True, prompt.id, moment.call(character), moment.moves(character))

    def _publish(self) -> None:
        self._published = self._clock()
        self._line.send(EVERYONE, self._state, retain=True)

    def _save(self) -> None:
        self._hooks.save(Record(self.invitation, self._state.revision, self.listening, self.guests.remembered()))

    def line_changed(self) -> None:
        self._reached_relay = True
        # A relay that has restarted may have lost what it retained.
        self._publish()
        self._hooks.stirred()

    # Listening

    def receive(self, device: str, message: Message) -> None:
        now = self._clock()
        if not isinstance(message, Letter) or not (guest := self.guests.admit(device, message.counter, now)):
            return
        refusal = ""
        try:
            if message.act:
                self._act(guest, message.act)
            elif message.claim is not None:
                self._claim(guest, message.claim)
            elif message.revision < self._state.revision and not within(HEARTBEAT, self._published, now):
                self._publish()
        except Refusal as refused:
            refusal = str(refused)
        self._line.send(device, Receipt(message.nonce, self._state.revision, refusal))
        self._hooks.stirred()

    def _claim(self, guest: Guest, character: str) -> None:
        if character and character not in self._moment.party:
            raise Refusal("Choose one of the party.")
        guest.claim(character)

    def _act(self, guest: Guest, act: Act) -> None:
        if not guest.approved:
            raise Refusal("The GM has not given you a character.")
        if not self.listening:
            raise Refusal("The GM has switched player input off.")
        # The GM may have moved on since the last paint.
        self.refresh()
        session, moment, prompt = self._desk.session, self._moment, self._prompts[guest.device]
        offers = moment.offers(guest.character)
        on_time = act.prompt == prompt.id and 0 <= act.move < len(offers)
        # A command that waits for dice was meant for the fight as it stands. Initiative comes before any of that.
        gm_is_rolling = self._desk.asking and self._desk.dialog and moment.table.started
        if not on_time or not moment.is_present or gm_is_rolling:
            raise Refusal(NOT_NOW)

        command = filled_in(offers[act.move], act.values, moment.table)
        table, line, sender = session.table(session.dice()), session.write(command), f"{guest.character}'s player"
        table.say(f"From {sender}, on device {short_code(guest.device)}: {line}")
        try:
            gate.play(table, command)
        except Refusal as refusal:
            raise Refusal(moment.tell(refusal)) from None
        session.keep(table, f"{line} (from {sender})")
        prompt.spent = True
        self._hooks.played()
        self.refresh()
