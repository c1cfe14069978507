"""Starting a live table, ending it, and carrying it over a reload of the GM's page."""

from collections.abc import Callable
from contextlib import suppress

from pyapp.engine.commands.refusals import Refusal
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.links.invitation import Invitation, invite
from pyapp.library.storage import Storage, StorageError
from pyapp.live import RECORD
from pyapp.live.authority import Authority, Hooks, Record
from pyapp.live.gear import Gear, Signer
from pyapp.ui.desk import Desk
from pyapp.ui.views import live
from pyapp.ui.views.live import Company


class Hosting:
    """`memory` is this tab's own. `redraw` saves and paints at once, and `redraw_soon` only paints."""

    def __init__(
        self, desk: Desk, gear: Gear, memory: Storage, redraw: Callable[[], None], redraw_soon: Callable[[], None]
    ) -> None:
        self._desk, self._gear, self._memory = desk, gear, memory
        self._redraw, self._redraw_soon = redraw, redraw_soon
        self.table: Authority | None = None
        self.starting = False
        self._drawn: Company | None = None

    def start(self, relay: str, then: Callable[[Invitation], None] = lambda _: None) -> None:
        """In place of any table before it. `then` follows in a moment, since a browser makes keys in its own time."""

        async def begin() -> None:
            try:
                signer = await keyring.make()
            finally:
                self.starting = False
            invitation = invite(relay, signer.public)
            table = self._open(signer, Record(invitation))
            then(invitation)
            self._redraw()
            await keyring.reserve(_key_name(invitation))
            await keyring.keep(_key_name(invitation), signer)
            table.tick()

        keyring = self._gear.keyring
        if self.starting:
            raise Refusal("The table is already starting.")
        self.end()
        self.starting = True
        self._gear.spawn(begin())

    async def resume(self) -> None:
        """A tab that was duplicated has the record too, and leaves the table to the first."""
        try:
            record = structure(bounded.loads(self._memory.get(RECORD) or "", "save"), Record)
        except (Refusal, StorageError):
            return
        keyring, name = self._gear.keyring, _key_name(record.invitation)
        signer = await keyring.find(name) if await keyring.reserve(name) else None
        if self.table or self.starting:
            return
        if signer:
            self._open(signer, record).tick()
            self._redraw_soon()
        else:
            self._forget()

    def _open(self, signer: Signer, record: Record) -> Authority:
        self.table = Authority(self._desk, self._gear, signer, record, Hooks(self._redraw, self._stirred, self._save))
        self.table.refresh()
        return self.table

    def end(self) -> None:
        if self.table:
            self.table.end()
            self._gear.spawn(self._gear.keyring.forget(_key_name(self.table.invitation)))
            self.table = None
            self._forget()

    def _save(self, record: Record) -> None:
        try:
            self._memory.set(RECORD, bounded.dumps(unstructure(record)))
        except StorageError:
            # To carry on from an older record would turn the revision back.
            self._forget()

    def _forget(self) -> None:
        with suppress(StorageError):
            self._memory.remove(RECORD)

    def refresh(self) -> None:
        if self.table:
            self.table.refresh()

    def tick(self) -> None:
        if self.table:
            self.table.tick()
            self._stirred()

    def _stirred(self) -> None:
        if self.table and self.table.company() != self._drawn:
            self._redraw_soon()

    def signs(self) -> tuple[str, str]:
        """HTML for the GM's screen: the badge in the header, and the claims that wait."""
        self._drawn = self.table.company() if self.table else None
        return live.signs(self._drawn) if self._drawn else ("", "")


def _key_name(invitation: Invitation) -> str:
    return f"table {invitation.topic}"
