"""What the players may see. It holds no creature, effect or id of the encounter, only what was copied into it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from enum import StrEnum

from attrs import frozen

from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import AnyTable, Table
from pyapp.engine.player_view.censor import Censor, public_names
from pyapp.engine.player_view.marks import renumbered
from pyapp.engine.state.encounter import AnyCreature, Creature, Effect, Reveal, Side, Stage
from pyapp.engine.state.history import History
from pyapp.engine.text.prose import counted
from pyapp.engine.track.lineup import is_to_come, lineup, rank, settled
from pyapp.engine.track.marks import Axis, Bar, Lane, Mark, MarkKind, MarkStatus, Now, Tick, Zone


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BLOODIED = "bloodied"
    """At half its hit points, or less."""
    DOWN = "down"


@frozen(cache_hash=True)
class PlayerLane:
    key: str
    """Unique in a view, and the same from one view to the next. So are the keys of its marks."""
    name: str
    side: Side | None = None
    """None for an event."""
    health: Health | None = None
    """None where no hit points are stated."""
    hp: int | None = None
    max_hp: int | None = None
    temp: int = 0
    ac: int | None = None
    effects: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    bars: tuple[Bar, ...] = ()
    acting: bool = False


@frozen
class PlayerView:
    stage: Stage
    title: str = ""
    round: str = ""
    """In words: `Round 2`, `Surprise round`. Empty before the start."""
    clock: str = ""
    """In words: `count 18`, `segment 3`, `declarations`. Empty where there is nothing to tell."""
    acting: tuple[str, ...] = ()
    """Names, as are `next`."""
    next: tuple[str, ...] = ()
    axis: Axis | None = None
    """None before the start and after the end."""
    lanes: tuple[PlayerLane, ...] = ()


def player_view(system: AnySystem, history: History) -> PlayerView:
    table, hidden = last_public_moment(system, history)
    stage, reveal = table.encounter.stage, history.present.encounter.reveal
    title = table.encounter.title if reveal.title else ""
    seen = in_view(table, hidden)
    audience = _Audience(table, seen, reveal)
    if stage is not Stage.RUNNING:
        roster = (Lane(creature, ac=creature.ac) for creature in seen if not creature.event)
        round_ = round_in_words(system.now(table)) if table.started else ""
        return PlayerView(stage, title, round_, lanes=audience.lanes(list(roster)))

    now, drawn = system.now(table), system.lanes(table)
    shown = [lane for lane in drawn if isinstance(lane.owner, Creature) and lane.owner.id in audience.names]
    lanes = audience.lanes(shown)
    public = [Lane(lane.owner, own.marks, own.bars) for lane, own in zip(shown, lanes, strict=True)]
    axis = system.axis(table, public)
    acting = tuple(audience.names[each] for each in now.acting if each in audience.names)
    line = _now_line(axis, lanes) if acting else None
    return PlayerView(
        stage=stage,
        title=title,
        round=round_in_words(now),
        clock=now.when if now.at is None or (acting and line == axis.now) else "",
        acting=acting,
        next=_next(lanes, system.order_repeats),
        axis=Axis(
            first=axis.first,
            last=axis.last,
            now=line,
            ticks=tuple(Tick(tick.at, tick.label) for tick in axis.ticks),
            zones=tuple(Zone(zone.start, zone.end, zone.label) for zone in axis.zones),
        ),
        lanes=lanes,
    )


def round_in_words(now: Now) -> str:
    round_ = f"Round {now.round}" if now.round else "Surprise round"
    return f"{now.era} · {round_}" if now.era else round_


def health_of(creature: AnyCreature) -> Health | None:
    if creature.down:
        return Health.DOWN
    if creature.current_hp is None or creature.max_hp is None:
        return None
    if creature.current_hp >= creature.max_hp:
        return Health.UNHURT
    return Health.HURT if creature.current_hp * 2 > creature.max_hp else Health.BLOODIED


def in_view(table: AnyTable, hidden: Set[int]) -> list[AnyCreature]:
    return [
        creature
        for creature in table.present
        if creature.id not in hidden and creature.arrives is None and (table.started or creature.side is Side.PARTY)
    ]


def last_public_moment(system: AnySystem, history: History) -> tuple[AnyTable, Set[int]]:
    """The table as the players last saw it, and whoever was hidden then or has been since."""
    hidden: set[int] = set()
    for step in reversed(history.steps):
        table = Table(system, step.encounter)
        hidden.update(creature.id for creature in table.everyone if creature.hidden)
        if _is_public(table):
            break
    return table, hidden


def _is_public(table: AnyTable) -> bool:
    """A segment in which nobody acts is not, or else a hidden creature's segment would stand out by being missed."""
    if table.encounter.stage is not Stage.RUNNING:
        return True
    now = table.system.now(table)
    return now.at is None or any(not table.creature(each).hidden for each in now.acting)


