"""Each check of a saved fight, tripped alone. The same fight without the damage is let in."""

import pytest
from attrs import evolve, fields_dict

from pyapp.catalogue import rules_of
from pyapp.engine.schedule.order import Acting, Marker, Turn, Vacancy
from pyapp.engine.state.records import Records
from pyapp.formats.data.unreadable import Damaged
from pyapp.formats.saves import snapshot
from pyapp.systems.clock.state import Timer
from pyapp.systems.countup.state import Call, CallKind
from pyapp.systems.fluid.state import Tempo
from pyapp.systems.segments.state import Wound
from pyapp.systems.turns.state import Hold, Holding, Progress
from tests.engine.fights import played

PAIR = "add Ann init=8 hp=9; add Bo init=5 hp=9"
CASTER = "system segments; add Ann hp=9; add Bo; start; declare Ann cast start=1; declare Bo attack at=3"
TURNS, PLACES, BOOKED = "fight.order.acting", "fight.order.places", "fight.agenda.bookings"


def plus(*more):
    return lambda items: (*items, *more)


FAULTS = {
    f"system classic; {PAIR}": [
        ({PLACES: plus(Turn(1, 8, 1))}, "has not started"),
        ({TURNS: plus(Acting(1, 1))}, "has not started"),
        ({"fight.holds": {1: Hold(Holding.WAITING, 1)}}, "has not started"),
        ({"fight.progress": {1: Progress()}}, "has not started"),
        ({"fight.roll_offs": ({1: (3,)},)}, "has not started"),
    ],
    f"system classic; {PAIR}; start": [
        ({"fight.order.round": -1}, "no round -1"),
        ({f"{PLACES}.0.trail": (100_000,)}, "count is impossible"),
        ({f"{PLACES}.1.id": 1}, "share an id"),
        ({f"{PLACES}.1.id": 0}, "impossible id"),
        ({f"{PLACES}.1.id": 3}, "impossible id"),
        ({f"{PLACES}.1.count": 9}, "out of order"),
        ({f"{PLACES}.1.creature": 7}, "unknown creature"),
        ({f"{PLACES}.1.why": ()}, "no roll"),
        ({f"{PLACES}.1.creature": 1}, "has no turn"),
        ({PLACES: lambda both: both[:1]}, "has no turn"),
        ({"creatures.1.arrives": 3, f"{PLACES}.1": Vacancy(2, 5, left=9)}, "a creature's id"),
        ({"last_id": 3, PLACES: plus(Marker(3, 1, made_in=9))}, "stands for nothing"),
        ({"last_id": 3, PLACES: plus(Marker(3, 1, made_in=1))}, "stands for nothing"),
        ({"last_id": 3, PLACES: plus(Marker(3, 1, made_in=9)), f"{TURNS}.0.anchor": 3}, "no turn began"),
        ({"last_id": 3, PLACES: plus(Vacancy(3, 1, used=True, left=9)), f"{TURNS}.0.anchor": 3}, "no turn began"),
        ({f"{TURNS}.0.anchor": 7}, "unknown place"),
        ({"fight.holds": {7: Hold(Holding.WAITING, 1)}}, "unknown turn is under way"),
        ({"fight.roll_offs": ({1: (3,), 2: (3,)},)}, "never settled"),
        ({f"{TURNS}.0.place": 7}, "unknown turn is acting"),
        ({TURNS: plus(Acting(2, 2))}, "at once"),
        ({TURNS: plus(Acting(2, 2, readied=True))}, "never readied"),
        ({"fight.progress": {}}, "never began"),
        ({"fight.holds": {1: Hold(Holding.WAITING, 1)}}, "never began"),
    ],
    f"system classic; {PAIR}; start; place Ann 1; give Bo": [({f"{PLACES}.0.used": True}, "stands for nothing")],
    f"system fluid; {PAIR}; start; grant Bo; effect Ann slow rounds=2": [
        ({"effects.0.targets": (1,)}, "never granted"),
        ({"effects.1.id": 5}, "an effect's id"),
        ({"fight.tempo": {1: Tempo(change=-1000)}}, "impossibly far"),
        ({"fight.tempo": {1: Tempo(change=1), 2: Tempo(change=1000)}}, "impossibly far"),
    ],
    f"system 5e2014; {PAIR}; start; effect Bo held concentration=Ann; effect Ann blessed concentration=Bo": [
        ({"effects": lambda _: (), "creatures": lambda both: both[:1], PLACES: lambda both: both[:1]}, "concentrating"),
    ],
    f"system countup; {PAIR}": [
        ({"fight.now": -10}, "before the first round"),
        ({"fight.now": 3}, "mid-round"),
        ({"fight.now": 10}, "before the start"),
        ({"fight.between": False, "fight.now": 1}, "before the start"),
        ({BOOKED: (Call(1, 1),)}, "before the start"),
        ({"creatures.0.init": 11}, "impossible starting roll"),
        ({"creatures.0.init": 0}, "impossible starting roll"),
    ],
    f"system countup; {PAIR}; event Flood 9; start; effect Ann slow rounds=2; effect Bo slow segments=4": [
        ({"fight.between": True, "fight.now": 0}, "whether it has started"),
        ({"fight.timers": ()}, "timers differ"),
        ({"fight.timers": plus(Timer(9, 30))}, "timers differ"),
        ({"fight.timers.0.at": 4}, "effect is overdue"),
        ({BOOKED: lambda calls: calls[::-1]}, "out of order"),
        ({BOOKED: lambda calls: (calls[0], *calls)}, "booked twice"),
        ({f"{BOOKED}.0.at": 0}, "booked before the first round"),
        ({"creatures.2.init": 11}, "no segment"),
        ({"creatures.2.init": 0}, "no segment"),
        ({f"{BOOKED}.1.who": 9}, "belongs to nobody"),
        ({f"{BOOKED}.1.step": CallKind.VACANT}, "belongs to nobody"),
        ({f"{BOOKED}.1.step": CallKind.VACANT, "creatures.0.arrives": 3}, "place is taken"),
        ({f"{BOOKED}.1.step": CallKind.VACANT, f"{BOOKED}.1.who": 9, f"{BOOKED}.1.readied": True}, "place is taken"),
        ({f"{BOOKED}.0.at": 4}, "turn is overdue"),
        ({f"{BOOKED}.1.rank": (1,)}, "turn is impossible"),
        ({f"{BOOKED}.1.daze": -1}, "turn is impossible"),
        ({f"{BOOKED}.1.step": CallKind.LANDING}, "no recovery"),
        ({f"{BOOKED}.1.used": True}, "exactly one turn"),
        ({BOOKED: lambda calls: (evolve(calls[1], at=1, id=2, used=True), *calls)}, "older than"),
        ({"fight.acting": (9,)}, "not here is acting"),
        ({"fight.acting": (1,)}, "out of time"),
        ({f"{BOOKED}.0.step": CallKind.HELD}, "out of time"),
    ],
    CASTER: [
        ({"fight.declarations.0.who": 9}, "declaration is impossible"),
        ({"fight.declarations.1.at": (3, 11)}, "declaration is impossible"),
        ({"fight.declarations.1.at": (3,) * 21}, "declaration is impossible"),
        ({"fight.declarations.0.start": 0}, "declaration is impossible"),
        ({"fight.declarations.0.delay2": -1}, "declaration is impossible"),
        ({"fight.declarations.1.task": "nap"}, "declaration is impossible"),
        ({"fight.wounds": (Wound(1, 1, 3),)}, "between rounds"),
    ],
    f"{CASTER}; next": [
        ({f"{BOOKED}.0.who": 9}, "belongs to nobody"),
        ({f"{BOOKED}.1.start": 6}, "ends before it starts"),
        ({f"{BOOKED}.1.start": -1}, "ends before it starts"),
        ({f"{BOOKED}.1.delay": -1}, "ends before it starts"),
        ({"fight.between": True, "fight.now": 10}, "left over"),
        ({"fight.between": True, "fight.now": 10, BOOKED: lambda both: (evolve(both[0], at=10),)}, "left over"),
        ({BOOKED: lambda both: both[::-1]}, "out of order"),
        ({f"{BOOKED}.1": lambda spell: evolve(spell, follows=spell.id)}, "follows itself"),
        ({"fight.wounds": (Wound(2, 1, 3),)}, "has no spell"),
    ],
}


