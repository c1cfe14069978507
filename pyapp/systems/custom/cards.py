"""The two decks, and drawing from them (R8). A card is known by its number, which counts from the best."""

import re
from collections.abc import Collection
from functools import cache

from attrs import evolve, frozen

from pyapp.engine.commands import Kind, ParseError, Words, quoted, require
from pyapp.engine.core import Table
from pyapp.engine.state import Roll
from pyapp.engine.text import Phrase
from pyapp.systems.custom.recipe import TEN, recipe_of
from pyapp.systems.turns import TurnFeature

RUNS_OUT = Phrase("deck-runs-out", "The deck has run out, and is made whole again.", "R8")
SHUFFLED = Phrase("deck-shuffled", "A Joker was drawn, so the deck is shuffled.", "R8")

JOKER, JOKERS = "Joker", 2
RANKS = ("A", "K", "Q", "J", *map(str, range(10, 1, -1)))
SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
NAMES = {
    54: (*[JOKER] * JOKERS, *(rank + suit for rank in RANKS for suit in SUITS)),
    10: tuple(map(str, range(1, 11))),
}
"""These are the cards of each deck, best first, by the size of the deck."""
_RANKS_IN_WORDS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "10": "t"}


@cache
def _spellings() -> dict[str, str]:
    found = {name.casefold(): name for name in (JOKER, *NAMES[10])}
    for rank in RANKS:
        for suit, word in SUITS.items():
            for typed in (rank.casefold(), _RANKS_IN_WORDS.get(rank, rank)):
                found |= dict.fromkeys((typed + each for each in (suit, word[0], word, f"of{word}")), rank + suit)
    return found


@frozen
class CardName(Kind):
    """A card of either deck, or only of one. `K♥`, `kh` and `king of hearts` are the same."""

    deck: int = 0

    def read(self, words: Words, label: str, table: object) -> str:
        typed = ",".join(words)
        name = _spellings().get(re.sub(r"[\s\ufe0f]", "", typed).casefold())
        if name is None or (self.deck and name not in NAMES[self.deck]):
            examples = {54: "KH, 10♠ or Joker", 10: "1 to 10"}.get(self.deck, "KH, 10♠, Joker, or 1 to 10")
            raise ParseError(f"{label}: {quoted(typed)} is not a card. Write {examples}.")
        return name

    def suggestions(self, table: object) -> tuple[str, ...]:
        return tuple(dict.fromkeys(NAMES[self.deck or 54]))


def numbered(deck: int) -> dict[str, str]:
    """Give a deck's cards by their numbers, as a list to choose from."""
    return {str(number_of(deck, name)): name for name in NAMES[deck]}


def number_of(deck: int, name: str) -> int:
    return NAMES[deck].index(name) + 1


def is_red(name: str) -> bool:
    return name.endswith(("♥", "♦"))


@frozen
class Deck:
    drawn: frozenset[int] = frozenset()
    """These cards are out of the deck. The rest have no order."""
    joker_drawn: bool = False


def is_joker(deck: int, number: int) -> bool:
    return NAMES[deck][number - 1] == JOKER


def set_aside(table: Table, deck: int, numbers: Collection[int]) -> None:
    """Take cards out of the deck. The two Jokers look alike, so one that is out already stands for the other."""
    for number in numbers:
        state, joker = table.state(Deck), is_joker(deck, number)
        card = JOKERS if joker and number in state.drawn else number
        table.change_state(Deck, drawn=state.drawn | {card}, joker_drawn=state.joker_drawn or joker)


def draw(table: Table, roll: Roll) -> int:
    """Draw with a die that has a side for each card that is left. A card that was called is set aside already."""
    if table.dice.called_for(roll) is not None:
        return min(max(table.dice.throw(roll).called or 1, 1), roll.deck)
    left = _cards_left(table, roll.deck)
    number = left[table.dice.throw(evolve(roll, sides=len(left))).faces[0] - 1]
    set_aside(table, roll.deck, [number])
    return number


def _cards_left(table: Table, deck: int) -> list[int]:
    """Give the cards that can be drawn, best first. A deck that has run out is made whole."""
    if len(table.state(Deck).drawn) >= deck:
        table.say(RUNS_OUT())
        table.change_state(Deck, drawn=frozenset())
    drawn = table.state(Deck).drawn
    return [number for number in range(1, deck + 1) if number not in drawn]


class Shuffling(TurnFeature):
    """The ten cards are shuffled for each round, and the 54 after a round in which a Joker was drawn."""

    state = Deck

    def on_round_opened(self, table: Table) -> None:
        if table.state(Deck).joker_drawn:
            table.say(SHUFFLED())
        if table.state(Deck).joker_drawn or recipe_of(table).roll == TEN:
            table.change_state(Deck, drawn=frozenset(), joker_drawn=False)

    def validate(self, table: Table) -> None:
        require(all(0 < card <= recipe_of(table).deck for card in table.state(Deck).drawn), "a card is not of the deck")
