"""Keep text as text in Markdown, and in the chat programs that read it."""

import re

ZERO_WIDTH_SPACE = "\u200b"

_MARKUP = re.compile(r"[\\`*_~|\[\]<>&#]|:(?=\S)(?!\d)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= )")


def escaped(text: str) -> str:
    """Give one line with no markup, link, emoji code or mention. A backslash cannot stop a mention, so it is split."""
    plain = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", plain).replace("@", f"@{ZERO_WIDTH_SPACE}")
