"""An encounter pairs an initiative system, which says who acts when, with a game, which says what a hit does."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import frozen

from pyapp.engine.commands import Trait, fields_of
from pyapp.engine.core.bearings import Phase
from pyapp.engine.core.feature import Feature, Scheduler
from pyapp.engine.state import Encounter

F = TypeVar("F", bound=Feature)


@frozen
class System:
    scheduler: Scheduler
    features: tuple[Feature, ...]
    game: str = "plain"
    """The system is played with this game, unless the encounter names another."""


@frozen
class Game:
    features: tuple[Feature, ...]
    conditions: tuple[str, ...]
    """These labels are offered for effects. Any other text is an effect too."""


@frozen
class Listing:
    """What is known of a system before it is loaded."""

    name: str
    title: str
    summary: str


class Ruleset:
    """The features of one system and one game, with all that they declare gathered up."""

    def __init__(self, listing: Listing, system: System, game: Game, shared: Iterable[Feature] = ()) -> None:
        self.name, self.title, self.summary = listing.name, listing.title, listing.summary
        self.scheduler = system.scheduler
        self.features = features = (system.scheduler, *system.features, *game.features, *shared)
        """They are asked, and they react, in this order."""
        self.field_records = tuple(dict.fromkeys(record for each in features for record in each.fields))
        self.state_records = tuple(dict.fromkeys(each.state for each in features if each.state))
        self.game_records = tuple(each.state for each in game.features if each.state)
        self.option_records = tuple(each.options for each in features if each.options)
        self.fields = tuple(param for record in self.field_records for param in fields_of(record))
        self.options = tuple(param for record in self.option_records for param in fields_of(record))
        self.effect_fields = tuple(param for each in features for param in each.effect_fields)
        self.facts = {name: fact for each in features for name, fact in each.facts.items()}
        self.conditions = tuple(sorted({*game.conditions, *(label for each in features for label in each.conditions)}))
        self.upkeep = tuple((phase, each) for phase in Phase for each in features if phase in each.phases)
        self.valued = {label for each in features for label in each.valued}
        self.own_effects = {label for each in features for label in each.own_effects}
        self.rolled_values = {label for each in features for label in each.rolled_values}
        shared_main = (key for each in features for key in each.main_fields)
        self.main_fields = (*shared_main, *(param.key for param in self.fields if Trait.MAIN in param.traits))
        self.bonus_field = next((param.key for param in self.fields if Trait.BONUS in param.traits), "")
        self._found: dict[object, tuple[Any, ...]] = {}

    def features_of(self, cls: type[F]) -> tuple[F, ...]:
        if cls not in self._found:
            self._found[cls] = tuple(each for each in self.features if isinstance(each, cls))
        return self._found[cls]

    def overriding(self, hook: Callable[..., object]) -> tuple[Any, ...]:
        """Give the features that override a hook, such as `Feature.terms`. A crowd is too large to ask the rest."""
        if hook not in self._found:
            self._found[hook] = tuple(f for f in self.features if getattr(type(f), hook.__name__, hook) is not hook)
        return self._found[hook]

    def feature(self, cls: type[F]) -> F:
        """Find a feature that is known to be in the list, as it is while one of its own commands is played."""
        return self.features_of(cls)[0]

    def new_encounter(self) -> Encounter:
        return Encounter(self.name)
