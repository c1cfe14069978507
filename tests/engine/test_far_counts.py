from pyapp.engine.player_view.view import player_view
from pyapp.formats.saves import snapshot
from pyapp.session import Session


def played(*lines):
    session = Session()
    assert {session.run(line) for line in lines} == {""}
    return session


def test_a_count_stops_where_a_save_still_takes_it():
    session = played("system fluid", "add Wren init=9", "add Ogre init=5", "start", "lag Ogre 99")
    for line in ["shift Ogre -999"] * 101 + ["next"]:
        session.run(line)

    assert session.run("order") == "Wren 9, Ogre -99999"
    assert snapshot.read(snapshot.write(session.encounter)) == session.encounter


def test_players_are_not_told_a_next_turn_that_compress_will_change():
    session = played("system fluid", "add Wren init=9", "add Ogre init=5", "compress Ogre 9", "start", "next")

    assert player_view(session.rules, session.history).next == ()
    session.run("next")
    assert session.run("now") == "round 2 at 14: Ogre"
