"""This module caches bytecode for the methods that attrs and cattrs write at run time, a quarter of the start.

Both build source text and call `compile`. The build records what they compile, and the page looks it up by that text.
Text that was not recorded is compiled as usual, so a miss costs time and nothing else.
"""

import marshal
from hashlib import blake2b
from types import CodeType

import attr._make
import cattrs.gen


def key_of(source: str, filename: str) -> bytes:
    return blake2b(f"{filename}\n{source}".encode(), digest_size=12).digest()


def compile_through(known: dict[bytes, bytes], *, learn: bool = False) -> None:
    def compile_(source: str, filename: str, mode: str) -> CodeType:
        key = key_of(source, filename)
        code: CodeType = marshal.loads(known[key]) if key in known else compile(source, filename, mode)
        if learn:
            known[key] = marshal.dumps(code)
        return code

    for module in (attr._make, cattrs.gen):
        vars(module)["compile"] = compile_
