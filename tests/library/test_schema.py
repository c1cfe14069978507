"""Formats grow by addition: what any version wrote is a subset of what is read today."""

import re
import subprocess
import sys

import attrs
import pytest

from pyapp.engine.core.ruleset import System
from pyapp.engine.text import sentences
from pyapp.engine.track.marks import Mark
from pyapp.formats import links
from pyapp.formats.saves import snapshot
from pyapp.systems.fluid.system import FLUID
from tests.engine import trials
from tests.library import schema, versions
from tests.transcripts import ROOT

NOT_D20 = "(5e2014|5e2024|pf2)"
MIGRATED = {
    1: {
        # These are renamed.
        r"^(segments\.fight\.agenda\.bookings\[\])\.deed\b": r"\1.kind",
        r"^(file\.steps\[\])\.events\b": r"\1.log",
        r"^(player\.lanes\[\]\.(marks|bars)\[\])\.sign\b": r"\1.kind",
        r"^(player\.lanes\[\]\.marks\[\])\.tense\b": r"\1.status",
        r"^(5e20..\.creatures\[\]\.stats)\.con_save: .*": r"\1.saves[]: str",
        # A level may now be left out. These systems still play that as level 1.
        r"^((fluid|countup)\.creatures\[\]\.stats\.level): int = 1$": r"\1?: int = null",
        # An open check has taken the place of this.
        r"^5e20..\.fight\.death_saves.*\.rolled_in: .*": "",
        # Worded text becomes sentences. Those of the log are read last, so their type is not in the schema.
        r"(\.why\[\]): str$": r"\1: Sentence",
        r"^(file(\.steps\[\])?\.log\[\]): record$": r"\1: Any",
        r"^file(\.steps\[\])?\.log\[\]\.(text|rule|tone): .*": "",
        # These were taken and ignored, and are removed.
        r"^fluid\.creatures\[\]\.stats\.ambusher: .*": "",
        r"^pf2\.creatures\[\]\.stats\.awareness: .*": "",
        rf"^{NOT_D20}\.creatures\[\]\.stats\.(dodge|flat_ac\?|alert|ambusher): .*": "",
        rf"^{NOT_D20}\.fight\.moved(\[\])?: .*": "",
        # These were inherited and never set, so nothing that was saved holds them.
        rf"^{NOT_D20}\.fight\.(fresh|unready|roll_offs)(\[\])*: .*": "",
        r"^5e2024\.fight\.surprised(\[\])?: .*": "",
    }
}
"""This lists, by version, all that the next version renames or removes in the lines of its schema."""


def released(version):
    """Give a version's schema as the migrations leave it."""
    paths = sorted(versions.FIXTURES.glob(f"v{version}/schema*.txt"))
    lines = [line for path in paths for line in schema.read(path.read_text("utf-8"))]
    for step in range(version, snapshot.VERSION):
        for pattern, replacement in MIGRATED[step].items():
            before, lines = lines, [re.sub(pattern, replacement, line) for line in lines]
            assert step > version or lines != before, f"{pattern} changes nothing"
    return list(filter(None, lines))


def broken():
    return schema.breaks(released(snapshot.VERSION), schema.today())


@pytest.mark.parametrize("version", range(1, snapshot.VERSION + 1))
def test_every_released_schema_is_a_subset_of_todays(version):
    lines = released(version)
    assert {"classic", "file", "storage", "party", "player", "live"} <= {line.partition(":")[0] for line in lines}
    assert schema.breaks(lines, schema.today()) == [], (
        "Old saves would not open. See docs/contributing/format-changes.md."
    )


def test_a_field_with_a_default_needs_no_new_version_and_no_new_fixture(monkeypatch):
    link = (versions.CURRENT / "fluid.link").read_text("utf-8")
    before = links.read_gm(link)
    with trials.installed(monkeypatch, "fluid", System(FLUID.scheduler, (*FLUID.features, trials.Blinded()))):
        assert "fluid.creatures[].stats.blindsight: bool = false" in schema.today()
        assert broken() == []
        assert links.read_gm(link) == before


def test_renaming_a_field_of_a_mark_is_caught(monkeypatch):
    renamed = [each.evolve(name="state") if each.name == "status" else each for each in attrs.fields(Mark)]
    monkeypatch.setattr(Mark, "__attrs_attrs__", tuple(renamed))
    assert broken() == [
        "player.lanes[].marks[].status is gone",
        "player.lanes[].marks[].state is new, and has no default",
    ]


def test_renaming_the_code_of_a_phrase_is_caught(monkeypatch):
    monkeypatch.setitem(sentences.PHRASES, "level", schema.every_phrase()["tie"])
    monkeypatch.delitem(sentences.PHRASES, "tie")
    assert broken() == ["phrase.tie is gone"]


@pytest.mark.parametrize(
    ("old", "new", "fits"),
    [
        ("a.b: int = 0", "a.b: int = 1", False),
        ("a.b: int = 0", "a.b: int", False),
        ("a.b: int", "a.b: int = 0", True),
        ("a.b: int", "a.b: str", False),
        ("a.b: int", "a.b?: int", True),
        ("a.b?: int", "a.b: int", False),
        ("a.b: x|y", "a.b: x|z|y", True),
        ("a.b: x|y", "a.b: x", False),
        ("phrase.p: (who, by)", "phrase.p: (who, by, until)", True),
        ("phrase.p: ()", "phrase.p: (who)", True),
        ("phrase.p: (who, by)", "phrase.p: (by, who)", False),
        ("phrase.p: (who, by)", "phrase.p: (who, bystander)", False),
        ("phrase.p: (who, by)", "phrase.p: (who)", False),
    ],
)
def test_a_value_may_only_grow(old, new, fits):
    assert (schema.breaks([old], [new]) == []) == fits


def test_a_schema_reads_back_as_it_was_written():
    assert schema.read(schema.written(schema.today())) == schema.today()


def test_a_page_that_has_only_opened_its_library_can_word_every_phrase():
    """A phrase of a module that is loaded on first use would make a save seem to come from a newer version."""
    script = (
        "import pyapp.library, pyapp.catalogue, pyapp.engine.text.sentences as sentences;"
        "pyapp.catalogue.load_everything(); print(*sentences.PHRASES)"
    )
    known = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert set(known) == set(schema.every_phrase())
