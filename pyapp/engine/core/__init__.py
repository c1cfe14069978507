"""Features, the rulesets that they make up, and the table on which a command is played."""

from pyapp.engine.core.bearings import Lean, Leaning, Phase, Stat
from pyapp.engine.core.feature import Fact, Feature, Scheduler
from pyapp.engine.core.ruleset import Game, Listing, Ruleset, System
from pyapp.engine.core.table import Table
