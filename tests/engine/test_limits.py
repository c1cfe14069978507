"""Each stated limit, from both sides."""

import pytest

from pyapp.engine.commands.refusals import Refusal
from pyapp.formats import saves
from pyapp.session import Session
from tests.engine.fights import played


@pytest.mark.parametrize(
    ("setting", "within", "beyond"),
    [
        ("", f"add {'n' * 100}", f"add {'n' * 101}"),
        ("", f"add {'n' * 98} x9", f"add {'n' * 98} x10"),
        ("", "add Rat x499", "add Rat x500"),
        ("", "set Ash hp=99999", "set Ash hp=100000"),
        ("", "set Ash init=-999", "set Ash init=-1000"),
        ("", "set Ash init=999", "set Ash init=1000"),
        ("", "set Ash ac=99", "set Ash ac=100"),
        ("", "set Ash ac=-99", "set Ash ac=-100"),
        ("", "set Ash mod=-99", "set Ash mod=-100"),
        ("", "damage Ash 99999", "damage Ash 100000"),
        ("", f"effect Ash {'n' * 100}", f"effect Ash {'n' * 101}"),
        ("", f"counter Ash {'n' * 100} 1", f"counter Ash {'n' * 101} 1"),
        ("", "set Ash dex=0", "set Ash dex=-1"),
        ("", "set Ash mod=99", "set Ash mod=100"),
        ("", f"set Ash note={'n' * 5000}", f"set Ash note={'n' * 5001}"),
        ("", "effect Ash dazed rounds=9999", "effect Ash dazed rounds=10000"),
        ("", "damage Ash 1000d6", "damage Ash 1001d6"),
        ("", "damage Ash d1000", "damage Ash d1001"),
        ("", "damage Ash 999d100+99", "damage Ash 999d100+100"),
        ("", f"damage Ash 10{'+1' * 49}", f"damage Ash 100{'+1' * 49}"),
        ("", "damage Ash 1".ljust(100_000), "damage Ash 1".ljust(100_001)),
        ("; start", f"ready {'n' * 200}", f"ready {'n' * 201}"),
        ("; start" + "; grant Ash" * 18, "grant Ash", "grant Ash; grant Ash"),
        ("".join(f"; counter Ash c{n} 1" for n in range(50)), "counter Ash c0 2", "counter Ash c50 2"),
        ("".join(f"; action Ash a{n} hit=1" for n in range(60)), "action Ash a0 hit=2", "action Ash a60 hit=2"),
        ("", f"action Ash Hit damage={','.join('1' * 10)}", f"action Ash Hit damage={','.join('1' * 11)}"),
        (
            "; action Ash a hit=1",
            f"action Ash All blows={','.join('a' * 20)}",
            f"action Ash All blows={','.join('a' * 21)}",
        ),
        (
            "; action Ash a hit=1; action Ash b blows=a,a,a,a,a",
            "action Ash c blows=b,b,b,b",
            "action Ash c blows=b,b,b,b,a",
        ),
        (
            f"; action Ash a save=dex:9 damage=1 half; action Ash b blows={','.join('a' * 20)}; add Rat x26 hp=99",
            "use Ash b " + ",".join(f'"Rat {n}"' for n in range(1, 26)) + "",
            "use Ash b " + ",".join(f'"Rat {n}"' for n in range(1, 27)),
        ),
        ("; effect Ash dazed" * 1999, "effect Ash dazed", "effect Ash dazed; effect Ash dazed"),
    ],
    ids=lambda text: text[:24],
)
def test_a_limit(setting, within, beyond):
    session = played(f"system fluid; add Ash init=10 hp=9{setting}")
    before = session.encounter

    assert played(within, session).encounter != before

    session.undo()
    with pytest.raises(Refusal):
        played(beyond, session)


def test_undo_goes_back_200_steps_and_the_log_further():
    session = played("add Ash hp=999" + "; damage Ash 1" * 250 + "; undo" * 200)

    assert session.run("show Ash hp") == "949"
    assert session.run("undo") == "refused: There is nothing to undo."
    assert [event.text for event in session.history.log][::50] == ["Added Ash.", "Ash takes 1, and has 949 left."]
    assert played("redo" + "; redo" * 199, session).run("show Ash hp") == "749"


def test_no_step_is_lost_from_the_log_or_told_twice():
    session = played("add Ash hp=999" + "; damage Ash 1" * 203)
    assert [event.text for event in session.history.log[1:]] == [
        f"Ash takes 1, and has {left} left." for left in range(998, 795, -1)
    ]


def test_a_roll_off_outlasts_two_thousand_equal_faces():
    session = Session()
    for line in ("add Ash init=9", "add Bo init=9", f"dice {'7 ' * 2000}3 8", "start"):
        assert session.run(line) == ""
    assert session.run("order") == "Bo 9, Ash 9"
    assert saves.read_file(saves.write_file(session.save)).history.present.encounter == session.encounter
