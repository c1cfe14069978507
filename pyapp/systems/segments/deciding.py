"""Making up one's mind in mid-round (S18)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands import Card, Choice, Offer, Refusal, command, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.schedule.agenda import segment_of, stamp
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.systems.segments.casting_times import casting_named
from pyapp.systems.segments.declaring import SpellLevel, SpellName
from pyapp.systems.segments.grappling import require_free, restrained
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.spells import known_spells, remember
from pyapp.systems.segments.state import (
    STANDARD_DELAY,
    ActionKind,
    BookedAction,
    Declaration,
    Intention,
    SegmentsTable,
    Stats,
)

DECIDES = Phrase("decides", "{who} decides to {choice}: it lands {later:at once|on }{segment}.", "S18")
USED_UP = Phrase("used-up", "That uses up {who}'s general action on {segment}.", "S18")

TIMINGS = ("delayed", "last", "now")

Decision = Annotated[str, Choice(("attack", "cast")), "Choice"]
Timing = Annotated[str, Choice(TIMINGS), "Lands", "After a delay, on segment 10, or at once"]


def chance_to_decide(plan: Plan, now: int) -> BookedAction | None:
    return next((action for action in plan.to_come if action.kind is ActionKind.GENERAL and action.at == now), None)


def has_a_spell(plan: Plan) -> bool:
    """Tell whether a creature has a spell of this round's, or one that is still under way (S7)."""
    return plan.carried_spell is not None or any(a.kind is ActionKind.SPELL and not a.carried for a in plan.actions)


def landing(plan: Plan, kind: ActionKind, timing: str) -> int:
    delay = STANDARD_DELAY if kind is ActionKind.SPELL else plan.who.stats[Stats].weapon_delay
    return {"delayed": plan.earliest + delay, "last": plan.round_end, "now": plan.earliest}[timing]


@verb()
def decide(
    table: SegmentsTable,
    who: Present,
    choice: Decision,
    lands: Timing,
    *,
    level: SpellLevel = None,
    spell: SpellName = "",
) -> None:
    """Turn a general action that has come up into one attack or spell."""
    plan, now = Plan.of(table, who), table.fight.now
    chance = chance_to_decide(plan, now)
    if chance is None:
        raise Refusal(f"{who} has no general action in the open segment.", "S18")
    kind = ActionKind.SPELL if choice == "cast" else ActionKind.ATTACK
    if kind is ActionKind.SPELL:
        require_free(table, who)
        if has_a_spell(plan):
            raise Refusal(f"{who} already has a spell in this round.", "S7")
    elif level is not None or spell:
        raise Refusal("An attack has no spell and no level.", "S18")
    at = landing(plan, kind, lands)
    why = plan.say(DECIDES(who, choice, at != now, None if at == now else plan.spoken(at)))
    if level is None:
        level = printed.level if (printed := casting_named(who, spell)) else 1
    casting = {"name": spell, "delay": at - now, "level": level}
    details = {"start": now, **(casting if kind is ActionKind.SPELL else {"name": ""})}
    if at == now:
        plan.change(chance, why, kind=kind, carried=False, **details)
    else:
        plan.change(chance, why, kind=ActionKind.DECISION)
        plan.book(kind, at, why, **details)
    for other in plan.to_come:
        if other.kind is ActionKind.GENERAL:
            plan.actions.remove(other)
            plan.say(USED_UP(who, plan.spoken(other.at)))
    adopt(table, plan)
    # How soon it lands is the GM's ruling for this once, so the spell keeps the delay that it is known by.
    known = (each.delay for each in known_spells(table, who) if each.spell.casefold() == spell.casefold())
    delay = next(known, STANDARD_DELAY)
    remember(table, [Declaration(who.id, Intention.CAST, spell=spell, delay=delay, level=level)])


class Deciding(Feature):
    """An undecided creature can turn a general action into an attack or a spell as it comes up (S18)."""

    verbs = (decide,)

    def turn_card(self, table: SegmentsTable, creature: Creature, card: Card) -> Card:
        return card.offering(*self.offers(table, creature))

    def offers(self, table: SegmentsTable, creature: Creature) -> Iterator[Offer]:
        plan, now = Plan.of(table, creature), table.fight.now
        if not chance_to_decide(plan, now):
            return
        may_cast = creature.id not in restrained(table) and not has_a_spell(plan)
        for kind in (ActionKind.ATTACK, ActionKind.SPELL) if may_cast else (ActionKind.ATTACK,):
            # Near the end of a round, two timings can come to the same segment.
            for at, timing in {landing(plan, kind, timing): timing for timing in TIMINGS}.items():
                when = "now" if at == now else f"on {segment_of(at) if at <= plan.round_end else stamp(at)}"
                if kind is ActionKind.ATTACK:
                    yield Offer(f"Attack {when}", command("decide", who=creature, choice="attack", lands=timing))
                else:
                    cast = command("decide", who=creature, choice="cast", lands=timing)
                    yield Offer(f"Spell {when}…", cast, ("spell", "level"))
