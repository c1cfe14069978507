"""The command `monster`, which needs a library to look in (E1)."""

from collections.abc import Callable, Mapping
from typing import Annotated

from pyapp.catalogue import GAME_TITLES
from pyapp.engine.commands import Choice, Command, Copies, Flag, Refusal, Words
from pyapp.engine.commands.kinds import Spaced
from pyapp.engine.core import Table
from pyapp.engine.state.encounter import LONGEST_NAME, MOST_CREATURES

Lookup = Callable[[Table, str, str, str, Mapping[str, Words]], Command]
"""Given the game, a name, the game to take it from and the fields, this makes the command that adds a monster."""

Wanted = Annotated[str, Spaced(LONGEST_NAME), "Monster", "Its name, or the start of it"]
HowMany = Annotated[str, Copies(1, MOST_CREATURES, unrolled=True), "Copies"]
Rolled = Annotated[bool, Flag(), "Rolled", "Roll each one's hit points from its Hit Dice"]
FromGame = Annotated[str, Choice(tuple(GAME_TITLES)[1:], GAME_TITLES), "From", "Take it from another game's bestiary"]


def no_library(table: Table, game: str, name: str, from_: str, fields: Mapping[str, Words]) -> Command:
    raise Refusal("There is no bestiary here.", "E1")
