"""Every system and every game, by the name that the notation and saves use. Each is imported on first use."""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Annotated

from pyapp.engine.combat.actions import Actions
from pyapp.engine.combat.checks import Checks, SaveEnds
from pyapp.engine.combat.statistics import Statistics
from pyapp.engine.commands import Choice, Refusal, When, Words, verb
from pyapp.engine.core import Feature, Listing, Ruleset, System, Table
from pyapp.engine.gate import params_of
from pyapp.engine.groups import Groups
from pyapp.engine.rules.defeated import Defeated
from pyapp.engine.rules.following import Following
from pyapp.engine.rules.stages import set_options
from pyapp.engine.rules.switching import carry_over, change_game
from pyapp.engine.state import Encounter

_LISTED = {
    "classic.system:CLASSIC": Listing(
        "classic", "Classic", "Roll a d20 and go from the highest down, in 10-second rounds that actions fill."
    ),
    "fluid.system:FLUID": Listing(
        "fluid", "Fluid", "A d20 count that moves: above 20 you go again, and feats and spells push it up or down."
    ),
    "segments.system:SEGMENTS": Listing(
        "segments", "Segments", "A d10 for each attack. Ten segments, and all that lands in one happens at once."
    ),
    "countup.system:COUNTUP": Listing(
        "countup",
        "Count-up",
        "A clock that counts up: each action's recovery time sets the next turn. From Quest of Destiny.",
    ),
    "presets.fifth:FIFTH_2024": Listing(
        "5e2024",
        "5e (2024)",
        "d20 + Dexterity, with disadvantage for the surprised. Tracks concentration and death saves.",
    ),
    "presets.fifth:FIFTH_2014": Listing(
        "5e2014",
        "5e (2014)",
        "d20 + Dexterity, and the surprised lose their first turn. Tracks concentration and death saves.",
    ),
    "presets.pathfinder2:PATHFINDER_2": Listing(
        "pf2",
        "Pathfinder 2",
        "d20 + Perception. Foes win ties, effects run on their maker's turn, and the fallen move up.",
    ),
    "presets.d20:D20": Listing(
        "d20", "3.5 and Pathfinder 1", "d20 + Dexterity, with a surprise round, flat-footed AC, delay and ready."
    ),
    "custom.system:CUSTOM": Listing(
        "custom", "Custom", "Your own turn order: sides, rerolls, picking, cards, passes or several turns."
    ),
}
SYSTEMS = {listing.name: listing for listing in _LISTED.values()}
GAMES = {
    "plain": "plain:PLAIN",
    "5e2024": "fifth:FIFTH_2024",
    "5e2014": "fifth:FIFTH_2014",
    "pf2": "pathfinder2:PATHFINDER_2",
    "pf1": "pathfinder1:PATHFINDER_1",
    "3.5": "pathfinder1:THREE_FIVE",
}
GAME_TITLES = {
    "plain": "Plain hit points",
    "5e2024": "5e (2024)",
    "5e2014": "5e (2014)",
    "pf2": "Pathfinder 2",
    "pf1": "Pathfinder 1",
    "3.5": "3.5",
}

SystemName = Annotated[str, Choice(tuple(SYSTEMS)), "System"]
GameName = Annotated[str, Choice(tuple(GAMES), GAME_TITLES), "Game", "Its rules for hits, conditions and dying"]


@verb(when=When.ALWAYS)
def switch(table: Table, name: SystemName) -> None:
    """Change the system before the start, and keep the roster."""
    carry_over(table, ruleset(name, table.encounter.game))


@verb(when=When.ALWAYS, fields=lambda rules: rules.options)
def option(table: Table, *, game: GameName = "", fields: Mapping[str, Words]) -> None:
    """Choose the game, or set the system's options."""
    if not (game or fields):
        raise Refusal("Write KEY=VALUE. The options are: " + ", ".join(params_of(table.rules, "option")) + ".")
    if game and game != table.encounter.game:
        change_game(table, ruleset(table.encounter.system, game), game)
    if fields:
        set_options(table, fields)


@verb(when=When.ALWAYS)
def difficulty(table: Table) -> str:
    """How hard the encounter is for the party, and its XP."""
    from pyapp.engine.rules.difficulty import rate  # Only now, so that it costs no time at the start.

    rated = rate(table, game_of(table.encounter))
    return f"{rated.grade}, {rated.xp} XP"


class Switching(Feature):
    """These commands have to know all the systems and games, so they are not in the engine. Every ruleset has them."""

    verbs = (switch, option, difficulty)


_SHARED = (Statistics(), Actions(), SaveEnds(), Checks(), Groups(), Defeated(), Following(), Switching())


@cache
def system_named(name: str) -> System:
    system: System = resolve_name(next(f"pyapp.systems.{home}" for home, each in _LISTED.items() if each.name == name))
    return system


def ruleset(system: str, game: str = "") -> Ruleset:
    """Pair a system with a game, or with its own."""
    return _paired(system, game or system_named(system).game)


@cache
def _paired(system: str, game: str) -> Ruleset:
    return Ruleset(SYSTEMS[system], system_named(system), resolve_name(f"pyapp.games.{GAMES[game]}"), _SHARED)


def game_of(encounter: Encounter) -> str:
    return encounter.game or system_named(encounter.system).game


def rules_of(encounter: Encounter) -> Ruleset:
    return ruleset(encounter.system, encounter.game)


def load_everything() -> list[Ruleset]:
    """Load every system, each with its own game. That takes in every game."""
    return [ruleset(name) for name in SYSTEMS]
