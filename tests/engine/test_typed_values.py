"""What a field takes, what it suggests, and how it turns the rest away."""

import pytest

from pyapp.engine import gate
from pyapp.engine.commands.base import command
from pyapp.engine.commands.refusals import ParseError
from pyapp.engine.rules.roster import written
from pyapp.engine.rules.targets import Name
from tests.engine.fights import played


def test_a_note_keeps_its_lines():
    session = played("add Ash")
    session.do(command("set", who="Ash", note="owes gold\nfears fire "))
    assert session.encounter.creatures[0].note == "owes gold\nfears fire"


def test_a_control_character_is_refused():
    with pytest.raises(ParseError, match="control character"):
        played("add Ash").do(command("set", who="Ash", note="ring\a"))


def test_the_gate_knows_no_command_of_another_system():
    with pytest.raises(ParseError, match="no command “shift”"):
        gate.play(played("system classic").table(), command("shift"))


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (Name(), ("Ash", "Late")),
        (Name(present=True), ("Ash",)),
        (Name(events=True), ("Ash", "Late", "Roof")),
    ],
)
def test_a_name_suggests_those_whom_it_would_take(kind, names):
    assert kind.suggestions(played("add Ash; add Late arrives=2; event Roof 3; start").table()) == names


@pytest.mark.parametrize(
    ("script", "line", "reason"),
    [
        ("system segments", f"add Ash fixed={','.join('1' * 21)}", "at most 20 numbers, not 21"),
        ("add Ash", "effect Ash held until=start:", "is start:NAME or end:NAME"),
        ("add Ash", f"damage {'z' * 101} 1", f"“{'z' * 100}…”"),
        ("add Ash", f"damage {'z' * 100} 1", f"“{'z' * 100}”"),
        ("add Ash", "damage zzz 1", "Try Ash."),
        ("system fluid", "option", "The options are: game, surprise."),
        ("system classic", "option", "The options are: game."),
        ("system fluid; add Ash init=9; start", "delay 21", "from 1 to 20, not 21"),
        ("system fluid; add Ash init=9; start", "feat quick 2", "takes swift, move or standard"),
        ("system fluid; add Ash init=9; start", "feat rapid move", "takes a number"),
        ("system fluid", "add Ash feats=adaptive", "needs two other initiative feats. (F21)"),
        ("system segments; add Ash; start", "hinder Ash 2", "Declare a task with its round"),
        ("system segments; add Ash attacks=0; start; step", "hinder Ash 2", "no action left to delay. (S16)"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_says_what_would_do(script, line, reason):
    assert reason in played(script).run(line)


def test_a_creature_is_written_out_with_whether_it_is_in_a_group():
    session = played("add Ash; add Orc x2 group")
    assert [written(session.rules, each)["group"] for each in session.encounter.creatures] == [
        ("no",),
        ("yes",),
        ("yes",),
    ]
