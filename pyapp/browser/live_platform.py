"""This module gives a live table its `LivePlatform` in a browser: WebCrypto, IndexedDB and MQTT."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import js
from attrs import frozen
from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import js_import

from pyapp.browser.storage import prefix
from pyapp.browser.window import listen, options, spawn
from pyapp.engine.commands import Refusal
from pyapp.live.platform import Listener, LivePlatform, Signer, Socket

_KEY_DATABASE = f"{prefix()}keys"
_CURVE = options(name="ECDSA", namedCurve="P-256")
_SIGNATURE = options(name="ECDSA", hash="SHA-256")
_failed_imports = Counter[str]()


def browser_platform() -> LivePlatform:
    if not js.isSecureContext:
        raise Refusal("A live table needs encryption, which a browser gives only to pages on https:// or 127.0.0.1.")
    return LivePlatform(WebCrypto(), BrowserKeyring(), _dial, time.time, spawn)


def keep_ticking(tick: Callable[[], None]) -> None:
    """Call `tick` every second, and at once when the device wakes."""
    js.setInterval(create_proxy(tick), 1000)
    listen(js.document, "visibilitychange", lambda _: tick())


async def _glue(name: str) -> Any:
    """Import a script. A browser never repeats an import that failed, so the next try gets another fragment."""
    fragment = f"#{_failed_imports[name]}" if _failed_imports[name] else ""
    try:
        (module,) = await js_import(js.URL.new(f"static/live/{name}.js{fragment}", js.location.href).href)
    except JsException:
        _failed_imports[name] += 1
        raise
    return module


class WebCrypto:
    async def encrypt(self, key: bytes, iv: bytes, data: bytes, context: bytes) -> bytes:
        sealed = await js.crypto.subtle.encrypt(_gcm(iv, context), await _secret(key), to_js(data))
        return bytes(sealed.to_bytes())

    async def decrypt(self, key: bytes, iv: bytes, data: bytes, context: bytes) -> bytes | None:
        try:
            plain = await js.crypto.subtle.decrypt(_gcm(iv, context), await _secret(key), to_js(data))
        except JsException:
            return None
        return bytes(plain.to_bytes())

    async def verify(self, public: bytes, signature: bytes, data: bytes) -> bool:
        try:
            key = await js.crypto.subtle.importKey("raw", to_js(public), _CURVE, False, to_js(["verify"]))
            return bool(await js.crypto.subtle.verify(_SIGNATURE, key, to_js(signature), to_js(data)))
        except JsException:
            return False


def _gcm(iv: bytes, context: bytes) -> Any:
    return options(name="AES-GCM", iv=iv, additionalData=context)


async def _secret(key: bytes) -> Any:
    return await js.crypto.subtle.importKey("raw", to_js(key), "AES-GCM", False, to_js(["encrypt", "decrypt"]))


@frozen
class KeyPair:
    pair: Any
    public: bytes

    @classmethod
    async def of(cls, pair: Any) -> "KeyPair":
        return cls(pair, (await js.crypto.subtle.exportKey("raw", pair.publicKey)).to_bytes())

    async def sign(self, data: bytes) -> bytes:
        return bytes((await js.crypto.subtle.sign(_SIGNATURE, self.pair.privateKey, to_js(data))).to_bytes())


class BrowserKeyring:
    """This keyring keeps keys in IndexedDB. Where that is blocked, a key lasts as long as the page."""

    async def make(self) -> Signer:
        extractable = False
        return await KeyPair.of(await js.crypto.subtle.generateKey(_CURVE, extractable, to_js(["sign", "verify"])))

    async def keep(self, name: str, signer: Signer) -> None:
        assert isinstance(signer, KeyPair)
        await self._call("keep", _KEY_DATABASE, name, signer.pair)

    async def find(self, name: str) -> Signer | None:
        pair = await self._call("find", _KEY_DATABASE, name)
        return await KeyPair.of(pair) if pair else None

    async def forget(self, name: str) -> None:
        await self._call("forget", _KEY_DATABASE, name)

    async def reserve(self, name: str) -> bool:
        return bool(await self._call("reserve", f"{prefix()}{name}"))

    async def _call(self, function: str, *arguments: Any) -> Any:
        with suppress(JsException):
            return await getattr(await _glue("keyring"), function)(*arguments)


@frozen
class Mqtt:
    connection: Any

    def publish(self, topic: str, data: bytes, retain: bool) -> None:
        self.connection.publish(topic, to_js(data), retain)

    def redial(self) -> None:
        self.connection.redial()

    def close(self, clearing: str) -> None:
        self.connection.close(clearing)


async def _dial(relay: str, topics: Sequence[str], cleared_when_lost: str, listener: Listener) -> Socket | None:
    def heard(topic: str, payload: Any) -> None:
        listener.heard(topic, payload.length, payload.to_bytes)

    try:
        glue = await _glue("relay")
        listeners = create_proxy(listener.connected), create_proxy(heard)
        return Mqtt(glue.dial(relay, to_js(topics), cleared_when_lost, *listeners))
    except JsException:
        return None
