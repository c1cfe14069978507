"""What the GM does to a count: shifts, compress and lag, and granted turns (F9, F10, F12, F13)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.command import command
from pyapp.engine.commands.kinds import Choice, Number
from pyapp.engine.commands.offers import Offer
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import Param, When, verb
from pyapp.engine.rules import effects
from pyapp.engine.rules.effects import Rounds
from pyapp.engine.rules.roster import Present, Who
from pyapp.engine.schedule.order import Place
from pyapp.engine.state.encounter import COUNT, Effect
from pyapp.systems.fluid.count import recount
from pyapp.systems.fluid.state import Combatant, Drift, Fluid, Tempo
from pyapp.systems.turns import flow, placing
from pyapp.systems.turns.overrides import TurnNumber, numbered_turn
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import without

MOST_TURNS = 20

EachRound = Annotated[int, Number(1, 99), "Each round"]


def _named_turn(table: Fluid, creature: Combatant, number: int | None) -> int:
    """Its place's id. A first turn has the creature's own, so this holds before it has rolled."""
    turns = table.fight.order.turns_of(creature.id)
    if number is None and len(turns) > 1:
        raise Refusal(f"{creature} has {len(turns)} turns. Name one, such as turn=1.", "F13")
    return numbered_turn(table, creature, number).id if number and number > 1 else creature.id


@verb()
def shift(
    table: Fluid, who: Present, by: Annotated[int, COUNT, "Shift by", "Such as +4 or -13"], *, turn: TurnNumber = None
) -> None:
    """Change one turn's count at once."""
    if by == 0:
        raise Refusal("A shift of 0 changes nothing.", "F9")
    order = table.fight.order
    place = order[_named_turn(table, who, turn)]
    if any(acting.place == place.id and not acting.readied for acting in order.acting):
        tempo = evolve(table.fight.tempo.get(place.id, Tempo()), shifted=True)
        table.change_fight(tempo={**table.fight.tempo, place.id: tempo})
    count = place.count + by
    outcome = ": no turn in this round" if count < 1 and not place.used else ""
    recount(
        table, place.id, count, table.say(f"{who} is shifted by {by:+}, from {place.count} to {count}{outcome}.", "F9")
    )


def _drift(table: Fluid, who: Combatant, label: str, by: int, turn: int | None, rounds: int | None) -> None:
    place_id = _named_turn(table, who, turn)
    effect = Effect(table.new_id(), label, (who.id,), detail=f"{by:+} a round", rounds=rounds)
    table.change_fight(drifts={**table.fight.drifts, effect.id: Drift(place_id, by)})
    effects.begin(table, effect)


@verb(when=When.ALWAYS)
def compress(table: Fluid, who: Who, by: EachRound, *, turn: TurnNumber = None, rounds: Rounds = None) -> None:
    """Add to a turn's count at each round's end."""
    _drift(table, who, "compress", by, turn, rounds)


@verb(when=When.ALWAYS)
def lag(table: Fluid, who: Who, by: EachRound, *, turn: TurnNumber = None, rounds: Rounds = None) -> None:
    """Take from a turn's count at each round's end."""
    _drift(table, who, "lag", -by, turn, rounds)


@verb()
def grant(table: Fluid, who: Present, *, rounds: Rounds = None) -> None:
    """Give a creature another turn, directly behind the current one. Clearing its effect ends it."""
    order = table.fight.order
    if not order.acting:
        raise Refusal("Nobody is acting, so there is no turn to go behind.", "F12")
    number = len(order.turns_of(who.id)) + 1
    if number > MOST_TURNS:
        raise Refusal(f"A creature has at most {MOST_TURNS} turns.")
    anchor = order[rules(table).resumes_behind(order.acting).anchor]
    reason = table.say(f"{who} is granted turn {number}, behind the current one on {anchor.count}.", "F12")
    # The turn and its effect share an id, and end together.
    turn = Place(table.new_id(), anchor.count, who.id, why=(str(reason),))
    placing.behind(anchor.id)(table, turn)
    effects.begin(table, Effect(turn.id, "granted turn", (who.id,), rounds=rounds))


def end_with_effect(table: Fluid, effect: Effect) -> None:
    fight = table.fight
    table.change_fight(drifts=without(fight.drifts, effect.id), tempo=without(fight.tempo, effect.id))
    if any(place.id == effect.id for place in fight.order.places):
        flow.withdraw(table, effect.id)
        for drifting in [each for each in table.encounter.effects if each.id in fight.drifts]:
            if fight.drifts[drifting.id].turn == effect.id:
                effects.end(table, drifting, "F13")


def offers(table: Fluid, creature: Combatant) -> Iterator[Offer]:
    turns = table.fight.order.turns_of(creature.id)
    captions = {str(number): f"Turn {number}, on {turn.count}" for number, turn in enumerate(turns, start=1)}
    which = [Param("turn", Choice(tuple(captions), captions), "Which turn", required=True)] if len(turns) > 1 else []
    given = {"who": creature, "turn": 1 if which else None}
    yield Offer("Shift…", command("shift", **given), ("by", *which))
    yield Offer("Compress…", command("compress", **given), ("by", *which, "rounds"))
    yield Offer("Lag…", command("lag", **given), ("by", *which, "rounds"))
    if table.fight.order.acting and len(turns) < MOST_TURNS:
        yield Offer("Grant a turn…", command("grant", who=creature), ("rounds",))
