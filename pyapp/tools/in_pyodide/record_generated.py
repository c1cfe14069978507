"""Load the app from `app.zip`, and write to `generated.bin` what attrs and cattrs compile for it."""

import marshal
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    sys.path += ["libraries.zip", "app.zip"]
    from pyapp.browser.precompiled import compile_through

    known: dict[bytes, bytes] = {}
    compile_through(known, learn=True)
    for module in ("pyapp.ui.dispatch", "pyapp.ui.panels", "pyapp.library.mirror", "pyapp.ui.views.display"):
        import_module(module)
    import_module("pyapp.ui.intents.routing").all_intents()

    from pyapp.catalogue import load_everything
    from pyapp.library import Library
    from pyapp.library.storage import MemoryStorage
    from pyapp.session import Session, new_history

    # cattrs writes a class's converters when it is first saved or loaded.
    library = Library(MemoryStorage(), "")
    for rules in load_everything():
        library.save(rules.name, Session(new_history(rules)))
        library.load(rules.name)
    Path("generated.bin").write_bytes(marshal.dumps(known))
