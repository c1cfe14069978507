from pathlib import Path

import pytest

from pyapp.formats.importers import read


@pytest.fixture(scope="session")
def blocks():
    """One invented creature, the Bog Lantern, as each game and each way of copying prints it."""
    return {path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "blocks").iterdir()}


@pytest.fixture(scope="session")
def only():
    """Read a source that must give one creature and no problems."""

    def read_one(source, bestiary=None):
        batch = read(source, bestiary)
        assert batch.problems == ()
        (block,) = batch.blocks
        return block

    return read_one
