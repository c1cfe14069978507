"""What a newer Segue may add is told from damage, and no sentence can crash the page."""

import json
from random import Random

import pytest

from pyapp.engine.player_view.view import player_view
from pyapp.engine.text.sentences import Sentence
from pyapp.formats import links, saves
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import Damaged, TooNew
from pyapp.formats.links import columns, reasons
from pyapp.formats.links.invitation import invite, read_live
from pyapp.formats.links.player import read_player
from pyapp.formats.saves import snapshot
from pyapp.session import Session
from pyapp.systems.turns.state import Fight
from tests.library import fights, schema

NEWER_LINK = r"^This link is from a newer version of Segue\. Update"

ADDITIONS = {
    "field “mood”": lambda data: data.update(mood=1),
    "field “size”": lambda data: data["creatures"][0].update(size=1),
    "field “luck”": lambda data: data["creatures"][0]["stats"].update(luck=1),
    "field “deck”": lambda data: data["fight"].update(deck=[1]),
    "field “suit”": lambda data: data["fight"]["order"]["places"][0].update(suit="x"),
    "field “jokers”": lambda data: data.update(options={"jokers": True}),
    "value “rival”": lambda data: data["creatures"][0].update(side="rival"),
    "value “lucky”": lambda data: data["creatures"][0]["stats"].update(feats=["lucky"]),
    "sentence “drew”": lambda data: data["fight"]["order"]["places"][0].update(why=[["drew", 7]]),
    "sentence “card”": lambda data: data["fight"]["order"]["places"][0].update(why=[["initiative", ["card"]]]),
    "system “popcorn”": lambda data: data.update(system="popcorn"),
    "game “6e”": lambda data: data.update(game="6e"),
}


@pytest.fixture(scope="module")
def session():
    return fights.played("system fluid", "add Ann dex=14 side=party", "add Bo", "start")


def data_of(session):
    return json.loads(json.dumps(snapshot.write(session.encounter)))


def as_link(data):
    return links.pack("gm", columns.fold(reasons.shorten(data)))


def as_file(data, log=()):
    steps = [{"change": [data], "log": log}]
    return json.dumps({"segue": "encounter", "version": snapshot.VERSION, "steps": steps})


def test_without_an_addition_both_open(session):
    assert links.read_gm(as_link(data_of(session))) == session.encounter
    assert Session.of(saves.read_file(as_file(data_of(session)))).encounter == session.encounter


@pytest.mark.parametrize("unknown", ADDITIONS)
def test_what_is_unknown_is_newer_in_a_link_and_newer_or_edited_in_a_file(session, unknown):
    ADDITIONS[unknown](data := data_of(session))
    with pytest.raises(TooNew, match=NEWER_LINK):
        links.read_gm(as_link(data))
    with pytest.raises(TooNew, match=f"newer version of Segue, or was edited: it has an unknown {unknown}"):
        Session.of(saves.read_file(as_file(data)))


@pytest.mark.parametrize(("line", "unknown"), [(["drew"], "sentence “drew”"), (["round//loud", 1], "value “loud”")])
def test_an_unknown_line_of_the_log_is_newer_or_edited(session, line, unknown):
    with pytest.raises(TooNew, match=f"or was edited: it has an unknown {unknown}"):
        Session.of(saves.read_file(as_file(data_of(session), [line])))


@pytest.mark.parametrize("addition", [{"glow": True}, {"kind": "card"}])
def test_what_is_unknown_in_a_player_link_is_newer(session, addition):
    data = json.loads(json.dumps(unstructure(player_view(session.rules, session.history))))
    data["lanes"][0]["marks"][0] |= addition
    with pytest.raises(TooNew, match=NEWER_LINK):
        read_player(links.pack("player", data))


def test_what_is_unknown_in_a_live_link_is_newer():
    with pytest.raises(TooNew, match=NEWER_LINK):
        read_live(links.pack("live", unstructure(invite("wss://example.org", bytes(65))) | {"seat": 1}))


MALFORMED = [7, None, {}, [], [7], [["tie"]], ["tie/a/b/c"], ["tie", {}], ["tie", 1.5], ["tie", True], ["tie", []]]
MALFORMED += [["tie", 10**20], ["tie", "\ud800"], ["tie", ["", [7]]]]


@pytest.mark.parametrize("sentence", MALFORMED, ids=ascii)
def test_a_malformed_sentence_is_damage(session, sentence):
    data = data_of(session)
    with pytest.raises(Damaged):
        Session.of(saves.read_file(as_file(data, [sentence])))
    data["fight"]["order"]["places"][0]["why"] = [sentence]
    with pytest.raises(Damaged):
        Session.of(saves.read_file(as_file(data)))


def test_every_phrase_can_be_worded_whatever_its_arguments():
    random, odd = (
        Random(0),
        [None, 0, -1, 2**53, "", "{who} [x] \\1", [""], ["", None, ["", 3]], ["list"], ["others", "x"]],
    )
    for code, phrase in schema.every_phrase().items():
        for _ in range(20):
            data = [code, *random.choices(odd, k=random.randrange(len(phrase.blanks) + 3))]
            sentence = structure(data, Sentence)
            assert isinstance(str(sentence), str)
            assert unstructure(sentence) == data


@pytest.mark.parametrize(
    ("patterns", "why"),
    [
        (7, [0]),
        ([["verbatim", "x"]], [1]),
        ([["verbatim", "x"]], [-1]),
        ([["verbatim", "x"]], "x"),
        ([["verbatim", 0]], [0]),
        ([["verbatim", 1]], [0, 99]),
        ([["verbatim", 7]], [0, 1]),
        ([{}], [0]),
    ],
)
def test_a_reason_that_does_not_fit_its_pattern_is_damage(session, patterns, why):
    def link(patterns, why):
        data = reasons.with_reasons(data_of(session), lambda *_: why)
        return links.pack("gm", columns.fold(data) | {"patterns": patterns})

    assert str(links.read_gm(link([["verbatim", 1]], [0, 2])).fight[Fight].order.places[0].why[0]) == "Bo"
    with pytest.raises(Damaged):
        links.read_gm(link(patterns, why))
