import re
import zlib
from urllib.parse import quote

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.formats import links
from pyapp.formats.data.unreadable import CutShort, Damaged, NotSegues, TooLarge, TooNew, Unreadable, WrongKind
from pyapp.formats.links import abridged, base62
from pyapp.formats.saves import snapshot
from pyapp.systems.turns.state import Fight
from tests.library import fights

ADDRESS = "https://someone.github.io/segue/#"


@pytest.fixture(scope="module")
def fragment():
    return links.gm_fragment(fights.example("fluid").encounter)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("size", "longest"), [(12, 1000), (30, 2000)])
def test_a_link_fits_one_chat_message(system, size, longest):
    for seed in range(3):
        encounter = fights.realistic(system, size, seed, rounds=3 + seed).encounter
        fragment = links.gm_fragment(encounter, {"5f3a9c1e": 187})
        assert len(ADDRESS + fragment) <= longest
        assert re.fullmatch(r"gm\.\d+\.[0-9A-Za-z]+", fragment)
        assert snapshot.write(links.read_gm(fragment)) == abridged.abridge(encounter)


def test_a_mark_keeps_its_roll_and_its_last_move():
    session = fights.played("add Ann init=9", "add Bo init=1", "start", "place Bo 2", "place Bo 3", "place Bo 4")
    roll, *_, last = session.table().fight.order[2].why
    assert links.read_gm(links.gm_fragment(session.encounter)).fight[Fight].order[2].why == (roll, last)


def test_any_names_come_through():
    names = ["#@~^|", "7", "F1", "Orc", "Orc (big)", "007", "<img src=x>", "שלום 🐉", "why", "turn", "modifier"]
    session = fights.played("system fluid", *(f'add "{name}" init=10' for name in names), "start")
    assert snapshot.write(links.read_gm(links.gm_fragment(session.encounter))) == abridged.abridge(session.encounter)


@pytest.mark.parametrize(
    "dress", ["#{}", ADDRESS + "{}", "{}.", "{}),", "<" + ADDRESS + "{}>", "{}**", "{}_", "{}%29", "{} see you!", "{}…"]
)
def test_what_chat_programs_put_around_a_link_does_no_harm(fragment, dress):
    assert links.read_gm(dress.format(fragment)) == links.read_gm(fragment)


def test_a_link_may_be_percent_encoded_or_wrapped(fragment):
    for text in (quote(ADDRESS + fragment), fragment.replace(".", "%2E"), f"{fragment[:70]}\r\n {fragment[70:]}"):
        assert links.read_gm(text) == links.read_gm(fragment)


def test_a_link_cut_anywhere_is_cut_short(fragment):
    for length in range(3, len(fragment)):
        with pytest.raises(CutShort):
            links.read_gm(fragment[:length])


def test_a_link_changed_anywhere_is_damaged(fragment):
    for index in range(len("gm.1.LLLL"), len(fragment)):
        with pytest.raises(Damaged):
            links.read_gm(
                fragment[:index] + ("*" if index % 9 == 0 else "ab"[fragment[index] == "a"]) + fragment[index + 1 :]
            )


@pytest.mark.parametrize(
    ("text", "error"), [("", NotSegues), ("#top", NotSegues), ("pako:eNpVjs", NotSegues), ("gm.999.abc", TooNew)]
)
def test_other_fragments_get_their_own_message(text, error):
    with pytest.raises(error):
        links.read_gm(text)


@pytest.mark.parametrize("kind", ["player", "live"])
def test_other_kinds_are_plain_to_see_and_are_no_gm_link(kind):
    packed = links.pack(kind, {"any": [1, None, "é"]})
    assert (links.kind_of(f"#{packed}"), links.kind_of("#top")) == (kind, None)
    assert links.unpack(packed) == (kind, snapshot.VERSION, {"any": [1, None, "é"]})
    with pytest.raises(WrongKind):
        links.read_gm(packed)
    with pytest.raises(Damaged):
        links.read_gm(packed.replace(kind, "gm", 1))


def test_a_link_is_not_inflated_past_the_limit():
    deflated = zlib.compress(b" " * 20_000_000, wbits=-15)
    body = base62.encode(deflated + zlib.crc32(b"gm.1." + deflated).to_bytes(4))
    with pytest.raises(TooLarge, match="5 MB"):
        links.unpack(f"gm.1.{base62.spell(len(body), 4)}{body}")


@pytest.mark.parametrize(
    ("version", "data"),
    [
        (1, ["", {"creatures": [10**12, {}]}]),
        (1, ["x" * 100_000, {"fight": {"why": [0] * 100_000}}]),
        (2, {"patterns": [], "creatures": [10**12, {}]}),
        (2, {"patterns": [["verbatim", "x" * 100_000]], "fight": {"why": [0] * 100_000}}),
        (2, {"patterns": [["list", *[None] * 100_000]], "fight": {"why": [0] * 100_000}}),
    ],
    ids=["rows-1", "why-1", "rows-2", "long-why-2", "wide-why-2"],
)
def test_a_short_link_cannot_unfold_into_a_huge_encounter(version, data, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(snapshot, "VERSION", version)
        fragment = links.pack("gm", data)
    with pytest.raises(Unreadable, match=r"more than an encounter can hold|5 MB"):
        links.read_gm(fragment)
