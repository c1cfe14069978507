"""The library keeps these records for the link: approved origins, agreements, and the system last played."""

from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from pyapp.catalogue import SYSTEMS, ruleset
from pyapp.engine.commands import Refusal
from pyapp.engine.state import History, Step
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.saves import Save
from pyapp.foundry.agreement import Agreement
from pyapp.foundry.messages import Combat
from pyapp.library.storage import Folder, StorageError

_GAMES = {"pf2e": ("pf2", "pf2"), "pf1": ("d20", "pf1"), "D35E": ("d20", "3.5")}
"""These are the system and the game that suit each of Foundry's game systems, other than dnd5e."""


class Records:
    """A record that cannot be stored is left out, and the link goes on without it."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def _keep(self, key: str, text: str | None) -> None:
        with suppress(StorageError):
            if text is not None:
                return self._folder.set(key, text)
        # To carry on from an older agreement would take changes up a second time.
        with suppress(StorageError):
            self._folder.remove(key)
        return None

    def is_approved(self, origin: str) -> bool:
        return self._folder.get(f"origin/{origin}") is not None

    def keep_approval(self, origin: str, *, approved: bool) -> None:
        self._keep(f"origin/{origin}", "approved" if approved else None)

    def agreement(self, combat: str) -> Agreement | None:
        """Read a combat's agreement. Without one, the two sides are compared as if they had never met."""
        with suppress(Refusal, StorageError):
            return structure(bounded.loads(self._folder.get(f"combat/{combat}") or "", "save"), Agreement)
        return None

    def keep_agreement(self, combat: str, agreement: Agreement | None) -> None:
        self._keep(f"combat/{combat}", bounded.dumps(unstructure(agreement)) if agreement else None)

    def linked_fights(self, exists: Callable[[str], bool]) -> set[str]:
        """Name the encounters that belong to combats, and forget the agreements whose encounters have gone."""
        found = set()
        for combat in [key.removeprefix("combat/") for key in self._folder.keys("combat/")]:
            if (agreement := self.agreement(combat)) and exists(agreement.fight):
                found.add(agreement.fight)
            else:
                self.keep_agreement(combat, None)
        return found

    def keep_system(self, combat: Combat, system: str) -> None:
        if self._folder.get(_system_key(combat)) != system:
            self._keep(_system_key(combat), system)

    def new_encounter(self, combat: Combat) -> Save:
        """Begin with Foundry's game, and with the system that was last played beside it."""
        fifth = "5e2024" if combat.revised else "5e2014"
        system, game = (fifth, fifth) if combat.system == "dnd5e" else _GAMES.get(combat.system, ("d20", "plain"))
        last = self._folder.get(_system_key(combat))
        system = last if last and last in SYSTEMS else system
        # The game is named even if it is the system's own, so that it outlasts a change of system.
        return Save(History((Step(evolve(ruleset(system, game).new_encounter(), game=game)),)))


def _system_key(combat: Combat) -> str:
    return f"system/{combat.system[:40]}"
