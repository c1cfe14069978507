"""Import the modules listed in `wanted.txt`, and report in `found.json` what is then loaded."""

import json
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
    specs = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
    frozen = [name for name, spec in specs.items() if spec and spec.origin == "frozen"]
    Path("found.json").write_text(json.dumps({"loaded": list(specs), "frozen": frozen}))
