"""This module caches bytecode for the methods that attrs and cattrs write at run time, a quarter of the start.

Both build source text and call `compile`. The build records what they compile, and the page looks it up by that text.
Text that was not recorded is compiled as usual, so a miss costs time and nothing else.
"""

import builtins
import marshal
from hashlib import blake2b
from typing import Any

GENERATED = ("<attrs generated", "<cattrs generated")


def key_of(source: str, filename: str) -> bytes:
    return blake2b(f"{filename}\n{source}".encode(), digest_size=12).digest()


def compile_through(known: dict[bytes, bytes], *, learn: bool = False) -> None:
    """Call this before attrs is imported, since attrs writes methods for its own classes too."""
    real = builtins.compile

    def compile_(source: Any, filename: Any, *args: Any, **options: Any) -> Any:
        if not str(filename).startswith(GENERATED):
            return real(source, filename, *args, **options)
        key = key_of(source, filename)
        code = marshal.loads(known[key]) if key in known else real(source, filename, *args, **options)
        if learn:
            known[key] = marshal.dumps(code)
        return code

    vars(builtins)["compile"] = compile_
