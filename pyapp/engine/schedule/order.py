"""The scheduler of the d20 systems: a sequence of places, and a stack of whoever is acting.

Position in the sequence is the order. Counts never rise along it, and the next to come up is always the first
place that is not used.
"""

from bisect import bisect_left, bisect_right
from operator import attrgetter, indexOf
from typing import Any

from attrs import evolve, frozen

_id = attrgetter("id")


@frozen(cache_hash=True)
class Place:
    """A turn, or else a point: of a timed effect, of a creature that has left, or where the acting turn began."""

    id: int
    """A creature's first turn has the creature's id."""
    count: int
    creature: int | None = None
    used: bool = False
    trail: tuple[int, ...] = ()
    """The counts on which it has acted in this round."""
    why: tuple[str, ...] = ()
    effect: int | None = None
    left: int | None = None
    made_in: int | None = None
    """The turn that a point came from."""

    @property
    def is_marker(self) -> bool:
        """It stands where a turn that is not over began. Left unused, it is where that turn will go on."""
        return not (self.creature or self.effect or self.left)


@frozen
class Acting:
    place: int
    anchor: int
    """The place at which the clock stands: its own, unless that has moved since it began."""
    readied: bool = False


@frozen
class Order:
    round: int = 1
    places: tuple[Place, ...] = ()
    acting: tuple[Acting, ...] = ()
    """The last one acts, and has interrupted the others."""

    def index(self, place_id: int) -> int:
        return indexOf(map(_id, self.places), place_id)

    def __getitem__(self, place_id: int) -> Place:
        return self.places[self.index(place_id)]

    def turns_of(self, creature_id: int) -> list[Place]:
        """In the order gained."""
        return sorted((place for place in self.places if place.creature == creature_id), key=lambda place: place.id)

    def span(self, count: int) -> range:
        """The indexes of the places on a count. Where there are none, it still starts where they would go."""
        return range(bisect_left(self.places, -count, key=_falling), bisect_right(self.places, -count, key=_falling))

    def under_way(self, place_id: int) -> bool:
        """Acting, or interrupted."""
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

    def anchored_at(self, marker: Place) -> "Order":
        """Leave a marker in the stead of the place that it was made in, for the clock to stand at."""
        index = self.index(marker.made_in or 0)
        acting = tuple(evolve(a, anchor=marker.id) if a.anchor == marker.made_in else a for a in self.acting)
        return evolve(self, places=(*self.places[:index], marker, *self.places[index + 1 :]), acting=acting)

    def anchor_of(self, turn_id: int) -> int:
        """Where a turn takes place: at its marker, if it has one."""
        return next((place.id for place in self.places if place.made_in == turn_id and place.is_marker), turn_id)

    def pushed(self, acting: Acting) -> "Order":
        return evolve(self, acting=(*self.acting, acting))

    def stopped(self, place_id: int) -> "Order":
        """That place acts no longer. A marker that only it needed goes too."""
        order = evolve(self, acting=tuple(acting for acting in self.acting if acting.place != place_id))
        for anchor in {self.anchor_of(place_id), *(a.anchor for a in self.acting)} - {a.anchor for a in order.acting}:
            if anchor != place_id and order[anchor].is_marker:
                order = order.without(anchor)
        return order

    def put_off(self) -> "Order":
        """The acting turn is still to come, at the place where the clock stands."""
        return evolve(self.changed(self.acting[-1].anchor, used=False), acting=self.acting[:-1])

    def renewed(self) -> "Order":
        places = tuple(evolve(place, used=False, trail=()) for place in self.places)
        return Order(self.round + 1, places)


def _falling(place: Place) -> int:
    return -place.count
