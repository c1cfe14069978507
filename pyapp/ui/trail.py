"""Undo and redo from one encounter to another. A new encounter replaces nothing, and undo leads to the one before."""

from attrs import frozen

from pyapp.session import Session

Stop = tuple[str, Session]
"""An encounter, with its id in the library."""


@frozen
class Trail:
    before: tuple[Stop, ...] = ()
    after: tuple[Stop, ...] = ()
    """In both, the nearest is last."""

    def leads_back(self, session: Session) -> bool:
        """Only once the session has nothing of its own to undo."""
        return bool(self.before) and len(session.history.steps) == 1

    def leads_on(self, session: Session) -> bool:
        return bool(self.after) and not session.history.undone

    def back(self, here: Stop) -> tuple[Stop, "Trail"]:
        return self.before[-1], Trail(self.before[:-1], (*self.after, here))

    def on(self, here: Stop) -> tuple[Stop, "Trail"]:
        return self.after[-1], Trail((*self.before, here), self.after[:-1])

    def labels(self, session: Session) -> tuple[str, str]:
        """What undo would take back, and what redo would give again. Empty for nothing."""
        history = session.history
        return (
            history.present.label if len(history.steps) > 1 else "new encounter" * bool(self.before),
            history.undone[-1].label if history.undone else "new encounter" * bool(self.after),
        )
