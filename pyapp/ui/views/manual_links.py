"""This module draws the ways into the manual: a rule's number, a handout, and the manual itself."""

import re
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup, escape

from pyapp.engine.text import Sentence
from pyapp.engine.text.sentences import PHRASES
from pyapp.formats.notation.manual import RULE_NUMBER
from pyapp.ui.views.quick import element

PUBLISHED = ("classic", "fluid", "segments", "countup")
"""Each of these systems has a guided fight and a handout."""

_CITING = re.compile(rf"(.*[.?!”] )\(({RULE_NUMBER})\)", re.DOTALL)
_CITED_WITHIN = re.compile(rf"\(({RULE_NUMBER})\)\.$")


@lru_cache(256)
def rule_link(number: str) -> Markup:
    """Draw a rule's number, which opens the rule above the page. See static/glue/reading.js."""
    return element("a", {"class": "cite", "href": f"manual/index.html#{number}", "data-rule": number}, escape(number))


def with_rule(sentence: Sentence) -> Markup:
    """Word a sentence as `str` does, with its rule as a link."""
    # A forecast cites its rule within its wording.
    within = _CITED_WITHIN.search(PHRASES[sentence.code].wording)
    if not (rule := within[1] if within else sentence.rule):
        return escape(str(sentence))
    text, _, ending = str(sentence).rpartition(f"({rule})")
    return Markup("%s(%s)%s") % (text, rule_link(rule), ending)


def citing(text: str) -> Markup:
    """Link the rule that follows the last full stop of a refusal or of a card's line. A name never stands there."""
    found = _CITING.fullmatch(text)
    return Markup("%s(%s)") % (found[1], rule_link(found[2])) if found else escape(text)


def manual_link(label: str = "Manual", page: str = "index") -> Node:
    """Draw a button that opens the manual in a tab of its own, so that the fight stays open."""
    return h.a(".button", href=f"manual/{page}.html", target="_blank")[label]


def handout_link(system: str, label: str, house_times: tuple[tuple[str, int], ...] = ()) -> Node:
    """Draw the way to a handout. Its address carries the table's own times, for static/manual/times.js."""
    times = "&".join(f"{key}={time}" for key, time in house_times)
    address = f"manual/handouts/{system}.html#{times}".removesuffix("#")
    return system in PUBLISHED and h.a(".button", href=address, data_handout=True)[label]
