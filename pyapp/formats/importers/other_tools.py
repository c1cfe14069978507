"""Recognise the files of tools that Segue does not read, so that a refusal can say what to do instead."""

import re

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.node import Node

_PASTE = "Open the creature there, copy its stat block as text, and paste that."
_TYPE_IN = "Type the character's name, hit points, AC and initiative bonus into Add, or list them in a spreadsheet."

# Each tool has the advice for it, and some paths that only its JSON has.
_JSON = {
    "5etools": (_PASTE, ["hp.average", "hp.special", "_copy.source"]),
    "CritterDB": (_PASTE, ["stats.abilityScores", "stats.numHitDie"]),
    "D&D Beyond": (_TYPE_IN, ["baseHitPoints", "overrideStats"]),
    "PF2 Tools (monster.pf2.tools)": (_PASTE, ["hp.benchmark", "ac.benchmark", "perception.benchmark"]),
    "Tetra-cube's stat block generator": (_PASTE, ["dexPoints"]),
}
_XML = {
    "Fight Club 5e or Game Master 5e": (_PASTE, r"compendium|campaign|characters|pc\s+version"),
    "Fantasy Grounds": (_PASTE, r"root\s[^<>]{0,200}\brelease="),
    "Hero Lab": ("Output its stat block as plain text, and paste that.", r"document\s+signature=.Hero Lab"),
}
_XML_PROLOGUE = r"\s*+(?:<[?!][^<>]{0,1000}+>\s*+){0,10}+"


def recognises(entry: Node) -> bool:
    return bool(refusal(entry))


def refusal(entry: Node) -> str:
    """Return the reason to refuse this JSON, or nothing if it is not from one of these tools."""
    tools = (_message(tool, advice) for tool, (advice, paths) in _JSON.items() if any(path in entry for path in paths))
    return next(tools, "")


def refuse_xml(text: str) -> None:
    for tool, (advice, root) in _XML.items():
        if re.match(rf"{_XML_PROLOGUE}<(?:{root})", text):
            raise Unreadable(_message(tool, advice))


def _message(tool: str, advice: str) -> str:
    return f"This is from {tool}, whose files Segue does not read. {advice}"
