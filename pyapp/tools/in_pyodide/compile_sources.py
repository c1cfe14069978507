"""Compile each file in `sources.zip` into `compiled.zip`. `job.json` gives its level of optimisation."""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from zipfile import ZipFile

# PEP 552: this .pyc is used as it is, with no source to check it against.
UNCHECKED_HASH = (1).to_bytes(4, "little")

if __name__ == "__main__":
    with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
        for name, level in json.loads(Path("job.json").read_text()).items():
            source = sources.read(name)
            try:
                code = compile(source, name, "exec", optimize=level)
            except SyntaxError as error:
                sys.exit(f"{name}, line {error.lineno}: {error.msg}")
            compiled.writestr(f"{name}c", MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code))
