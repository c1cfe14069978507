"""The track as a list, for the exports and the players."""

import pytest

from pyapp.engine.track.lineup import is_up, lineup
from tests.engine.fights import axis, lanes, played


@pytest.mark.parametrize(
    ("script", "listed"),
    [
        # Where Wren was is left out, and its turn to come on 5 is put in.
        ("system fluid; add Wren init=45; add Ogre init=9; start; next", ["Wren 25", "Ogre 9", "Wren 5"]),
        ("system fluid; add Ogre init=25; add Imp init=5; start", ["Ogre 25", "Imp 5", "Ogre 5"]),
        (
            "system 5e2014; add Ash init=9; add Imp init=9 unaware; add Elm init=9; start",
            ["Ash 9.3", "Imp 9.2", "Elm 9.1"],
        ),
        (
            "system countup; add Imp init=2; add Elm init=2 dex=12; add Ash init=2 dex=14; start; next",
            ["Ash 1:2", "Elm 1:2", "Imp 1:2", "Ash 2:2"],
        ),
    ],
)
def test_places_are_listed_in_the_order_of_play(script, listed):
    assert [f"{lane.owner} {mark.when}" for lane, mark in lineup(lanes(played(script)).values())] == listed


def test_one_that_has_decided_on_something_later_is_still_up():
    session = played(
        "system segments; add Mira; add Orc fixed=2,3; start; declare Mira undecided at=2,3; next; next;"
        "decide Mira attack last"
    )
    up = [
        (str(lane.owner), mark.at)
        for lane, mark in lineup(lanes(session).values())
        if is_up(lane, mark, axis(session).now)
    ]
    assert up == [("Mira", 3), ("Orc", 3)]
