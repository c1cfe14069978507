import json
from pathlib import Path

import pytest

import pyapp
from pyapp.formats import links
from pyapp.formats.data.unreadable import CutShort, Damaged, NotSegues, TooLarge, TooNew, WrongKind
from pyapp.formats.links.player import payload, player_fragment, read_payload, read_player
from pyapp.session import Session
from pyapp.session.playback import play_back
from tests.players.fights import lined_up, sent, view
from tests.transcripts import TRANSCRIPTS

EXAMPLES = {path.name: path.read_text("utf-8") for path in Path(pyapp.__file__).parent.glob("examples/*.txt")}
PLAYED = TRANSCRIPTS | EXAMPLES


@pytest.fixture
def session():
    return lined_up("d20", "Ada side=party", "Ogre")


@pytest.mark.parametrize("name", sorted(PLAYED))
def test_every_moment_of_every_transcript_comes_back_as_it_was(name):
    session = Session()
    for _ in play_back(PLAYED[name], session):
        shown = view(session)
        assert read_payload(payload(shown)) == shown
    assert read_player(player_fragment(shown)) == shown


def test_the_two_links_do_not_open_as_each_other(session):
    with pytest.raises(WrongKind):
        read_player(links.gm_fragment(session.encounter))
    with pytest.raises(WrongKind):
        links.read_gm(player_fragment(view(session)))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("[]", NotSegues),
        ('{"version":1,"view":{"stage"', CutShort),
        ('{"version":99,"view":{}}', TooNew),
        ('{"version":1,"view":7}', Damaged),
        ('{"version":2,"view":7}', Damaged),
        ('{"version":2,"view":{"stage":"prepared","note":"x"}}', TooNew),
        pytest.param("[" * 10_000, Damaged, id="deep"),
        pytest.param(" " * 5_000_001, TooLarge, id="long"),
    ],
)
def test_other_text_is_refused(text, error):
    with pytest.raises(error):
        read_payload(text)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data.update(acting=["Nobody"]), "no lane"),
        (lambda data: data.update(lanes=data["lanes"] * 2), "lane comes twice"),
        (lambda data: data.update(lanes=data["lanes"] * 300), "500 creatures"),
        (lambda data: data.pop("axis"), "no axis"),
        (lambda data: data["axis"].update(last=data["axis"]["first"]), "axis is impossible"),
        (lambda data: data["axis"].update(ticks=data["axis"]["ticks"] * 20), "axis is impossible"),
        (lambda data: data["lanes"][0].update(hp="9"), "whole number"),
        (lambda data: data["lanes"][0].update(marks=data["lanes"][1]["marks"]), "mark comes twice"),
    ],
)
def test_a_view_whose_parts_do_not_fit_is_refused(session, spoil, reason):
    data = json.loads(sent(session))
    spoil(data["view"])
    with pytest.raises((Damaged, TooLarge), match=reason):
        read_payload(json.dumps(data))
