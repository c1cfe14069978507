"""Saving the open encounter after every change. Whatever goes wrong, the fight stays in reach."""

from contextlib import suppress

from pyapp.library import Library, Stale, parties
from pyapp.library.storage import StorageError
from pyapp.session import Session


class Autosave:
    def __init__(self, library: Library, session: Session) -> None:
        self._library = library
        self.blocked = self.trouble = ""
        """Why nothing can be saved, and why the last save failed."""
        self.unsaved: dict[str, Session] = {}
        """What storage would not take, by id. It is kept for as long as the page is open."""
        self.follow(session, saved=True)

    def follow(self, session: Session, *, saved: bool) -> None:
        self._session, self._history = session, session.history
        self._queue = list(session.queue) if saved else None

    @property
    def behind(self) -> bool:
        return self._session.history is not self._history or self._session.queue != self._queue

    def save(self, encounter_id: str) -> str:
        """The id that the encounter has from now on: a new one, if another tab has changed it too."""
        self._retry_all_but(encounter_id)
        if not self.behind:
            return encounter_id
        self.unsaved.pop(encounter_id, None)
        try:
            try:
                self._library.save(encounter_id, self._session)
            except Stale:
                encounter_id = self._library.new_id()
                self._library.save(encounter_id, self._session)
            parties.write_back(self._library, self._history, self._session.history)
        except StorageError as error:
            self.trouble, self.unsaved[encounter_id] = str(error), self._session
        else:
            self.trouble = self.trouble if self.unsaved else ""
            self.follow(self._session, saved=True)
        return encounter_id

    def _retry_all_but(self, open_id: str) -> None:
        for encounter_id in self.unsaved.keys() - {open_id}:
            with suppress(StorageError, Stale):
                self._library.save(encounter_id, self.unsaved[encounter_id])
                del self.unsaved[encounter_id]
        if not self.unsaved:
            self.trouble = ""
