"""Find the files that a site is made from, in a checkout or in an installed wheel."""

from collections.abc import Mapping
from pathlib import Path

Files = Mapping[str, bytes]
"""This holds contents by relative path, with forward slashes."""

TOOLS = Path(__file__).resolve().parent
PACKAGE = TOOLS.parent
# A wheel carries index.html, static/ and the npm manifest in tools/page. A checkout has them at its root.
PAGE = TOOLS / "page" if (TOOLS / "page").is_dir() else PACKAGE.parent


def read_tree(folder: Path) -> Files:
    """Read the files in a folder, but for hidden ones and caches. Each path starts with the folder's name."""
    paths = (path.relative_to(folder.parent) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder.parent / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def app_files() -> Files:
    """Give the part of `pyapp` that runs in the page, with its data files."""
    return {name: content for name, content in read_tree(PACKAGE).items() if not name.startswith("pyapp/tools/")}
