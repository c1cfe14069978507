"""Saying who is surprised, and keeping track of whom they have not noticed (U6)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands import Offer, Refusal, When, command, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules import effects
from pyapp.engine.rules.targets import Names
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, some_of
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import CountupTable, Stats

SURPRISED_BY = Phrase("surprised-by", "Surprised by {segments}: {names}.", "U6")
NOBODY = Phrase("nobody-surprised", "Nobody is surprised.", "U6")

ByFive = Annotated[tuple[Creature, ...], Names(), "Surprised by 5", "They start 5 segments later"]
ByTen = Annotated[tuple[Creature, ...], Names(), "Surprised by 10", "They start 10 segments later"]


def _surprised_by(table: CountupTable, segments: int) -> list[Creature]:
    return [who for who in table.everyone if turns.surprise(table, who) == segments]


def _change(table: CountupTable, who: Creature, **fields: object) -> None:
    table.change_creature(who, stats=who.stats.changed(Stats, **fields))


@verb(when=When.PREPARING)
def surprised(table: CountupTable, targets: ByFive = (), *, by10: ByTen = ()) -> None:
    """Say who is surprised by 5, and who by 10. Everyone else is not surprised."""
    late = {who.id: 5 for who in targets} | {who.id: 10 for who in by10}
    for who in table.everyone:
        if who.id not in late:
            _change(table, who, surprise="", misses=(), unaware=False)
            for effect in table.effects_on(who):
                if effect.label.casefold() == turns.SURPRISED:
                    effects.end(table, effect, rule="", only=[who.id])
        elif turns.surprise(table, who) != late[who.id]:
            _change(table, who, surprise=str(late[who.id]))
    for segments in sorted(set(late.values())):
        table.say(SURPRISED_BY(segments, some_of(_surprised_by(table, segments))))
    if not late:
        table.say(NOBODY())


class Surprise(Feature):
    """A creature that is surprised starts later (U6)."""

    verbs = (surprised,)

    def admit(self, table: CountupTable, who: Creature) -> None:
        if who.stats[Stats].misses == (who.name,):
            raise Refusal(f"{who} can only miss an opponent, not itself.", "U6")

    def on_edited(self, table: CountupTable, before: Creature) -> None:
        """Follow a new name in every list of opponents, and take a creature that missed everyone off its own."""
        name = table.creature(before.id).name
        for who in table.everyone:
            if missed := who.stats[Stats].misses:
                renamed = dict.fromkeys(name if each == before.name else each for each in missed)
                _change(table, who, misses=tuple(each for each in renamed if each != who.name))

    def preparations(self, table: CountupTable) -> Iterator[Offer]:
        as_it_is = command("surprised", targets=_surprised_by(table, 5), by10=_surprised_by(table, 10))
        yield Offer("Who is surprised…", as_it_is, ("targets", "by10"))
