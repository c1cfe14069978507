"""Work that takes its own time, as cryptography does, and must be done in order all the same."""

from collections import deque
from collections.abc import Awaitable, Callable
from traceback import print_exc

from pyapp.live.gear import Gear


class Chores:
    def __init__(self, gear: Gear) -> None:
        self._spawn = gear.spawn
        self._waiting = deque[Callable[[], Awaitable[None]]]()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, chore: Callable[[], Awaitable[None]]) -> None:
        self._waiting.append(chore)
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