def changed(encounter, path, change):
    """`change` is the new value at the end of the path, or what makes it from the old one."""
    rules = rules_of(encounter)
    return _changed(encounter, path, change, (*rules.state_records, *rules.field_records, *rules.option_records))


def _changed(value, path, change, records):
    if not path:
        return change(value) if callable(change) else change
    step, _, rest = path.partition(".")
    if step.isdigit():
        return tuple(
            _changed(each, rest, change, records) if at == int(step) else each for at, each in enumerate(value)
        )
    if isinstance(value, Records):
        record = next(each for each in records if step in fields_dict(each))
        return value.changed(record, **{step: _changed(getattr(value[record], step), rest, change, records)})
    return evolve(value, **{step: _changed(getattr(value, step), rest, change, records)})


@pytest.mark.parametrize(
    ("script", "damage", "fault"),
    [pytest.param(script, *case, id=case[1]) for script, cases in FAULTS.items() for case in cases],
)
def test_a_fight_that_play_cannot_reach_is_refused(script, damage, fault):
    encounter = played(script).encounter
    assert snapshot.read(snapshot.write(encounter)) == encounter

    for path, change in damage.items():
        encounter = changed(encounter, path, change)
    with pytest.raises(Damaged, match=fault):
        snapshot.read(snapshot.write(encounter))


@pytest.mark.parametrize(
    ("system", "path", "value"),
    [
        ("countup", "creatures.0.stats.surprise", "7"),
        ("countup", "creatures.0.stats.recovery", 0),
        ("countup", "creatures.0.stats.reductions", -1),
        ("segments", "creatures.0.stats.attacks", 21),
        ("segments", "creatures.0.stats.fixed", (11,)),
        ("segments", "creatures.0.stats.weapon_delay", -1),
        ("segments", "options.chart2", (3, 11)),
    ],
)
def test_a_field_that_cannot_be_typed_is_refused(system, path, value):
    with pytest.raises(Damaged):
        snapshot.read(snapshot.write(changed(played(f"system {system}; {PAIR}").encounter, path, value)))


def test_a_fight_at_the_ends_of_its_ranges_is_let_in():
    busy = played(f"system segments; add Ann attacks=20 weapon_delay=999 fixed={','.join(['10'] * 20)}; start")
    hasty = changed(played(f"system fluid; {PAIR}; start").encounter, "fight.tempo", {1: Tempo(change=999)})
    for encounter in (busy.encounter, hasty):
        assert snapshot.read(snapshot.write(encounter)) == encounter
