"""Import the page's bytecode from memory. This ships as `sitecustomize`, which Python runs before any other import.

zipimport opens the archive and unpacks a module twice for each import, and in a browser each of those steps is slow.
So each archive holds its bytecode as one bundle, which `pyapp/tools/bytecode.py` writes.
"""

import gc
import marshal
import sys
import zlib
from zipimport import zipimporter

# The start has not imported `typing` or `importlib` yet, and should not have to.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
else:
    from _frozen_importlib import ModuleSpec


class Bundle:
    """A bundle finds and loads the modules of one archive."""

    def __init__(self, archive: str) -> None:
        self._archive = archive
        self._modules: dict[str, tuple[str, bytes]] = marshal.loads(zipimporter(archive).get_data("modules.bin"))

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        path = f"{self._archive}/{self._modules[name][0]}"
        spec = ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
        spec.has_location = True
        if path.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [path.removesuffix("/__init__.pyc")]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the module."""

    def exec_module(self, module: "ModuleType") -> None:
        assert module.__spec__
        exec(marshal.loads(zlib.decompress(self._modules[module.__spec__.name][1])), vars(module))

    def get_resource_reader(self, package: str) -> object:
        """Read a package's data files, which are ordinary members of the archive."""
        from types import SimpleNamespace
        from zipfile import Path

        folder = self._modules[package][0].rpartition("/")[0]
        return SimpleNamespace(files=lambda: Path(self._archive, f"{folder}/"))


def mount(archive: str) -> None:
    sys.meta_path.insert(0, Bundle(archive))


# Nothing that is made while starting is garbage, then or later. static/start.py switches this on again.
gc.disable()
mount(__file__.rpartition("/")[0])
