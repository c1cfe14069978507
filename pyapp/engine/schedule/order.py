"""The scheduler of the d20 systems: a sequence of places, and a stack of whoever is acting.

Position in the sequence is the order. Counts never rise along it, and the next to come up is always the first
place that is not used.
"""

from bisect import bisect_left, bisect_right
from operator import attrgetter, indexOf
from typing import Any

from attrs import evolve, frozen

from pyapp.engine.text import Sentence

_id = attrgetter("id")


@frozen(cache_hash=True)
class Turn:
    """A creature's place in the order."""

    id: int
    """A creature's first turn has the creature's id."""
    count: int
    """This is the sort key of every place: the highest comes first."""
    creature: int
    used: bool = False
    trail: tuple[int, ...] = ()
    """It has acted on these counts in this round."""
    why: tuple[Sentence, ...] = ()
    label: str | None = None
    """This is shown for the count, where the game has a card or no score at all."""

    @property
    def shown(self) -> str:
        return str(self.count) if self.label is None else self.label


@frozen(cache_hash=True)
class EffectPoint:
    """An effect loses a round each time that this comes up (G5)."""

    id: int
    count: int
    effect: int
    used: bool = False
    why: tuple[Sentence, ...] = ()
    made_in: int | None = None
    """It stays directly ahead of this turn, in which it was made."""


@frozen(cache_hash=True)
class Vacancy:
    """A creature that has left would act here, and effects still wait for its turn (G5)."""

    id: int
    count: int
    left: int
    used: bool = False


@frozen(cache_hash=True)
class Marker:
    """A turn that is not over began here, and has moved since. If this is unused, the turn will go on here."""

    id: int
    count: int
    made_in: int
    used: bool = False


Place = Turn | EffectPoint | Vacancy | Marker


@frozen
class Acting:
    """A turn or a readied action that is under way."""

    place: int
    anchor: int
    """The clock stands at this place, which is the turn's own unless that has moved since it began."""
    readied: bool = False


@frozen
class Order:
    """The places of one round, first to last, and whoever is acting."""

    round: int = 1
    places: tuple[Place, ...] = ()
    acting: tuple[Acting, ...] = ()
    """The last one acts, and has interrupted the others."""

    def index(self, place_id: int) -> int:
        return indexOf(map(_id, self.places), place_id)

    def __getitem__(self, place_id: int) -> Place:
        return self.places[self.index(place_id)]

    @property
    def turns(self) -> list[Turn]:
        return [place for place in self.places if isinstance(place, Turn)]

    def turn(self, turn_id: int) -> Turn:
        place = self[turn_id]
        assert isinstance(place, Turn)
        return place

    @property
    def current(self) -> Turn:
        """Give the turn that is acting. There must be one."""
        return self.turn(self.acting[-1].place)

    def turns_of(self, creature_id: int) -> list[Turn]:
        """Give a creature's turns, in the order in which it gained them."""
        return sorted((turn for turn in self.turns if turn.creature == creature_id), key=_id)

    def is_reacting(self, acting: Acting) -> bool:
        """Tell whether it acts on another's count and keeps its own, as a reaction does."""
        return acting.anchor != self.anchor_of(acting.place)

    def span(self, count: int) -> range:
        """Give the indexes of the places on a count. An empty range still starts where they would go."""
        return range(bisect_left(self.places, -count, key=_falling), bisect_right(self.places, -count, key=_falling))

    def under_way(self, place_id: int) -> bool:
        """Tell whether a turn is acting, or has been interrupted."""
        return any(acting.place == place_id for acting in self.acting)

    def changed(self, place_id: int, **changes: Any) -> "Order":
        index = self.index(place_id)
        place = evolve(self.places[index], **changes)
        return evolve(self, places=(*self.places[:index], place, *self.places[index + 1 :]))

    def inserted(self, index: int, place: Place) -> "Order":
        return evolve(self, places=(*self.places[:index], place, *self.places[index:]))

    def without(self, place_id: int) -> "Order":
        index = self.index(place_id)
        return evolve(self, places=self.places[:index] + self.places[index + 1 :])

    def anchored_at(self, marker: Marker) -> "Order":
        """Leave a marker in the stead of the place that it was made in, for the clock to stand at."""
        index = self.index(marker.made_in)
        acting = tuple(evolve(a, anchor=marker.id) if a.anchor == marker.made_in else a for a in self.acting)
        return evolve(self, places=(*self.places[:index], marker, *self.places[index + 1 :]), acting=acting)

    def anchor_of(self, turn_id: int) -> int:
        """Give the id of the place where a turn is taken: its marker, if it has one."""
        if Marker not in map(type, self.places):
            return turn_id
        return next((each.id for each in self.places if isinstance(each, Marker) and each.made_in == turn_id), turn_id)

    def pushed(self, acting: Acting) -> "Order":
        return evolve(self, acting=(*self.acting, acting))

    def stopped(self, place_id: int) -> "Order":
        """Stop a turn acting, and drop any marker that only it needed."""
        order = evolve(self, acting=tuple(acting for acting in self.acting if acting.place != place_id))
        for anchor in {self.anchor_of(place_id), *(a.anchor for a in self.acting)} - {a.anchor for a in order.acting}:
            if anchor != place_id and isinstance(order[anchor], Marker):
                order = order.without(anchor)
        return order

    def put_off(self) -> "Order":
        """Put the acting turn off, so that it is still to come at the place where the clock stands."""
        return evolve(self.changed(self.acting[-1].anchor, used=False), acting=self.acting[:-1])

    def renewed(self) -> "Order":
        places = tuple(
            evolve(each, used=False, trail=()) if isinstance(each, Turn) else evolve(each, used=False)
            for each in self.places
        )
        return Order(self.round + 1, places)


def _falling(place: Place) -> int:
    return -place.count
