"""What the players may see. It holds no creature, effect or id of the encounter, only what was copied into it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from enum import StrEnum
from itertools import dropwhile

from attrs import frozen

from pyapp.engine.combat.checks import CheckRule
from pyapp.engine.core import Feature, Ruleset, Table, queries
from pyapp.engine.player_view.censor import Censor, public_names
from pyapp.engine.player_view.marks import renumbered
from pyapp.engine.player_view.results import PlayerResult, Telling
from pyapp.engine.rules.health import HitPoints
from pyapp.engine.rules.house_times import house_times
from pyapp.engine.rules.secrecy import is_in_view
from pyapp.engine.state import History
from pyapp.engine.state.encounter import Creature, Effect, Life, Reveal, Side, Stage
from pyapp.engine.text import counted
from pyapp.engine.track import Axis, Bar, Lane, Mark, MarkKind, MarkLook, MarkStatus, Tick, Zone
from pyapp.engine.track.lineup import is_to_come, lineup, rank, settled

DYING = "dying"
_STATES = (DYING, Life.STABLE, Life.DEAD, Life.DISABLED)


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BLOODIED = "bloodied"
    """The creature has half its hit points, or less."""
    DOWN = "down"


@frozen(cache_hash=True)
class PlayerLane:
    key: str
    """The key is unique in a view, and the same from one view to the next. So are the keys of its marks."""
    name: str
    side: Side | None = None
    """An event has no side."""
    health: Health | None = None
    """This is None if no hit points are stated."""
    hp: int | None = None
    max_hp: int | None = None
    temp: int = 0
    ac: int | None = None
    effects: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()
    """Only the party has these. A state such as `dying` comes first."""
    marks: tuple[Mark, ...] = ()
    bars: tuple[Bar, ...] = ()
    acting: bool = False

    @property
    def state(self) -> str:
        """Say whether a party member is dying, stable, dead or disabled, or give an empty text (D1)."""
        return next((badge for badge in self.badges if badge in _STATES), "")

    def is_an_effect(self, badge: str) -> bool:
        """Tell whether an effect says the same with a value, as `dying 2` does."""
        return any(effect.startswith(f"{badge} ") for effect in self.effects)


@frozen
class PlayerView:
    stage: Stage
    title: str = ""
    round: str = ""
    """This reads like `Round 2` or `Surprise round`, and is empty before the start."""
    clock: str = ""
    """This reads like `count 18`, `segment 3` or `declarations`, and is empty where there is nothing to tell."""
    acting: tuple[str, ...] = ()
    """These are names, and so is `next`."""
    next: tuple[str, ...] = ()
    axis: Axis | None = None
    """There is no axis before the start or after the end."""
    lanes: tuple[PlayerLane, ...] = ()
    results: tuple[PlayerResult, ...] = ()
    """These are the latest attacks, saves and checks, oldest first."""
    system: str = ""
    """The players' handout goes by this name."""
    house_times: tuple[tuple[str, int], ...] = ()
    """The handout shows these in place of the book's times."""


def player_view(rules: Ruleset, history: History) -> PlayerView:
    moment, hidden = last_public_moment(rules, history)
    table = without_secret_effects(moment)
    stage, reveal = table.encounter.stage, history.present.encounter.reveal
    seen = in_view(table, hidden)
    audience = _Audience(table, seen, reveal)
    title = audience.censor(table.encounter.title) if reveal.title else ""
    results = telling(history, moment, audience.names, audience.censor).latest()
    times = house_times(table)
    if stage is not Stage.RUNNING:
        roster = (Lane(creature) for creature in seen if not creature.event)
        round_ = rules.scheduler.now(table).round_in_words if table.started else ""
        lanes = audience.lanes(list(roster))
        return PlayerView(stage, title, round_, lanes=lanes, results=results, system=rules.name, house_times=times)

    now, drawn = rules.scheduler.now(table), rules.scheduler.lanes(table)
    shown = [lane for lane in drawn if isinstance(lane.owner, Creature) and lane.owner.id in audience.names]
    lanes = audience.lanes(shown)
    public = [Lane(lane.owner, own.marks, own.bars) for lane, own in zip(shown, lanes, strict=True)]
    axis = rules.scheduler.axis(table, public)
    acting = tuple(audience.names[each] for each in now.acting if each in audience.names)
    line = _now_line(axis, lanes) if acting else None
    ticks = tuple(Tick(tick.at, tick.label) for tick in axis.ticks)
    zones = tuple(Zone(zone.start, zone.end, zone.label) for zone in axis.zones)
    return PlayerView(
        stage=stage,
        title=title,
        round=now.round_in_words,
        clock=now.when if now.at is None or (acting and line == axis.now) else "",
        acting=acting,
        next=_next(lanes, not (now.reorders or any(feature.reorders for feature in rules.features))),
        axis=Axis(axis.first, axis.last, line, ticks, zones),
        lanes=lanes,
        results=results,
        system=rules.name,
        house_times=times,
    )


