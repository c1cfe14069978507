"""Followers take their leader's side, and summons leave with whoever sustains them (E2)."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from pyapp.engine.commands import Refusal, Words
from pyapp.engine.core import Feature, Table, queries
from pyapp.engine.rules import roster
from pyapp.engine.rules.targets import Name
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone

UNSUSTAINED = Phrase("unsustained", "Nothing sustains {who} any more.", "E2", Tone.NOTICE)


def leader_of(table: Table, creature: Creature) -> Creature | None:
    """Give whom a creature follows. A companion that is here without its leader follows nobody."""
    leaders = list(_leaders(table, creature))
    return leaders[0] if leaders and all(each.id != creature.id for each in leaders) else None


def followers_of(table: Table, leader: Creature) -> list[Creature]:
    name = leader.name.casefold()
    return [each for each in table.everyone if each.follows and each.follows.casefold() == name]


def _leaders(table: Table, creature: Creature) -> Iterator[Creature]:
    """Give a creature's leader, that one's leader, and so on, each once."""
    seen = set[int]()
    while creature.follows and (leader := table.named(creature.follows)) and leader.id not in seen:
        seen.add(leader.id)
        yield (creature := leader)


def dismiss(table: Table, summon: Creature) -> None:
    table.say(UNSUSTAINED(summon))
    roster.remove.rule(table, summon)


def _as_named(table: Table, typed: str) -> str:
    """Complete a name. An imported roster may name one who is further down, and is taken as it is."""
    is_imported = table.command is not None and table.command.verb == "add_drafts"
    return typed if is_imported or not typed else Name().find(typed, table).name


def _with_caster(table: Table, creature: Creature) -> Creature:
    creature = evolve(creature, sustained_by=_as_named(table, creature.sustained_by))
    caster = table.named(creature.sustained_by)
    if caster and caster.id == creature.id:
        raise Refusal(f"{creature} cannot sustain itself.", "E2")
    if caster and (state := queries.hindrance(table, caster)):
        raise Refusal(f"{caster} is {state}, and cannot sustain {creature}.", "E2")
    return creature


def _with_leader(table: Table, creature: Creature) -> Creature:
    creature = evolve(creature, follows=_as_named(table, creature.follows))
    if any(each.id == creature.id for each in _leaders(table, creature)):
        raise Refusal(f"{creature} cannot follow itself, or one who follows it.", "E2")
    return creature


class Following(Feature):
    """Followers and summons are tied to their leaders in every ruleset. The system's `Followers` places their turns."""

    def amended(self, table: Table, before: Creature, after: Creature, fields: Mapping[str, Words]) -> Creature:
        after = _with_caster(table, after) if "sustained_by" in fields else after
        after = _with_leader(table, after) if "follows" in fields else after
        if not (leader := leader_of(table, after)):
            return after
        if "side" in fields and "follows" not in fields and after.side is not leader.side:
            raise Refusal(f"{after} follows {leader}, and so is on its side. Clear “follows” first.", "E2")
        is_in_the_fight = table.started and table.find(after.id) and before.arrives is None
        arrives = after.arrives if is_in_the_fight else max(after.arrives or 0, leader.arrives or 0) or None
        return evolve(after, side=leader.side, arrives=arrives)

    def on_edited(self, table: Table, before: Creature) -> None:
        leader = table.creature(before.id)
        for each in table.everyone:
            if each.sustained_by and each.sustained_by.casefold() == before.name.casefold():
                table.change_creature(each, sustained_by=leader.name)
        for follower in followers_of(table, before):
            changed = evolve(follower, follows=leader.name, side=leader.side)
            if follower.arrives == before.arrives != leader.arrives:
                # In a running fight it comes in as a reinforcement that is due, right after its leader.
                due = table.scheduler.round(table) if table.started else 0
                changed = evolve(changed, arrives=leader.arrives or due or None)
            if changed != follower:
                table.replace_creature(roster.edited(table, changed, {}))
                table.tell(Feature.on_edited, follower)

    def on_removed(self, table: Table, creature: Creature) -> None:
        """Free its followers. A party's companion keeps its leader's name for the fights to come."""
        for follower in followers_of(table, creature):
            if not (follower.origin and follower.origin.party):
                table.change_creature(follower, follows="")

    def tidy(self, table: Table) -> None:
        """Remove each summon whose caster is down or gone. A game with concentration has further causes."""
        while summon := next((each for each in table.everyone if each.sustained_by and _is_alone(table, each)), None):
            dismiss(table, summon)


def _is_alone(table: Table, summon: Creature) -> bool:
    caster = table.named(summon.sustained_by)
    return caster is None or caster.down
