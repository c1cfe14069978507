"""Pack the page's Python as archives of bytecode: the standard library, the libraries, the app and what it generates.

Compiling at build time about halves the page's start-up. Only Pyodide can write bytecode that Pyodide reads.
"""

import json
import marshal
import sys
import zlib
from collections.abc import Mapping, Set
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pyapp.tools.cache import cached_folder, fingerprint
from pyapp.tools.libraries import library_sources
from pyapp.tools.node import run_in_pyodide
from pyapp.tools.parts import modules_by_part
from pyapp.tools.sources import TOOLS, Files, read_tree
from pyapp.tools.stdlib import module_name, trim, wanted_modules

SCRIPTS = TOOLS / "in_pyodide"
AS_WRITTEN = 0
WITHOUT_DOCSTRINGS = 2
BUNDLE = "modules.bin"
BEFORE_BUNDLES = ("encodings/", "sitecustomize.")
"""Python imports these before it can read a bundle."""
PYC_HEADER = 16
PORTABLE_MARSHAL = 2
"""Every Python reads this version, and it gives the same bytes for the same data."""


def python_archives(app: Files, node_modules: Path) -> Files:
    runtime = _runtime(app, node_modules)
    levels = {name: AS_WRITTEN for name in app if name.endswith(".py")}
    archives = {
        "stdlib.zip": _unzip(runtime / "stdlib.zip"),
        "libraries.zip": _unzip(runtime / "libraries.zip"),
        # Pyodide starts faster on the precompiled standard library here too.
        "app.zip": dict(_compile(app, levels, node_modules, runtime / "stdlib.zip")),
    }
    files = {name: content for archive in archives.values() for name, content in archive.items()}
    site, index = {}, {}
    for part, modules in modules_by_part(app, set(map(module_name, files))).items():
        held = {name: content for name, content in files.items() if module_name(name) in modules}
        # With the hash in its name, a page that has no offline copy cannot be given the part of another release.
        path = f"parts/{part}-{fingerprint(held)}.zip"
        site[path], index[path] = _zip(held), sorted(modules)
    generated = {"generated.bin": _generated(archives, node_modules), "parts.json": json.dumps(index).encode()}
    later = {module for modules in index.values() for module in modules}
    archives["stdlib.zip"]["sitecustomize.pyc"] = archives["stdlib.zip"].pop("bundles.pyc")
    for name, archive in archives.items():
        site[f"python/{name}"] = _bundled({path: archive[path] for path in archive if module_name(path) not in later})
    return site | {"python/generated.zip": _zip(generated)}


def _bundled(files: Files) -> bytes:
    """Make an archive whose bytecode is one member. See in_pyodide/bundles.py."""
    bundled = sorted(path for path in files if path.endswith(".pyc") and not path.startswith(BEFORE_BUNDLES))
    modules = {module_name(path): (path, zlib.compress(files[path][PYC_HEADER:], 9)) for path in bundled}
    others = {path: files[path] for path in files.keys() - bundled}
    return _zip({**others, BUNDLE: marshal.dumps(modules, PORTABLE_MARSHAL)})


def _generated(archives: Mapping[str, Files], node_modules: Path) -> bytes:
    """See pyapp/browser/precompiled.py."""
    with TemporaryDirectory() as scratch:
        job = Path(scratch)
        for name, files in archives.items():
            (job / name).write_bytes(_zip(files))
        run_in_pyodide(node_modules, SCRIPTS / "record_generated.py", job, job / "stdlib.zip")
        return (job / "generated.bin").read_bytes()


def _runtime(app: Files, node_modules: Path) -> Path:
    """The cached folder with the two archives that most edits to the app leave alone."""
    stock = node_modules / "pyodide/python_stdlib.zip"
    libraries = library_sources()
    pyscript = read_tree(node_modules / "@pyscript/core/src/stdlib/pyscript")
    wanted = "\n".join(sorted(wanted_modules({**app, **pyscript})))

    # These are imported before the page has mounted any archive of its own.
    early = {**pyscript, "bundles.py": (SCRIPTS / "bundles.py").read_bytes()}

    def fill(folder: Path) -> None:
        print("Compiling the standard library...", file=sys.stderr)
        loaded, frozen = _trace(wanted, libraries, node_modules, stock)
        stdlib = trim(_unzip(stock), loaded, frozen)
        levels = {name: _level(name) for name in stdlib if name.endswith(".py") and module_name(name) in loaded}
        stdlib, levels = {**stdlib, **early}, levels | dict.fromkeys(early, WITHOUT_DOCSTRINGS)
        (folder / "stdlib.zip").write_bytes(_zip(_compile(stdlib, levels, node_modules, stock)))
        levels = dict.fromkeys(libraries, WITHOUT_DOCSTRINGS)
        (folder / "libraries.zip").write_bytes(_zip(_compile(libraries, levels, node_modules, folder / "stdlib.zip")))

    recipe = {name: (TOOLS / name).read_bytes() for name in ("bytecode.py", "stdlib.py", "run_pyodide.mjs")}
    inputs = {"stdlib": stock.read_bytes(), "wanted": wanted.encode(), **libraries, **early, **recipe}
    return cached_folder("python", {**inputs, **read_tree(SCRIPTS)}, fill)


def _level(name: str) -> int:
    # Pyodide reads its own docstrings as it starts.
    return AS_WRITTEN if name.startswith(("pyodide/", "_pyodide/")) else WITHOUT_DOCSTRINGS


def _trace(wanted: str, libraries: Files, node_modules: Path, stdlib: Path) -> tuple[Set[str], Set[str]]:
    """Every module that is loaded once the wanted ones are, and those of them that are frozen into the interpreter."""
    with TemporaryDirectory() as scratch:
        job = Path(scratch)
        (job / "wanted.txt").write_text(wanted, encoding="utf-8")
        (job / "libraries.zip").write_bytes(_zip(libraries))
        run_in_pyodide(node_modules, SCRIPTS / "trace_imports.py", job, stdlib)
        found = json.loads((job / "found.json").read_bytes())
        return set(found["loaded"]), set(found["frozen"])


def _compile(files: Files, levels: Mapping[str, int], node_modules: Path, stdlib: Path) -> Files:
    """Replace each file named in `levels` with its bytecode."""
    with TemporaryDirectory() as scratch:
        job = Path(scratch)
        (job / "job.json").write_text(json.dumps(levels))
        (job / "sources.zip").write_bytes(_zip({name: files[name] for name in levels}))
        run_in_pyodide(node_modules, SCRIPTS / "compile_sources.py", job, stdlib)
        return {name: content for name, content in files.items() if name not in levels} | _unzip(job / "compiled.zip")


def _zip(files: Files) -> bytes:
    """An archive without dates, so that the same files give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, ZIP_STORED if name == BUNDLE else ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def _unzip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}