def telling(history: History, moment: Table, names: Mapping[int, str], censor: Censor) -> Telling:
    """Tell of the results up to the last public moment. Later ones wait, as the rest of the view does."""
    steps = list(dropwhile(lambda step: step.encounter is not moment.encounter, reversed(history.steps)))
    return Telling(moment, steps[::-1], names, censor, history.present.encounter.reveal.hp)


def health_of(creature: Creature) -> Health | None:
    if creature.down:
        return Health.DOWN
    if creature.current_hp is None or creature.max_hp is None:
        return None
    if creature.current_hp >= creature.max_hp:
        return Health.UNHURT
    return Health.HURT if creature.current_hp * 2 > creature.max_hp else Health.BLOODIED


def in_view(table: Table, hidden: Set[int]) -> list[Creature]:
    return [creature for creature in table.everyone if creature.id not in hidden and is_in_view(table, creature)]


def without_secret_effects(table: Table) -> Table:
    """Give a table on which the secret effects have ended, so that no badge, number or offer comes from one."""
    public, effects = Table(table.rules, table.encounter), table.encounter.effects
    if secret := [effect for effect in effects if effect.secret]:
        public.change(effects=tuple(effect for effect in effects if not effect.secret))
        for effect in secret:
            public.tell(Feature.on_effect_ended, effect)
    return public


def last_public_moment(rules: Ruleset, history: History) -> tuple[Table, Set[int]]:
    """Give the table as the players last saw it, and whoever was hidden then or has been since."""
    hidden: set[int] = set()
    for step in reversed(history.steps):
        table = Table(rules, step.encounter)
        hidden.update(creature.id for creature in table.everyone if creature.hidden)
        if _is_public(table):
            break
    return table, hidden


def _is_public(table: Table) -> bool:
    """Tell whether players may see this moment. An empty segment is withheld, or a hidden one's would stand out."""
    if table.encounter.stage is not Stage.RUNNING:
        return True
    now = table.scheduler.now(table)
    if now.choices and any(table.creature(each).hidden for each in now.choices):
        # A lone choice would have started at once, so one that stays open tells of somebody hidden (R6).
        return len({who.roller for who in map(table.creature, now.choices) if not who.hidden}) > 1
    return now.at is None or any(not table.creature(each).hidden for each in now.acting)


def _now_line(axis: Axis, lanes: Sequence[PlayerLane]) -> int | None:
    """Place the line for now. A reaction leaves the clock on the turn that it interrupts, which may be hidden."""
    marks = [mark for lane in lanes for mark in lane.marks]
    if any(mark.at == axis.now for mark in marks):
        return axis.now
    return next((mark.at for mark in marks if mark.status is MarkStatus.NOW), None)


def _next(lanes: Sequence[PlayerLane], order_repeats: bool) -> tuple[str, ...]:
    """Name whoever is due first or, once all have had their turn, whoever is at the top of the order."""
    places = lineup(lanes)
    coming = [(lane, mark) for lane, mark in places if is_to_come(mark)]
    if order_repeats and not coming:
        coming = [(lane, mark) for lane, mark in places if mark.kind is MarkKind.TURN and _is_called(lane)]
    if coming and coming[0][1].look is MarkLook.UNPICKED:
        return ()
    return tuple(dict.fromkeys(lane.name for lane, mark in coming if rank(mark) == rank(coming[0][1])))


