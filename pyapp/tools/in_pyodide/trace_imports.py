"""Import the modules listed in `wanted.txt`, and list every module then loaded in `loaded.txt`."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    sys.path.append("libraries.zip")
    for name in Path("wanted.txt").read_text().split():
        # `from a import b` lists a.b, which need not be a module.
        with suppress(ImportError):
            import_module(name)
    Path("loaded.txt").write_text("\n".join(sys.modules))
