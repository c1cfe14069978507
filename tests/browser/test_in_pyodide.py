"""The page has another Python, with a trimmed standard library."""

import json
from urllib.parse import quote

from pyapp.formats.importers import read
from tests.importers.test_json import LANTERNS
from tests.transcripts import ROOT, TRANSCRIPTS

PLAY = """
from pyapp.session.playback import differences
from pyapp.session import Session
{name: list(differences(text, Session())) for name, text in transcripts.items()}
"""
READ = """
from pyapp.formats.importers import read
{name: repr(read(text.encode())) for name, text in sources.items()}
"""
TOKEN = {"name": "Imp", "token": "a1", "totals": {"hp": 9}}
SOURCES = {
    **{path.name: path.read_text("utf-8") for path in ROOT.glob("tests/importers/blocks/*")},
    **{name: json.dumps(document) for name, document in LANTERNS.items()},
    "csv": "Name;HP;Init\nZoë;9;+2",
    "obsidian": "```encounter\ncreatures:\n  - 2: Imp, 9, 13, 3\n```",
    "foundry": json.dumps({"segue": "foundry-combat", "version": 1, "system": "dnd5e", "combatants": [TOKEN]}),
    "roll20": "segue-roll20:" + quote(json.dumps({"version": 1, "bar": 1, "turns": [TOKEN]}), safe=""),
}


def test_every_transcript_and_every_importer(open_page, run_python):
    page = open_page()

    assert run_python(page, PLAY, transcripts=TRANSCRIPTS) == {name: [] for name in TRANSCRIPTS}
    assert run_python(page, READ, sources=SOURCES) == {name: repr(read(text)) for name, text in SOURCES.items()}


def test_a_scenario_through_the_command_bar(open_gm):
    gm = open_gm()

    assert gm.differences(TRANSCRIPTS["segments-wounded-caster"], typed=True) == []