def _is_called(lane: PlayerLane) -> bool:
    """Tell whether a turn will be called: its owner is not passed over (G4), and is not holding its action."""
    holding = any(mark.kind is MarkKind.WAITING for mark in lane.marks)
    return not holding and lane.state != Life.DEAD and (lane.health is not Health.DOWN or lane.side is Side.PARTY)


def _is_plain_to_see(effect: Effect) -> bool:
    """Tell whether players see an effect on a foe. Regeneration is a defence, and stat blocks bring it unasked."""
    return not (effect.detail or effect.regenerates)


def _badges(table: Table) -> Mapping[int, Sequence[str]]:
    """Give every badge while the fight runs. Before and after it, only those on dying hold."""
    if table.encounter.stage is Stage.RUNNING:
        return queries.badges(table)
    found = defaultdict(list)
    for who, badge in (each for rule in table.rules.features_of(CheckRule) for each in rule.badges(table)):
        found[who].append(badge)
    return found


class _Audience:
    """The players' side of the table. It copies what the players may know of each creature that they see."""

    def __init__(self, table: Table, seen: Sequence[Creature], reveal: Reveal) -> None:
        self.table, self.reveal = table, reveal
        self.badges = _badges(table)
        self.names = public_names(seen)
        self.keys = _keys(self.names)
        self.censor = Censor(table.encounter, self.names)
        self.effects: dict[int, list[Effect]] = defaultdict(list)
        for effect in table.encounter.effects:
            for target in effect.targets:
                self.effects[target].append(effect)

    def lanes(self, lanes: Sequence[Lane]) -> tuple[PlayerLane, ...]:
        owned = [(lane.owner, lane) for lane in lanes if isinstance(lane.owner, Creature)]
        # A foe's forecasts are worked out from its modifiers, its feats and its declaration.
        marks = renumbered(
            {self.keys[who.id]: lane.marks if who.side is Side.PARTY else settled(lane.marks) for who, lane in owned}
        )
        return tuple(self._lane(who, lane, marks[self.keys[who.id]]) for who, lane in owned)

    def _lane(self, who: Creature, lane: Lane, marks: tuple[Mark, ...]) -> PlayerLane:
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
            ac=queries.armor_class(self.table, who) if party or self.reveal.ac else None,
            effects=tuple(self._wording(e) for e in self.effects.get(who.id, ()) if party or _is_plain_to_see(e)),
            badges=self._badges(who) if party else (),
            marks=marks,
            bars=tuple(
                Bar(bar.start, bar.end, bar.kind, self._caption(bar, party=party))
                for bar in lane.bars
                if party or bar.kind is MarkKind.WAITING or any(mark.at == bar.end for mark in marks)
            ),
            acting=lane.acting,
        )

    def _badges(self, who: Creature) -> tuple[str, ...]:
        badges = [str(badge) for badge in self.badges.get(who.id, ())]
        if who.down and who.life is Life.USUAL and self.table.rules.feature(HitPoints).party_can_die:
            badges.insert(0, DYING)
        return tuple(sorted(dict.fromkeys(badges), key=lambda badge: badge not in _STATES))

    def _caption(self, bar: Bar, *, party: bool) -> str:
        if party:
            return self.censor.unless_players_own(bar.caption)
        return self.censor(bar.caption) if self.reveal.spells else ""

    def _wording(self, effect: Effect) -> str:
        """Word an effect for the players, who are never told whose turn ends it."""
        # The value may be the number of a copy, as in “marked by Orc 2”.
        named = self.censor(effect.label if effect.value is None else f"{effect.label} {effect.value}")
        if effect.rounds:
            return f"{named} ({counted(effect.rounds, 'round')})"
        return f"{named} ({counted(effect.segments, 'segment')})" if effect.segments else named


def _keys(names: Mapping[int, str]) -> dict[int, str]:
    """Make each lane's key from its name, since ids leave gaps. Names that are alike are counted apart."""
    taken, keys = Counter[str](), {}
    for creature_id, name in names.items():
        keys[creature_id] = f"{name}/{taken[name]}"
        taken[name] += 1
    return keys
