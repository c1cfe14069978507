"""This module starts a live table, ends it, and carries it over a reload of the GM's page."""

from collections.abc import Callable
from contextlib import suppress

from pyapp.engine.commands import Refusal
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.links.invitation import Invitation, invite
from pyapp.library.storage import Storage, StorageError
from pyapp.live.platform import LivePlatform, Signer
from pyapp.live.room import FightOwner, Room, SavedRoom


class Hosting:
    """This keeps at most one room open. `memory` is the tab's own storage, and holds the room under `key`."""

    def __init__(self, owner: FightOwner, platform: LivePlatform, memory: Storage, key: str) -> None:
        self._owner, self._platform, self._memory, self._key = owner, platform, memory, key
        self.room: Room | None = None
        self.starting = False

    def start(self, relay: str, then: Callable[[], None]) -> None:
        """Open a room in place of any before it. `then` is called later, since a browser makes keys in its own time."""

        async def begin() -> None:
            try:
                signer = await keyring.make()
            finally:
                self.starting = False
            invitation = invite(relay, signer.public)
            room = self._open(signer, SavedRoom(invitation))
            then()
            await keyring.reserve(_key_name(invitation))
            await keyring.keep(_key_name(invitation), signer)
            room.tick()

        keyring = self._platform.keyring
        if self.starting:
            raise Refusal("The table is already starting.")
        self.end()
        self.starting = True
        self._platform.spawn(begin())

    async def resume(self) -> None:
        """Reopen the room after a reload. A duplicated tab has it saved too, and leaves it to the first."""
        try:
            record = structure(bounded.loads(self._memory.get(self._key) or "", "save"), SavedRoom)
        except (Refusal, StorageError):
            return
        keyring, name = self._platform.keyring, _key_name(record.invitation)
        signer = await keyring.find(name) if await keyring.reserve(name) else None
        if self.room or self.starting:
            return
        if signer:
            self._open(signer, record).tick()
        else:
            self._forget()

    def _open(self, signer: Signer, record: SavedRoom) -> Room:
        self.room = Room(self._owner, self._platform, signer, record, self._save)
        self.room.refresh()
        return self.room

    def end(self) -> None:
        if self.room:
            self.room.end()
            self._platform.spawn(self._platform.keyring.forget(_key_name(self.room.invitation)))
            self.room = None
            self._forget()

    def _save(self, record: SavedRoom) -> None:
        try:
            self._memory.set(self._key, bounded.dumps(unstructure(record)))
        except StorageError:
            # To carry on from an older record would turn the revision back.
            self._forget()

    def _forget(self) -> None:
        with suppress(StorageError):
            self._memory.remove(self._key)

    def tick(self) -> None:
        if self.room:
            self.room.tick()


def _key_name(invitation: Invitation) -> str:
    return f"table {invitation.topic}"
