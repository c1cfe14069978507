"""The log tells how a roll or a command came out, and tells of nothing that did not happen.

Each case gives the part of the sentence that a GM acts on, so that the rest can be reworded.
"""

import pytest

from pyapp.engine import gate
from pyapp.engine.commands.base import command
from tests.engine.fights import played, said

PAIR = "add Ash init=20 hp=20 side=party; add Birch init=15 hp=20; start"
CLASSIC, FLUID, FIFTH = (f"system {name}; {PAIR}" for name in ("classic", "fluid", "5e2014"))
SAVING = f"{FIFTH}; effect Birch held concentration=Ash; damage Ash 1"
DYING = f"{FIFTH}; damage Ash 20"
COUNTING = "system countup; add Kest init=1; add Orc init=4 hp=9; start"
DECLARING = "system segments; add Mira hp=20 caster_level=20; add Orc fixed=3 hp=9; start"
WOUNDED = f"{DECLARING}; declare Mira cast start=1 level=3; next; damage Mira 6"

TOLD = [
    (f"{CLASSIC}; effect Ash,Birch slowed rounds=1", "Ash and Birch: slowed for 1 round."),
    (f"{CLASSIC}; effect Ash slowed", "until removed"),
    (f"{CLASSIC}; effect Ash slowed until=end:Birch", "until the end of Birch's next turn"),
    (f"{CLASSIC}; effect Ash sick value=1; value Ash sick 2", "sick is now 2"),
    (f"{CLASSIC}; damage Ash 20; heal Ash 3", "heals 3, and has 3 left"),
    (f"{CLASSIC}; damage Ash 5; heal Ash 20", "heals 5, and has 20 left: the other 15 would pass its maximum"),
    (f"{CLASSIC}; damage Ash 20; heal Ash 3", "Ash is up again"),
    (f"{CLASSIC}; damage Ash 5; heal Ash 20", "heals 5, and has 20 left: the other 15 would pass its maximum"),
    (f"{CLASSIC}; temp Ash 5; temp Birch,Ash 2", "Ash has 5 temporary"),
    (f"{CLASSIC}; counter Ash luck 3", "has 3 of luck"),
    (f"{CLASSIC}; counter Ash luck 3; spend Ash luck", "has 2 of 3 luck left"),
    (f"{CLASSIC}; counter Ash luck 3; counter Ash luck 0", "no longer counts luck"),
    (f"{CLASSIC}; set Ash ac=12 init= name=Elm", "ac 12, init cleared and now called Elm"),
    (f"{CLASSIC}; copy Birch", "Birch is now Birch 1"),
    (f"{CLASSIC}; copy Birch", "Added Birch 2"),
    (f"{CLASSIC}; remove Birch", "Birch leaves"),
    (f"{CLASSIC}; reveal hp", "The players see foes' hit points."),
    (f"{CLASSIC}; reveal hp; reveal hp=no", "Nothing extra"),
    (f"{CLASSIC}; next; next", "Round 2"),
    (f"{CLASSIC}; delay", "Ash delays, and waits"),
    (f"{CLASSIC}; delay 5", "from 20 to 5. (C10)"),
    (f"{CLASSIC}; delay 5; next", "Ash goes on, on 5"),
    (f"{CLASSIC}; ready brace", "readies an action: “brace against a charge”"),
    (f"{CLASSIC}; ready; next", "Ash loses the readied action"),
    (f"{CLASSIC}; ready; trigger Ash; next", "Birch goes on"),
    (f"{CLASSIC}; ready; trigger Ash; damage Birch 20; next", "Birch is down, and cannot go on"),
    (f"{CLASSIC}; add Elm init=9; ready; ready caster; trigger Ash; trigger Birch; damage Ash 1", "may be lost"),
    ("system classic; add Ash unaware; dice 12; notice Ash 12", "Ash is aware"),
    ("system classic; add Ash; add Birch unaware; start", "Unaware: Birch"),
    ("system classic; add Ash init=9; add Birch init=9; dice 2 7; start", "Roll-off on 9: Ash 2 and Birch 7"),
    ("system classic; add Ash init=15; switch countup", "Ash loses its init"),
    (f"{FLUID}; compress Birch 2", "compress, +2 a round, until removed"),
    (f"{FLUID}; compress Birch 1; next; next", "from 15 to 16, by compress 1"),
    (f"{FLUID}; shift Birch -14", "from 15 to 1. (F9)"),
    (f"{FLUID}; next; shift Ash -22", "from 20 to -2. (F9)"),
    (f"{FLUID}; shift Ash +5; next; next; ready", "it delayed or readied"),
    (f"{FLUID}; set Ash feats=improved,quick; feat quick move", "+2 on the count, to end on 22"),
    (f"{FIFTH}; add Elm init=17 unaware; next", "Elm is surprised, and loses the turn on 17"),
    (f"{FIFTH}; ready; trigger Ash", "as a reaction to Birch, and stays on 20"),
    (f"{SAVING}; concentrate Ash 10", "keeps concentration"),
    (f"{SAVING}; concentrate Ash 9", "loses concentration"),
    (f"{DYING}; deathsave Ash 10", "passes a death save with 10: 1 passed, 0 failed"),
    (f"{DYING}; deathsave Ash fail", "fails a death save with the GM's word: 0 passed, 1 failed"),
    (f"{COUNTING}; effect Orc lit segments=3", "for 3 segments"),
    (f"{COUNTING}; next", "Segment 4: Orc."),
    (f"{COUNTING}; next; next", "Round 2"),
    (f"{COUNTING}; add Imp", "(U7)"),
    ("system countup; add Kest init=1; start", "d10 1. (U5)"),
    (f"{COUNTING}; daze Kest 1; cast 2 3 spell=Web", "Web for 2 segments: it lands on segment 3"),
    (f"{COUNTING}; daze Kest 1; cast 2 3", "the next turn is on segment 7"),
    (f"{COUNTING}; daze Kest 1; next 2", "and 1 more for the daze"),
    (f"{COUNTING}; cast 1 2; next", "segment 4. (U9)"),
    (f"{COUNTING}; cast 5 2 spell=Web; daze Kest 0", "Kest loses Web"),
    (f"{COUNTING}; daze Kest 1", "Kest is dazed for 1, which adds"),
    (f"{COUNTING}; daze Orc 2", "dazed for 2: the next turn moves"),
    (f"{COUNTING}; ready shoot", "holds “shoot”"),
    (f"{COUNTING}; add Imp readied; trigger Imp", "in place of its first turn, and interrupts Kest. (U13)"),
    (f"{COUNTING}; give Orc; next", "Back to Kest"),
    (f"{COUNTING}; give Orc; give Kest; damage Orc 9; next", "Orc is down, so the interrupted turn ends"),
    (f"{COUNTING}; damage Orc 9; effect Orc mending heal=1; next", "Segment 4: Orc."),
    (f"{COUNTING}; event Tide 2; next; next 5", "Tide is an event, and keeps its segment"),
    (DECLARING, "Round 1: declarations"),
    (f"{DECLARING}; declare Mira cast start=3 task=draw", "after drawing a weapon: it lands on segment 7."),
    (f"{DECLARING}; declare Mira attack at=4", "will attack, and has rolled 4. (S1)"),
    (f"{DECLARING}; declare Mira attack at=4,5", "Mira usually rolls 1 d10"),
    (f"{DECLARING}; declare Mira cast start=6 then=cast", "Mira loses the second spell"),
    (f"{DECLARING}; declare Mira cast start=1 then=cast spell2=Web; next", "starts Web on segment 6"),
    (f"{DECLARING}; declare Mira attack at=3; next", "Mira rolls 3 at the table"),
    (f"{DECLARING}; declare Mira cast start=1; next", "lands on segment 5. (S6)"),
    (f"{DECLARING}; declare Mira cast start=1 then=cast; next", "lands on segment 10. (S8)"),
    (f"{DECLARING}; dice 3; next", "Mira rolls 3 for its attack."),
    (f"{DECLARING}; dice 3; next", "Orc attacks on 3, as fixed"),
    (f"{DECLARING}; option chart=on; next", "Mira attacks on 5, by the chart"),
    (f"{DECLARING}; dice 3; next", "Segment 3: Mira and Orc."),
    (f"{DECLARING}; dice 3; step", "Segment 1: nobody."),
    (f"{DECLARING}; dice 3; next; add Imp fixed=2,5", "Imp is too late for 2"),
    (f"{DECLARING}; declare Mira cantrips chosen=1; effect Mira bound; next", "is bound, and casts no cantrips"),
    (f"{DECLARING}; declare Mira undecided at=1,8; next; decide Mira attack now", "general action on segment 8"),
    (f"{DECLARING}; effect Orc held save=Wis; dice 9; next", "Orc has a save to make against “held”"),
    (WOUNDED, "DC 19 = 10 + 6 damage + level 3"),
    (f"{WOUNDED}; concentrate Mira 19", "passes against DC 19"),
    (f"{WOUNDED}; concentrate Mira 18", "fails against DC 19"),
    (
        f"{WOUNDED}; concentrate Mira 18",
        "Mira's spell moves from segment 5 to segment 8: the casting starts over on segment 4",
    ),
]

