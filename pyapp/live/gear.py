"""What a live table asks of the browser."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Protocol

from attrs import frozen


class Signer(Protocol):
    """An ECDSA P-256 key pair, whose private half cannot be read."""

    @property
    def public(self) -> bytes: ...

    async def sign(self, data: bytes) -> bytes: ...


class Keyring(Protocol):
    async def make(self) -> Signer: ...

    async def keep(self, name: str, signer: Signer) -> None:
        """If the browser allows it."""

    async def find(self, name: str) -> Signer | None: ...

    async def forget(self, name: str) -> None: ...

    async def reserve(self, name: str) -> bool:
        """For this tab, as long as it is open. False if another has it."""


class Crypto(Protocol):
    """AES-GCM, with `context` as its additional data, and ECDSA."""

    async def encrypt(self, key: bytes, iv: bytes, data: bytes, context: bytes) -> bytes: ...

    async def decrypt(self, key: bytes, iv: bytes, data: bytes, context: bytes) -> bytes | None: ...

    async def verify(self, public: bytes, signature: bytes, data: bytes) -> bool: ...


class Listener(Protocol):
    def connected(self, up: bool) -> None: ...

    def heard(self, topic: str, size: int, read: Callable[[], bytes]) -> None:
        """A message that is not wanted need not be read."""


class Socket(Protocol):
    """A connection to a relay, which comes back by itself when it is lost."""

    def publish(self, topic: str, data: bytes, retain: bool) -> None: ...

    def redial(self) -> None: ...

    def close(self, clearing: str) -> None:
        """With a topic, it stays until the relay has dropped what it retains there."""


@frozen
class Gear:
    crypto: Crypto
    keyring: Keyring
    dial: Callable[[str, Sequence[str], Listener], Coroutine[Any, Any, Socket | None]]
    """Takes the relay and the topics to hear. None if the means could not be loaded."""
    clock: Callable[[], float]
    """In seconds. It must run on while the device sleeps."""
    spawn: Callable[[Coroutine[Any, Any, None]], None]
