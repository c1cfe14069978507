"""Write a site to a folder without harming anything else in it."""

from pathlib import Path

from pyapp.tools.errors import ToolError
from pyapp.tools.sources import Files

# This lists the files of the last build. Only those are ever replaced or removed.
RECORD = ".segue-files"


def check_folder(folder: Path) -> None:
    """Refuse anything but a new folder, an empty one or an earlier build."""
    if folder.exists() and not folder.is_dir():
        raise ToolError(f"{folder} is a file. Name a new or empty folder.")
    if folder.is_dir() and any(folder.iterdir()) and not (folder / RECORD).is_file():
        raise ToolError(f"{folder} holds files that Segue did not build. Name a new or empty folder.")


def write_site(site: Files, folder: Path) -> None:
    check_folder(folder)
    ours = _recorded(folder)
    for name in site.keys() - ours:
        if (folder / name).exists():
            raise ToolError(f"{folder / name} is in the way, and Segue did not build it. Move it, then build again.")

    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, ours | site.keys())  # First, so that an interrupted build can be run again.
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in ours - site.keys():
        (folder / name).unlink(missing_ok=True)
    _record(folder, set(site))


def _recorded(folder: Path) -> set[str]:
    record = folder / RECORD
    names = record.read_text(encoding="utf-8").splitlines() if record.is_file() else []
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _record(folder: Path, names: set[str]) -> None:
    (folder / RECORD).write_text("\n".join(sorted(names)), encoding="utf-8")
