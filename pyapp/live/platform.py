"""A live table asks these things of the browser."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Protocol

from attrs import frozen


class Signer(Protocol):
    """A signer is an ECDSA P-256 key pair, whose private half cannot be read."""

    @property
    def public(self) -> bytes: ...

    async def sign(self, data: bytes) -> bytes: ...


class Keyring(Protocol):
    async def make(self) -> Signer: ...

    async def keep(self, name: str, signer: Signer) -> None:
        """Store a key under a name, if the browser allows it."""

    async def find(self, name: str) -> Signer | None: ...

    async def forget(self, name: str) -> None: ...

    async def reserve(self, name: str) -> bool:
        """Reserve a name for as long as this tab is open. Return False if another tab has it."""


class Crypto(Protocol):
    """This encrypts with AES-GCM, taking `context` as the additional data, and verifies with ECDSA."""

    async def encrypt(self, key: bytes, iv: bytes, data: bytes, context: bytes) -> bytes: ...

    async def decrypt(self, key: bytes, iv: bytes, data: bytes, context: bytes) -> bytes | None: ...

    async def verify(self, public: bytes, signature: bytes, data: bytes) -> bool: ...


class Listener(Protocol):
    def connected(self, up: bool) -> None: ...

    def heard(self, topic: str, size: int, read: Callable[[], bytes]) -> None:
        """Take a message from the relay. One that is not wanted need not be read."""


class Socket(Protocol):
    """A socket is a connection to a relay, which comes back by itself when it is lost."""

    def publish(self, topic: str, data: bytes, retain: bool) -> None: ...

    def redial(self) -> None: ...

    def close(self, clearing: str) -> None:
        """Disconnect. Given a topic, wait until the relay has dropped what it retains there."""


@frozen
class LivePlatform:
    crypto: Crypto
    keyring: Keyring
    dial: Callable[[str, Sequence[str], str, Listener], Coroutine[Any, Any, Socket | None]]
    """This connects to a relay and subscribes to topics. It gives None if the MQTT library could not be loaded.

    The third argument is a topic that the relay is to clear when the connection is lost, or is empty."""
    clock: Callable[[], float]
    """This gives the time in seconds. It must run on while the device sleeps."""
    spawn: Callable[[Coroutine[Any, Any, None]], None]
