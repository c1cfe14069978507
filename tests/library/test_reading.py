import json
from collections.abc import Mapping

import pytest
from attrs import frozen

from pyapp.engine.commands.refusals import ParseError
from pyapp.engine.state.encounter import Side
from pyapp.formats import saves
from pyapp.formats.data import bounded, changes
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import CutShort, Damaged, NotSegues, TooLarge, TooNew, UnknownPart, WrongKind
from pyapp.formats.saves import files, snapshot
from pyapp.library import Library
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from tests.library import fights


@frozen
class Sample:
    number: int = 0
    maybe: int | None = None
    flag: bool = False
    text: str = ""
    side: Side = Side.FOE
    items: tuple[str, ...] = ()
    pair: tuple[str, int] = ("", 0)
    by_id: Mapping[int, frozenset[int]] | None = None


@pytest.fixture(scope="module")
def file():
    return saves.write_file(fights.played('add "Zoë"', "start").save)


def test_records_leave_out_defaults_and_come_back_equal():
    sample = Sample(maybe=0, side=Side.PARTY, pair=("a", 1), by_id={3: frozenset({9, 1})})
    assert unstructure(sample) == {"maybe": 0, "side": "party", "pair": ["a", 1], "by_id": {"3": [1, 9]}}
    assert structure(unstructure(sample), Sample) == sample


WRONG = {
    "number": ["7", 1.5, 1.0, True, None, 10**20],
    "maybe": ["7", False],
    "flag": [1, "yes"],
    "text": [7, None, "\ud800"],
    "side": [[], 0],
    "items": ["ab", {}, [1]],
    "pair": [["a"], ["a", 1, 2], "a1"],
    "by_id": [[], {"03": []}, {"x": []}],
}


@pytest.mark.parametrize("key", WRONG)
def test_nothing_is_coerced_and_the_field_is_named(key):
    for value in WRONG[key]:
        with pytest.raises(ParseError, match=key):
            structure({key: value}, Sample)


@pytest.mark.parametrize(("data", "named"), [({"side": "Party"}, "value “Party”"), ({"other": 1}, "field “other”")])
def test_what_is_only_unknown_is_told_from_damage_and_is_named(data, named):
    with pytest.raises(UnknownPart, match=named):
        structure(data, Sample)


@pytest.mark.parametrize(
    ("part", "change", "fault"),
    [
        ("creatures", {"name": "BO"}, "share a name"),
        ("creatures", {"name": "x" * 101}, "too long"),
        ("creatures", {"id": 2}, "used twice"),
        ("creatures", {"ac": 100}, "AC must be from"),
        ("creatures", {"current_hp": 11}, "hit points"),
        ("creatures", {"stats": {"feats": ["quick", "quick"]}}, "Feats"),
        ("creatures", {"stats": {"feats": ["rapid"]}}, "Rapid Assault"),
        ("effects", {"targets": [9]}, "unknown creature"),
        ("effects", {"damage": "lots"}, "dice"),
        ("effects", {"rounds": 0}, "impossible time"),
    ],
)
def test_parts_that_do_not_fit_are_refused(part, change, fault):
    session = fights.played("system fluid", "add Ann hp=10", "add Bo", "start", "effect Ann slow rounds=2")
    data = json.loads(json.dumps(snapshot.write(session.encounter)))
    data[part][0] |= change
    with pytest.raises(Damaged, match=fault):
        snapshot.read(data)


def test_five_hundred_creatures_and_no_more():
    data = snapshot.write(fights.played().encounter) | {"last_id": 501}
    creatures = [{"id": number, "name": f"c{number}", "stats": {}} for number in range(1, 502)]
    assert len(snapshot.read(data | {"creatures": creatures[:500]}).creatures) == 500
    with pytest.raises(TooLarge, match="500 creatures"):
        snapshot.read(data | {"creatures": creatures})


def test_five_megabytes_and_no_more(file):
    assert Session.of(saves.read_file(file.ljust(5_000_000))).encounter.creatures
    with pytest.raises(TooLarge, match="5 MB"):
        Session.of(saves.read_file(file.ljust(5_000_001)))


@pytest.mark.parametrize("text", ["[" * 1_000_000, "[" * 33 + "]" * 33, '{"a":' * 9999 + "1" + "}" * 9999], ids=len)
def test_deep_nesting_never_reaches_the_parser(text):
    with pytest.raises(Damaged, match="nested"):
        bounded.loads(text, "file")


def test_brackets_in_text_are_not_nesting():
    data = ["\\", '"' + "[" * 99, json.loads("[" * 31 + "]" * 31)]
    assert bounded.loads(json.dumps(data), "file") == data


def test_a_file_cut_anywhere_is_cut_short(file):
    for length in range(len('{"segue":"encounter"'), len(file.rstrip())):
        with pytest.raises(CutShort):
            Session.of(saves.read_file(file[:length]))


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda file: file.replace('"version":2', '"version":999'), TooNew),
        (lambda file: file.replace('"version":2', '"version":' + "9" * 5000), Damaged),
        (lambda file: file.replace('"steps":', '"steps";'), Damaged),
        (lambda file: file.replace('"faces":[', '"faces":[21,'), Damaged),
        (lambda file: '{"name": "Goblin"}', NotSegues),
        (lambda file: b"\x89PNG\r\n", NotSegues),
        (lambda file: "", NotSegues),
        (lambda file: Library(MemoryStorage(), "").backup(), WrongKind),
    ],
)
def test_each_kind_of_bad_file_has_its_own_message(file, spoil, error):
    with pytest.raises(error):
        Session.of(saves.read_file(spoil(file)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_again_by_an_editor(file, encoding):
    again = json.dumps(json.loads(file), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert files.kind_of(again.encode(encoding)) == "encounter"
    assert Session.of(saves.read_file(again.encode(encoding))).run("roster") == "Zoë"


def test_a_step_cannot_multiply_what_was_there():
    with pytest.raises(ParseError):
        changes.applied([{}, {}], ["list", [0, 1], [0, 1]])


@pytest.mark.parametrize("key", ["count", "by"])
def test_a_count_that_would_take_for_ever_to_draw_is_refused(key):
    session = fights.played("system fluid", "add Ann init=7", "start", "compress Ann 7")
    text = json.dumps(snapshot.write(session.encounter))
    with pytest.raises(Damaged, match="count"):
        snapshot.read(json.loads(text.replace(f'"{key}": 7', f'"{key}": {10**15}')))
