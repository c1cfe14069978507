"""Run Node: to fetch the locked npm packages, and to run Python inside Pyodide."""

import shutil
import subprocess
import sys
from pathlib import Path

from pyapp.tools.cache import cached_folder
from pyapp.tools.errors import ToolError
from pyapp.tools.sources import PAGE, TOOLS

OLDEST_NODE = 20
ADVICE = f"Building the site needs Node.js {OLDEST_NODE} or newer, with npm. Get it from https://nodejs.org."


def install_packages() -> Path:
    """Return a `node_modules` folder that matches the lock file."""
    version = _run("node", "--version").strip()
    if int(version.removeprefix("v").partition(".")[0]) < OLDEST_NODE:
        raise ToolError(f"Node.js {version} is too old. {ADVICE}")
    manifest = {name: (PAGE / name).read_bytes() for name in ("package.json", "package-lock.json", ".npmrc")}

    def install(folder: Path) -> None:
        print("Downloading PyScript and Pyodide...", file=sys.stderr)
        for name, content in manifest.items():
            (folder / name).write_bytes(content)
        _run("npm", "ci", "--ignore-scripts", cwd=folder)

    return cached_folder("npm", manifest, install) / "node_modules"


def run_in_pyodide(node_modules: Path, script: Path, folder: Path, stdlib: Path) -> None:
    """Run a Python script in the page's own interpreter, with `folder` as its working folder."""
    _run("node", TOOLS / "run_pyodide.mjs", node_modules / "pyodide", stdlib, script, folder)


def _run(program: str, *arguments: str | Path, cwd: Path | None = None) -> str:
    executable = shutil.which(program)
    if executable is None:
        raise ToolError(f"{program} was not found. {ADVICE}")
    result = subprocess.run([executable, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise ToolError(f"The build stopped, because {program} failed:\n{result.stderr.strip()}")
    return result.stdout
