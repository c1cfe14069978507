"""The log gives the numbers behind each move, and its rule."""

import pytest

from pyapp.engine.text.sentences import Tone
from tests.engine.fights import played, said

PAIR = "add Ash init=20 hp=20; add Birch init=15 hp=20; start"


@pytest.mark.parametrize(
    ("script", "sentence"),
    [
        (
            "system classic; add Ash dex=16 mod=-1; dice 11; start",
            "Ash: Initiative 13 = d20 11 + 3 Dex - 1 modifier. (C1)",
        ),
        (
            "system classic; add Ash init=9; add Birch init=9; dice 4 4 2 7; start",
            "Roll-off on 9, try 2: Ash 2 and Birch 7. (G11)",
        ),
        (
            "system classic; add Ash awareness=2; dice 9; notice Ash 12",
            "Ash is unaware: 11 = d20 9 + 2 awareness, against DC 12. (C7)",
        ),
        ("system 5e2024; add Ash advantage; dice 3 17; start", "Ash: Initiative 17 = d20 17 (of 3 and 17)."),
        (f"system classic; {PAIR}; act basic", "Ash takes a basic action, and has 6 seconds left. (C22)"),
        (f"system classic; {PAIR}; delay 22", "Ash delays from 20 to 22 of the next round. (C10)"),
        (f"system classic; {PAIR}; ready; trigger Ash", "Ash interrupts Birch, and moves from 20 to 15. (C17)"),
        (f"system classic; {PAIR}; dice 2 5; damage Ash 2d6+1", "Damage: 2d6+1 gives 8, from 2 and 5."),
        (
            f"system classic; {PAIR}; temp Ash 2; damage Ash 9 half=Ash",
            "Ash takes 4 (half of 9), 2 of it from temporary hit points, and has 18 left.",
        ),
        (f"system classic; {PAIR}; next; next; next; next; end", "The fight ends in round 3, after 30 s."),
        ("system fluid; add Ash init=31; start; next", "Ash ends on 31, and goes again on 11. (F6)"),
        (
            "system fluid; add Ash init=18 feats=improved,quick; start; feat quick standard; next",
            "Ash ends on 22 (18 +4 from feats), and goes again on 2. (F6)",
        ),
        ("system fluid; add Ash init=31; start; shift Ash -1; next", "Ash does not go again: it was shifted. (F7)"),
        ("system fluid; add Ash init=-2; start", "Ash did not act on -2, and gains 20: 18. (F8)"),
        (
            f"system fluid; {PAIR}; shift Birch -17",
            "Birch is shifted by -17, from 15 to -2: no turn in this round. (F9)",
        ),
        (f"system fluid; {PAIR}; lag Birch 2; next; next", "Birch moves from 15 to 13, by lag 2. (F10)"),
        (f"system fluid; {PAIR}; add Cedar init=24", "Cedar joins on 20, not 24, with +4 for ties there. (F14)"),
    ],
)
def test_a_sentence_carries_its_numbers(script, sentence):
    assert sentence in said(played(script))


@pytest.mark.parametrize(
    ("script", "notice"),
    [
        (f"system classic; {PAIR}; effect Ash dazed until=start:Birch; next", "“dazed” ends on Ash. (G5)"),
        (f"system classic; {PAIR}; damage Birch 20", "Birch is down. (G3)"),
        (f"system classic; {PAIR}; delay; next", "Ash loses the delayed turn: its turn has come round. (C13)"),
        (f"system classic; {PAIR}; add Cedar init=1 arrives=2; next; next", "Cedar arrives. (G6)"),
        (
            f"system classic; {PAIR}; ready caster; trigger Ash; damage Birch 1",
            "Birch is hurt while starting a spell: the spell may be lost. (C21)",
        ),
        (
            f"system classic; {PAIR}; effect Birch held save=Wis at=start; next",
            "Reminder: Birch has a save to make against “held”, Wis.",
        ),
        (
            f"system classic; {PAIR}; effect Ash held save=Wis at=end; next",
            "Reminder: Ash has a save to make against “held”, Wis.",
        ),
        (
            f"system 5e2014; {PAIR}; effect Birch held concentration=Ash; damage Ash 1",
            "Ash needs a Constitution save against DC 10 to keep concentrating. (P2)",
        ),
        (
            f"system 5e2014; {PAIR}; effect Birch held concentration=Ash; effect Ash blessed concentration=Ash",
            "Ash is also concentrating on held. (P2)",
        ),
        (
            f"system 5e2014; {PAIR}; set Ash side=party; damage Ash 20; deathsave Ash 1; deathsave Ash 2",
            "Ash dies: it has failed three death saves. (D2)",
        ),
        ("system fluid; add Ash; lag Ash 2; switch classic", "“lag” belongs to fluid, and is left behind."),
        (
            "system classic; event Roof 15; switch segments",
            "Roof moves to 1. An event lands on a segment from 1 to 10, not on 15. (P3)",
        ),
    ],
)
def test_the_gm_is_told(script, notice):
    events = played(script).history.present.log
    assert [str(event) for event in events if event.tone is Tone.NOTICE] == [notice]


