"""Files that others wrote, from the folder that SEGUE_SAMPLES names.

Each subfolder has an `expected.json` that maps a file name to a list of creatures, with the keys of `values` below.
"""

import json
import os
from pathlib import Path

import pytest

from pyapp.formats.importers import read

FOLDER = os.environ.get("SEGUE_SAMPLES")
CASES = [
    pytest.param(labels.parent / name, creatures, id=f"{labels.parent.name}/{name}")
    for labels in (sorted(Path(FOLDER).glob("*/expected.json")) if FOLDER else [])
    for name, creatures in json.loads(labels.read_text(encoding="utf-8")).items()
]
# Where the labels have none of these, the reader must not make one up.
ESSENTIAL = {"dex", "int", "hp", "ac", "init"}


def values(block):
    return {
        "name": block.name,
        "count": block.count,
        "dex": block.scores.dexterity,
        "int": block.scores.intelligence,
        "dex_mod": block.modifiers.dexterity,
        "int_mod": block.modifiers.intelligence,
        "init": block.initiative,
        "hp": block.hp,
        "hp_max": block.max_hp,
        "ac": block.ac,
        "flat_footed": block.flat_footed_ac,
        "ac_dodge": block.dodge,
        "level": block.level,
        "bab": block.bab,
        "attacks": block.attacks,
    }


@pytest.mark.skipif(not FOLDER, reason="SEGUE_SAMPLES names no folder")
@pytest.mark.parametrize(("path", "creatures"), CASES)
def test_sample_gives_its_labelled_values(path, creatures):
    batch = read(path.read_bytes())

    assert not batch.problems
    for block, labels in zip(batch.blocks, creatures, strict=True):
        found = values(block)
        expected = {
            key: value
            for key, value in (labels | labels.get("derived", {})).items()
            if key in found and (value is not None or key in ESSENTIAL)
        }
        assert {key: found[key] for key in expected} == expected
        blank = {field for field in ("max_hp", "ac", "initiative") if getattr(block, field) is None}
        assert blank <= {doubt.field for doubt in block.doubts}
