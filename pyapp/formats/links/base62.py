"""Write bytes as letters and digits alone. Markdown would take the `_` and `-` of base64 for its own marks."""

from math import ceil, log2
from string import ascii_letters, digits

ALPHABET = digits + ascii_letters
_VALUES = {letter: value for value, letter in enumerate(ALPHABET)}
_BITS = log2(len(ALPHABET))

# 32 bytes fit in 43 letters with next to nothing to spare.
_BYTES, _LETTERS = 32, 43


def spell(value: int, width: int) -> str:
    letters = []
    for _ in range(width):
        value, digit = divmod(value, len(ALPHABET))
        letters.append(ALPHABET[digit])
    return "".join(reversed(letters))


def number(letters: str) -> int:
    value = 0
    for letter in letters:
        value = value * len(ALPHABET) + _VALUES[letter]
    return value


def encode(data: bytes) -> str:
    blocks = (data[start : start + _BYTES] for start in range(0, len(data), _BYTES))
    return "".join(spell(int.from_bytes(block), ceil(len(block) * 8 / _BITS)) for block in blocks)


def decode(text: str) -> bytes:
    """Read bytes back. The result is empty for letters that no bytes give."""
    blocks = (text[start : start + _LETTERS] for start in range(0, len(text), _LETTERS))
    try:
        return b"".join(number(block).to_bytes(int(len(block) * _BITS / 8)) for block in blocks)
    except OverflowError:
        return b""