@pytest.mark.parametrize(
    "script",
    [
        "ready brace; trigger Ash; damage Birch 1",
        "ready caster; trigger Ash; damage Ash 1",
        "effect Birch held save=Wis at=end; next",
        "effect Birch held; clear Birch held",
    ],
)
def test_the_gm_is_not_told_what_does_not_apply(script):
    events = played(f"system classic; {PAIR}; {script}").history.present.log
    assert Tone.NOTICE not in {event.tone for event in events}


@pytest.mark.parametrize(
    ("override", "sentence"),
    [
        ("move Birch before Ash", "Birch moves from 15 to 20, before Ash."),
        ("place Birch 3", "Birch moves from 15 to 3."),
        ("give Birch", "Birch gets the turn."),
    ],
)
def test_an_override_is_marked(override, sentence):
    assert said(played(f"system d20; {PAIR}; {override}"))[0] == f"Override: {sentence} (G9)"


def test_a_turn_is_announced_before_what_its_start_brings():
    session = played(f"system classic; {PAIR}; effect Birch burning damage=3; next")
    assert said(session) == ["Birch acts, on 15.", "Birch takes 3 from “burning”, and has 17 left."]


def test_a_private_note_stays_out_of_the_log():
    assert said(played("add Ash; set Ash note=traitor")) == ["Ash: note."]


COUNTING = "system countup; add Kest init=1; add Orc init=4; start"


@pytest.mark.parametrize(
    ("script", "sentence"),
    [
        (
            "system countup; add Kest init=8 unaware; start",
            "Kest starts on segment 3 of round 2: d10 8 + 5 for surprise. (U6)",
        ),
        (f"{COUNTING}; add Imp init=2", "Imp starts on segment 3: d10 2, from 1:1. (U7)"),
        (f"{COUNTING}; next 7", "Kest recovers for 7 segments: the next turn is on segment 8. (U8)"),
        (f"{COUNTING}; cast 1 2 spell=Web", "Segment 2: Kest's Web lands."),
        (f"{COUNTING}; cast 1 2; next 5", "The spell's own recovery of 2 applies, not 5. (U9)"),
        (f"{COUNTING}; next; react Kest", "Kest takes an opportunity action, and has 2 left in this round. (U11)"),
        (f"{COUNTING}; ready; trigger Kest", "Kest uses its held action, and interrupts Orc. (U12)"),
        (
            f"{COUNTING}; daze Orc 2; daze Orc 3",
            "Orc is dazed for 3, in place of 2: the next turn moves from segment 6 to segment 7. (U10)",
        ),
        (
            "system segments; add Mira; start; declare Mira cast start=8 spell=Web; next",
            "Mira starts Web on segment 8: with a delay of 4 it lands on segment 2 of round 2. (S6)",
        ),
        (
            "system segments; add Mira; start; declare Mira undecided at=2; next; decide Mira attack delayed",
            "Mira decides to attack: it lands on segment 6. (S18)",
        ),
    ],
)
def test_a_sentence_on_a_clock_carries_its_segments(script, sentence):
    assert sentence in said(played(script))
