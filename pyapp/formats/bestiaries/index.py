"""An index lists the creatures of one source, and finds them by name without a Python step for each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress, islice
from typing import Any

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.bestiaries.names import name_words
from pyapp.formats.bestiaries.profile import Filter, Profile, profile_of

_FILTERS_KEPT = 8
"""One keystroke may search with several filters, and the next with the same again."""

Row = tuple[str, str, int | None, int | None, Profile]
"""A row has a creature's key, name, hit points, AC and profile."""


def row_of(block: StatBlock, key: str) -> Row:
    return key, block.name, block.max_hp, block.ac, profile_of(block.text, block.game, block.cr)


def spaced(name: str) -> str:
    """Write a name as it is searched: in lower case, with one space before each word."""
    return "".join(f" {word}" for word in name_words(name))


def columns_of(rows: Iterable[Row]) -> dict[str, Any]:
    """Give rows as the JSON that an `Index` reads. Each column is a list, and equal profiles are stored once."""
    keys, names, hps, acs, profiles = [list(column) for column in zip(*rows, strict=True)] or [[]] * 5
    numbers = {profile: number for number, profile in enumerate(dict.fromkeys(profiles))}
    return {
        "key": keys,
        "name": names,
        "words": list(map(spaced, names)),
        "hp": hps,
        "ac": acs,
        "profile": [numbers[profile] for profile in profiles],
        "profiles": list(numbers),
    }


class Index:
    """A creature's place is the number of its row."""

    def __init__(self, columns: dict[str, Any]) -> None:
        self.keys: list[str] = columns["key"]
        self.words: list[str] = columns["words"]
        self.profiles = [Profile(*each) for each in columns["profiles"]]
        self._columns = columns
        self.names = lru_cache(_FILTERS_KEPT)(self._names)
        self.kinds = lru_cache(_FILTERS_KEPT)(self._kinds)

    def row(self, place: int) -> Row:
        key, name, hp, ac, profile = (self._columns[each][place] for each in ("key", "name", "hp", "ac", "profile"))
        return key, name, hp, ac, self.profiles[profile]

    def _names(self, only: Filter) -> "Names":
        """Give the names of the creatures that pass a filter."""
        passes = map(list(map(only.allows, self.profiles)).__getitem__, self._columns["profile"])
        return Names(self.words, list(compress(range(len(self.words)), passes)))

    def _kinds(self, games: tuple[Game, ...]) -> set[tuple[str, str]]:
        """Give each pair of a type and a size that these games have."""
        return {each[:2] for each in filter(Filter(games=games).allows, self.profiles)}


class Names:
    """The names are the lines of one text, shortest first, so a search can stop as soon as it has enough."""

    def __init__(self, words: Sequence[str], places: Sequence[int]) -> None:
        self._words, self._places = words, places

    @cached_property
    def alphabetical(self) -> list[int]:
        return sorted(self._places, key=self._words.__getitem__)

    @cached_property
    def _by_length(self) -> list[int]:
        return sorted(self._places, key=list(map(len, self._words)).__getitem__)

    @cached_property
    def _text(self) -> str:
        return "\n".join(["", *map(self._words.__getitem__, self._by_length)])

    @cached_property
    def _run_together(self) -> str:
        return self._text.replace(" ", "")

    def matching(self, wanted: Sequence[str], limit: int) -> dict[int, int]:
        """Give the places of the best matches, each with its rank.

        A name that begins with the words has rank 1, one whose words begin with them 2, and one that holds them 3.
        One with those words and no others has rank 0.
        """
        beginnings = [f" {word}" for word in wanted]
        searches = [
            (self._text, ["\n" + "".join(beginnings)]),
            (self._text, beginnings),
            (self._run_together, wanted),
        ]
        ranks: dict[int, int] = {}
        for rank, (text, parts) in enumerate(searches, 1):
            # A name with the same words in another order is no prefix, and still comes first.
            if len(ranks) < limit or (rank == 2 and len(wanted) > 1):
                places = (self._by_length[line] for line in _lines_holding(text, parts))
                ranks |= dict.fromkeys(islice((place for place in places if place not in ranks), limit), rank)
        exact = sorted(wanted)
        return {place: 0 if sorted(self._words[place].split()) == exact else rank for place, rank in ranks.items()}


def _lines_holding(text: str, parts: Sequence[str]) -> Iterator[int]:
    """Count from 0 the lines that hold every part. Each line begins with its line break."""
    rarest = min(parts, key=text.count) if len(parts) > 1 else parts[0]
    line, end = -1, 0
    while (found := text.find(rarest, end)) >= 0:
        line += text.count("\n", end, found + 1)
        start, end = text.rfind("\n", 0, found + 1), text.find("\n", found + 1)
        end = len(text) if end < 0 else end
        if all(part in text[start:end] for part in parts):
            yield line
