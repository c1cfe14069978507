"""What a "turn" is to effects, in a game that has none (G5).

It starts as a segment in which the creature acts opens, and ends as that closes. Upkeep comes once a round.
"""

from collections.abc import Iterable

from pyapp.engine.rules import effects, upkeep
from pyapp.engine.schedule.agenda import Booking
from pyapp.engine.state import Creature
from pyapp.systems.segments.state import Fight, SegmentsTable


def due(fight: Fight) -> list[int]:
    """Tell who acts in the open segment, in the order added."""
    return list(dict.fromkeys(action.who for action in fight.agenda.on(fight.now)))


def _concerned(table: SegmentsTable, creature_ids: Iterable[int]) -> list[int]:
    """Pick out the creatures to whose turn anything can be tied."""
    awaited = {effect.turn_of for effect in table.encounter.effects}

    def has_upkeep(who: Creature | None) -> bool:
        return bool(who and (who.counters or who.actions or who.down or table.effects_on(who)))

    return sorted(each for each in set(creature_ids) if each in awaited or has_upkeep(table.find(each)))


def start_turns(table: SegmentsTable, creature_ids: Iterable[int]) -> None:
    """Start these creatures' turns. A turn that was delayed does not start again."""
    fight = table.fight
    if starting := set(creature_ids) - fight.in_turn:
        table.change_fight(in_turn=fight.in_turn | starting)
        for who in _concerned(table, starting):
            (effects.turn_starts if who in fight.had_turn else upkeep.start_turn)(table, who)


def end_turns(table: SegmentsTable, creature_ids: Iterable[int]) -> None:
    fight = table.fight
    if ending := fight.in_turn.intersection(creature_ids):
        table.change_fight(in_turn=fight.in_turn - ending, had_turn=fight.had_turn | ending)
        for who in _concerned(table, ending):
            (effects.turn_ends if who in fight.had_turn else upkeep.end_turn)(table, who)


def as_segment_opens(table: SegmentsTable) -> None:
    fight = table.fight
    start_turns(table, due(fight) + [place.who for place in fight.vacated if place.at == fight.now])


def as_segment_closes(table: SegmentsTable) -> None:
    """End the turns that have been taken, or lost."""
    fight = table.fight
    waiting = {action.who for action in fight.agenda.since(fight.now + 1)} - set(due(fight))
    end_turns(table, fight.in_turn - waiting)


def as_round_closes(table: SegmentsTable) -> None:
    """End all turns, and give one now to whoever had nothing in the round, even by being gone."""
    end_turns(table, table.fight.in_turn)
    awaited = {effect.turn_of for effect in table.encounter.effects if effect.turn_of is not None}
    gone = {who for who in awaited if table.find(who) is None}
    idle = {who.id for who in table.present}.union(gone) - table.fight.had_turn
    start_turns(table, idle)
    end_turns(table, idle)
    vacated = tuple(place for place in table.fight.vacated if place.at > table.fight.now)
    table.change_fight(had_turn=frozenset(), vacated=vacated)


def vacate(table: SegmentsTable, who: Creature) -> None:
    """Keep the next place of a creature that leaves, if effects wait for its turn."""
    fight = table.fight
    later = [action.at for action in fight.agenda.of(who.id) if action.at > fight.now]
    if later and effects.tied_to(table, who.id):
        table.change_fight(vacated=(*fight.vacated, Booking(who.id, later[0])))
