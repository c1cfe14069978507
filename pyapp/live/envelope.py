"""Every message is signed by its sender, and then encrypted with the key of the players' link.

On the wire: IV | AES-GCM(public key | signature | body). The signature and the encryption both cover the topic,
so a message is worth nothing at another table, or on its way to someone else.
"""

from secrets import token_bytes

from attrs import frozen

from pyapp.formats.links.invitation import PUBLIC_KEY_BYTES
from pyapp.live.messages import FromNewerSegue, Message, decode, encode
from pyapp.live.platform import Crypto, Signer

IV_BYTES, SIGNATURE_BYTES = 12, 64


@frozen
class Envelopes:
    crypto: Crypto
    key: bytes
    signer: Signer
    only_from: bytes | None = None
    """If this is set, only the messages of this sender are opened."""

    async def seal(self, topic: str, message: Message) -> bytes:
        body, iv = encode(message), token_bytes(IV_BYTES)
        signature = await self.signer.sign(_signed(topic, body))
        return iv + await self.crypto.encrypt(self.key, iv, self.signer.public + signature + body, topic.encode())

    async def open(self, topic: str, data: bytes, largest: int) -> tuple[bytes, Message | FromNewerSegue] | None:
        """Return the sender's public key and the message, or None if anything is wrong with them."""
        plain = await self.crypto.decrypt(self.key, data[:IV_BYTES], data[IV_BYTES:], topic.encode())
        if plain is None:
            return None
        sender, rest = plain[:PUBLIC_KEY_BYTES], plain[PUBLIC_KEY_BYTES:]
        signature, body = rest[:SIGNATURE_BYTES], rest[SIGNATURE_BYTES:]
        expected = self.only_from in (None, sender)
        if not (expected and await self.crypto.verify(sender, signature, _signed(topic, body))):
            return None
        message = decode(body, largest)
        return (sender, message) if message else None


def _signed(topic: str, body: bytes) -> bytes:
    return topic.encode() + b"\0" + body