UNTOLD = [
    (f"{CLASSIC}; damage Ash 1", "up again"),
    (f"{CLASSIC}; damage Ash 1", "temporary"),
    (f"{CLASSIC}; damage Ash 20; damage Ash 1", "is down"),
    (f"{CLASSIC}; add Elm; damage Elm 1; temp Elm 2; damage Elm 1", "left"),
    (f"{CLASSIC}; next; next", "arrive"),
    (f"{CLASSIC}; effect Birch burning damage=1; next", "saves"),
    (f"{CLASSIC}; effect Birch held save=Wis; damage Birch 20; next", "saves"),
    (f"{FLUID}; next", "again"),
    (f"{FLUID}; add Elm init=20", "not 20"),
    (f"{COUNTING}; next 3", "own recovery"),
    (f"{COUNTING}; cast 1 2; next", "own recovery"),
    (f"{COUNTING}; cast 1 2; next 2", "own recovery"),
    (f"{COUNTING}; event Tide 2; next; next", "keeps its segment"),
    (f"{DECLARING}; declare Mira attack at=4", "usually"),
    (f"{DECLARING}; set Orc fixed=3,5; declare Orc attack at=4,6", "usually"),
    (f"{DECLARING}; declare Mira cast start=1 then=cast; next", "slips"),
    (f"{DECLARING}; dice 9; next; damage Orc 9; next", "loses"),
    (f"{DECLARING}; dice 9; next; hinder Orc 2", "cannot come before"),
]


@pytest.mark.parametrize(("script", "words"), TOLD, ids=[words for _, words in TOLD])
def test_the_log_tells(script, words):
    assert words in "\n".join(said(played(script)))


@pytest.mark.parametrize(("script", "words"), UNTOLD, ids=[words for _, words in UNTOLD])
def test_the_log_does_not_tell(script, words):
    log = "\n".join(said(played(script)))
    assert log
    assert words not in log


@pytest.mark.parametrize(("segments", "words"), [(0, "no spell under way"), (2, "2 adds nothing")])
def test_a_daze_that_changes_nothing_says_why(segments, words):
    table = played(f"{COUNTING}; daze Orc 2").table()
    gate.play(table, command("daze", who="Orc", segments=segments))
    assert [words in event.text for event in table.log] == [True]
