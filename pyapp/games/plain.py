"""`plain`: hit points that go below 0, and conditions that are only labels."""

from pyapp.engine.combat.hits import Hits
from pyapp.engine.combat.ongoing import OngoingDamage, OngoingHealing
from pyapp.engine.core import Game
from pyapp.engine.rules.health import HitPoints
from pyapp.engine.rules.resting import Rests
from pyapp.games import conditions

PLAIN = Game((HitPoints(party_can_die=False), Hits(), OngoingDamage(), OngoingHealing(), Rests()), conditions.D20)