def _now_line(axis: Axis, lanes: Sequence[PlayerLane]) -> int | None:
    """A reaction leaves the clock on the turn that it interrupts, which may be a hidden one."""
    marks = [mark for lane in lanes for mark in lane.marks]
    if any(mark.at == axis.now for mark in marks):
        return axis.now
    return next((mark.at for mark in marks if mark.tense is MarkStatus.NOW), None)


def _next(lanes: Sequence[PlayerLane], order_repeats: bool) -> tuple[str, ...]:
    """Whoever is due first or, once all have had their turn, whoever is at the top of the order."""
    places = lineup(lanes)
    coming = [(lane, mark) for lane, mark in places if is_to_come(mark)]
    if order_repeats and not coming:
        coming = [(lane, mark) for lane, mark in places if mark.sign is MarkKind.TURN and _is_called(lane)]
    return tuple(dict.fromkeys(lane.name for lane, mark in coming if rank(mark) == rank(coming[0][1])))


def _is_called(lane: PlayerLane) -> bool:
    """Not one that is passed over (G4), nor one that holds its action until it chooses."""
    holding = any(mark.sign is MarkKind.WAITING for mark in lane.marks)
    return not holding and (lane.health is not Health.DOWN or lane.side is Side.PARTY)


class _Audience:
    """Copies what the players may know of each creature that they see."""

    def __init__(self, table: AnyTable, seen: Sequence[AnyCreature], reveal: Reveal) -> None:
        self.reveal = reveal
        self.names = public_names(seen)
        self.keys = _keys(self.names)
        self.censor = Censor(table.everyone, self.names)
        self.effects: dict[int, list[Effect]] = defaultdict(list)
        for effect in table.encounter.effects:
            for target in () if effect.secret else effect.targets:
                self.effects[target].append(effect)

    def lanes(self, lanes: Sequence[Lane]) -> tuple[PlayerLane, ...]:
        owned = [(lane.owner, lane) for lane in lanes if isinstance(lane.owner, Creature)]
        # A foe's forecasts are worked out from its modifiers, its feats and its declaration.
        marks = renumbered(
            {self.keys[who.id]: lane.marks if who.side is Side.PARTY else settled(lane.marks) for who, lane in owned}
        )
        return tuple(self._lane(who, lane, marks[self.keys[who.id]]) for who, lane in owned)

    def _lane(self, who: AnyCreature, lane: Lane, marks: tuple[Mark, ...]) -> PlayerLane:
        party = who.side is Side.PARTY
        exact = party or self.reveal.hp
        return PlayerLane(
            key=self.keys[who.id],
            name=self.names[who.id],
            side=None if who.event else who.side,
            health=health_of(who),
            hp=who.current_hp if exact else None,
            max_hp=who.max_hp if exact else None,
            temp=who.temp if exact else 0,
            ac=lane.ac if party or self.reveal.ac else None,
            effects=tuple(self._wording(e) for e in self.effects.get(who.id, ()) if party or not e.detail),
            badges=lane.badges if party else (),
            marks=marks,
            bars=tuple(
                Bar(bar.start, bar.end, bar.sign, self.censor(bar.caption) if party or self.reveal.spells else "")
                for bar in lane.bars
                if party or bar.sign is MarkKind.WAITING or any(mark.at == bar.end for mark in marks)
            ),
            acting=lane.acting,
        )

    def _wording(self, effect: Effect) -> str:
        """Never whose turn ends it."""
        label = self.censor(effect.label)
        named = label if effect.value is None else f"{label} {effect.value}"
        if effect.rounds:
            return f"{named} ({counted(effect.rounds, 'round')})"
        return f"{named} ({counted(effect.segments, 'segment')})" if effect.segments else named


def _keys(names: Mapping[int, str]) -> dict[int, str]:
    """Ids leave gaps, so a key is made of the name. A copy's number for the players may make two names alike."""
    taken, keys = Counter[str](), {}
    for creature_id, name in names.items():
        keys[creature_id] = f"{name}/{taken[name]}"
        taken[name] += 1
    return keys
