"""`custom`: the features that a recipe switches on, in the order in which they react."""

from pyapp.engine.core import System
from pyapp.systems.custom.cards import Shuffling
from pyapp.systems.custom.fields import ScoringFields
from pyapp.systems.custom.holding import HoldingOption
from pyapp.systems.custom.passes import Passes
from pyapp.systems.custom.picking import Picking
from pyapp.systems.custom.recipe import Recipes
from pyapp.systems.custom.rounds import MakersTurns, OnceARound
from pyapp.systems.custom.seating import Seating
from pyapp.systems.custom.swapping import Swapping
from pyapp.systems.custom.ties import RecipeTies
from pyapp.systems.custom.track import RecipeTrack
from pyapp.systems.features import Delay, Ready
from pyapp.systems.features.followers import Followers
from pyapp.systems.turns import Ties, TurnOrder

CUSTOM = System(
    TurnOrder(),
    features=(
        Recipes(), ScoringFields(), Shuffling(), Seating(), Ties("R3"), RecipeTies(),
        Picking(), Swapping(), Followers(), Passes(), OnceARound(), MakersTurns(),
        Delay(), Ready(), HoldingOption(), RecipeTrack(),
    ),
)  # fmt: skip
