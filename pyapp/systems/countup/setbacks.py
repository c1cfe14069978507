"""Dazes, broken concentration and going down (U10, U15)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands import Offer, command, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Sentence, Tone
from pyapp.systems.clock.state import DELAY
from pyapp.systems.countup.state import Call, CallKind, CountupTable, Stats, rebook

LOSES = Phrase("loses-call", "{who} loses {what}. The next turn is on {segment}, {wait} from now.", tone=Tone.NOTICE)
AT_STAKE = Phrase("at-stake", "{spell:the held action|the spell}")
ITS_RECOVERY = Phrase("its-recovery", "its recovery of {segments}", "U15")
DAZE_AND_ONE = Phrase("daze-and-one", "{segments} + 1", "U10")
NOTHING_TO_LOSE = Phrase("nothing-to-lose", "{who} has no spell under way and no held action to lose.", "U10")
NO_MORE = Phrase(
    "no-more-daze", "{who} is already dazed for {daze}. Only the largest counts, so {new} adds nothing.", "U10"
)
DAZED_ACTING = Phrase("dazed-acting", "{who} is dazed for {segments}, which adds to the coming recovery.", "U10")
DAZED = Phrase(
    "dazed", "{who} is dazed for {new}[, in place of {daze}]: the next turn moves from {before} to {at}.", "U10"
)

Segments = Annotated[int, DELAY, "Segments", "0 for a broken concentration"]


def at_stake(table: CountupTable, who: Creature) -> Sentence | str:
    """Name the creature's spell under way or its held action, if it has one."""
    call = table.fight.call_of(who.id)
    if who.id in table.fight.acting or not (call.holding or call.step is CallKind.LANDING):
        return ""
    return AT_STAKE(False) if call.holding else call.name or AT_STAKE(True)


def _lose(table: CountupTable, who: Creature, wait: int, how: Sentence, daze: int = 0) -> None:
    fight, call = table.fight, table.fight.call_of(who.id)
    at = fight.now + wait
    why = call.explained(table.say(LOSES(who, at_stake(table, who), spoken(at, fight.round), how, rule=how.rule))).why
    rebook(table, Call(who.id, at, call.id, why, rank=call.rank, since=fight.now, daze=daze, first=call.first))


@verb()
def daze(table: CountupTable, who: Present, segments: Segments) -> None:
    """Daze or stun a creature for some segments, or break its concentration with 0."""
    fight, call = table.fight, table.fight.call_of(who.id)
    if at_stake(table, who):
        _lose(table, who, segments + 1, DAZE_AND_ONE(segments), daze=segments)
    elif not segments:
        table.say(NOTHING_TO_LOSE(who))
    elif segments <= call.daze:
        table.say(NO_MORE(who, call.daze, segments))
    elif who.id in fight.acting:
        why = table.say(DAZED_ACTING(who, segments))
        rebook(table, call.explained(why, daze=segments))
    else:
        at = call.at + segments - call.daze
        why = table.say(DAZED(who, segments, call.daze or None, spoken(call.at, fight.round), spoken(at, fight.round)))
        rebook(table, call.explained(why, at=at, daze=segments))


class Setbacks(Feature):
    """A daze puts a turn off. A daze or going down loses a spell under way or a held action (U10, U15)."""

    verbs = (daze,)

    def on_fell(self, table: CountupTable, creature: Creature) -> None:
        if table.fight.agenda.of(creature.id) and at_stake(table, creature):
            recovery = creature.stats[Stats].recovery
            _lose(table, creature, recovery, ITS_RECOVERY(recovery))

    def badges(self, table: CountupTable) -> Iterator[tuple[int, str]]:
        return ((call.who, f"dazed {call.daze}") for call in table.fight.calls if call.daze)

    def offers(self, table: CountupTable, creature: Creature) -> Iterator[Offer]:
        if not creature.event:
            yield Offer("Daze or stun…", command("daze", who=creature), ("segments",))
        if at_stake(table, creature):
            yield Offer("Break concentration", command("daze", who=creature, segments=0))
