"""This module runs the builder's search. It imports the bestiaries, so it is itself imported on first use."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import nsmallest

from htpy import Node

from pyapp.catalogue import GAME_TITLES, game_of
from pyapp.engine.commands import Flag, Refusal
from pyapp.engine.core import Ruleset
from pyapp.engine.rules.roster import creature_fields
from pyapp.formats.bestiaries.finder import Entry, Filter, Finder
from pyapp.formats.bestiaries.profile import rating_text
from pyapp.formats.bestiaries.query import LONGEST, Query, rating_value, read_query
from pyapp.library.monsters import GAMES, Shelf, is_called
from pyapp.library.saved_source import SAVED
from pyapp.loading import DownloadFailed
from pyapp.ui.context import Context
from pyapp.ui.state import PageState
from pyapp.ui.views import searching
from pyapp.ui.views.collections import where_to_get
from pyapp.ui.views.searching import Found, Listed, Result
from pyapp.ui.views.statblock import stat_block

MOST_NAMED = 8
MOST_OF_OTHER_GAMES = 4
MOST_PARTIES = 12


class Search:
    """A search is the builder's form, read for the game that is being played."""

    def __init__(self, state: PageState, context: Context, values: Mapping[str, str]) -> None:
        self.values, self.game = values, game_of(state.encounter)
        self.finder = context.finder
        self.shelf = Shelf.of(self.finder, self.game)
        type_, size, lowest, highest = (values.get(key, "") for key in searching.FILTERS)
        self.filter = Filter(type_, size, rating_value(lowest), rating_value(highest))
        self.query = self._read(values.get("search", "")[:LONGEST], state.rules)
        more = values.get("more", "")
        pages = 1 + (int(more) if more.isdecimal() and len(more) == 1 else 0)
        self.limit = searching.PAGE * pages if self.query.browses or pages > 1 else MOST_NAMED

    def _read(self, typed: str, rules: Ruleset) -> Query:
        """Read the words, unless they are just a name, as those of Agent 47 and of an Elite Guard are."""
        query = read_query(typed, searching.types_of(self.game), *_keys_and_flags(rules))
        if query.copies or query.fields:
            whole = self.shelf.search(Query(typed, typed), self.filter, 1)
            return Query(typed, typed) if whole and is_called(whole[0], typed) else query
        return query

    def own(self) -> list[Entry]:
        """Give what the game's own sources have, with one more than is shown if there are more."""
        source = self.values.get("source", "")
        shelf = self.shelf.only(source) if source in self.shelf.finder.sources else self.shelf
        return [] if source == searching.PARTIES else shelf.search(self.query, self.filter, self.limit + 1)

    def of_other_games(self) -> dict[str, list[Entry]]:
        limit = self.limit if self.query.browses else MOST_OF_OTHER_GAMES
        sources = [each for each in self.finder.sources.values() if each.id != SAVED]
        found = {}
        for game in (each for each in GAMES if each != self.game):
            shelf = Shelf(Finder([each for each in sources if game in each.games]), (game,))
            found[game] = [each for each in shelf.search(self.query, self.filter, limit) if each.game]
        return {game: entries for game, entries in found.items() if entries}

    def entry(self, handle: str) -> Entry | None:
        source, _, key = handle.partition(searching.BETWEEN)
        return self.finder.entry(source, key)


@lru_cache(8)
def _keys_and_flags(rules: Ruleset) -> tuple[frozenset[str], frozenset[str]]:
    params = creature_fields(rules)
    flags = frozenset(param.key for param in params if isinstance(param.kind, Flag)) | {"rolled"}
    return flags | {param.key for param in params}, flags


def handle_of(entry: Entry) -> str:
    return f"{entry.source}{searching.BETWEEN}{entry.key}"


def found_for(state: PageState, context: Context, values: Mapping[str, str]) -> Found:
    try:
        return _found(Search(state, context, values), context)
    except (DownloadFailed, Refusal) as error:
        return Found(asked=True, problem=str(error))


def _found(search: Search, context: Context) -> Found:
    own, source, shelf = search.own(), search.values.get("source", ""), search.shelf
    is_everywhere = source in ("", searching.EVERY_SOURCE)
    others = search.of_other_games() if is_everywhere and not (own and shelf.has_bestiary) else {}
    entries = [*own[: search.limit], *(entry for found in others.values() for entry in found)]
    shown = next((each for each in entries if handle_of(each) == search.values.get("shown")), None)
    # Where there is room, the monster that Enter would add is shown unasked.
    shown = shown or (own[0] if own and not (context.platform.narrow or search.query.browses) else None)
    titles = dict.fromkeys(search.finder.sources[each.source].title for each in own)
    lists = [
        Listed(", ".join(titles), tuple(_result(each, search.game) for each in own[: search.limit])),
        *(
            Listed(f"Another game: {GAME_TITLES[game]}", tuple(_result(each, game) for each in found))
            for game, found in others.items()
        ),
    ]
    return Found(
        asked=True,
        lists=[each for each in lists if each.results],
        has_more=len(own) > search.limit,
        browses=search.query.browses,
        copies=search.query.copies,
        remarks=[
            " ".join(value) if key in ("adjust", "side") else key if value == ("yes",) else f"{key} {' '.join(value)}"
            for key, value in search.query.fields.items()
        ],
        sources={each.id: each.title for each in shelf.finder.sources_for(shelf.games)},
        parties=_parties(search, context),
        shown=handle_of(shown) if shown else "",
        preview=shown and _preview(search.finder, shown),
        advice=not shelf.has_bestiary and where_to_get(search.game),
    )


def _parties(search: Search, context: Context) -> list[str]:
    """Give the saved parties whose names hold what was typed."""
    typed = search.values.get("search", "").strip().casefold()
    if len(typed) < 3 and search.values.get("source") != searching.PARTIES:
        return []
    names = context.library.folder("party").keys()
    return nsmallest(MOST_PARTIES, (name for name in names if typed in name.casefold()), key=str.casefold)


def _result(entry: Entry, game: str) -> Result:
    scale = "Level" if (entry.game or game) == "pf2" else "CR"
    facts = (
        entry.rating is not None and f"{scale} {rating_text(entry.rating)}",
        f"{entry.size} {entry.type}".strip(),
        entry.hp is not None and f"{entry.hp} hp",
        entry.ac is not None and f"AC {entry.ac}",
    )
    return Result(handle_of(entry), entry.name, " · ".join(fact for fact in facts if fact))


def _preview(finder: Finder, entry: Entry) -> Node:
    text = finder.block(entry).text or "It was saved without a stat block."
    return stat_block(entry.name, text, finder.sources[entry.source].attribution)
