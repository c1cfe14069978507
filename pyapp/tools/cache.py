"""Keep slow build results in the user's cache folder."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from pyapp.tools.sources import Files


def fingerprint(files: Files) -> str:
    """Give a short id that changes with any name or content."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:12]


def cached_folder(name: str, inputs: Files, fill: Callable[[Path], None]) -> Path:
    """Return the folder that `fill` made for these inputs, calling it first if need be.

    A folder appears by one rename and never changes, so builds that run at once need no lock.
    """
    root = Path(os.environ.get("SEGUE_CACHE") or user_cache_path("segue", appauthor=False)).resolve()
    folder = root / f"{name}-{fingerprint(inputs)}"
    if not folder.is_dir():
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=root, prefix="unfinished-") as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build got there first, with the same result.
                    raise
    return folder
