"""A serial queue does asynchronous jobs, such as cryptography, strictly in the order in which they were added."""

from collections import deque
from collections.abc import Awaitable, Callable
from traceback import print_exc

from pyapp.live.platform import LivePlatform


class SerialQueue:
    def __init__(self, platform: LivePlatform) -> None:
        self._spawn = platform.spawn
        self._waiting = deque[Callable[[], Awaitable[None]]]()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, job: Callable[[], Awaitable[None]]) -> None:
        self._waiting.append(job)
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
