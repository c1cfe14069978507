"""`plain`: hit points that go below 0, and conditions that are only labels."""

from pyapp.engine.core import Game
from pyapp.engine.rules.health import HitPoints
from pyapp.games import conditions

PLAIN = Game(features=(HitPoints(),), conditions=conditions.D20)
