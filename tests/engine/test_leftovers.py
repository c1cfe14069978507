"""What is over leaves nothing in the state, or saves and links would grow through a long fight."""

import pytest

from pyapp.catalogue import SYSTEMS
from tests.engine.fights import played


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_effect_that_has_ended_leaves_nothing_behind(system):
    session = played(f"system {system}; add Ash; start")
    fight = session.encounter.fight
    assert played("effect Ash slowed rounds=3; clear Ash slowed", session).encounter.fight == fight


def test_a_last_place_is_kept_only_while_an_effect_waits_on_it():
    session = played("system classic; add Ash init=9; add Imp init=5; start; effect Ash held until=end:Imp; remove Imp")
    assert len(session.table().fight.order.places) == 2
    assert len(played("clear Ash held", session).table().fight.order.places) == 1


def test_one_that_leaves_countup_with_nothing_waiting_on_it_keeps_no_place():
    session = played("system countup; add Ash init=1; start")
    fight = session.encounter.fight
    assert played("add Imp; remove Imp", session).encounter.fight == fight
