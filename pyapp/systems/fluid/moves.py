"""What the GM does to a count: shifts, compress and lag, and granted turns (F9, F10, F12, F13)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands import Card, Choice, Number, Offer, Param, Refusal, When, command, require, verb
from pyapp.engine.rules import effects
from pyapp.engine.rules.effect_commands import Rounds
from pyapp.engine.rules.targets import Present, Who
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import COUNT, Creature, Effect, without
from pyapp.engine.text import Phrase
from pyapp.systems.fluid.count import recount
from pyapp.systems.fluid.state import Counts, Drift, change_tempo
from pyapp.systems.turns import TurnFeature, Turns, flow, placing
from pyapp.systems.turns.overrides import TurnNumber, numbered_turn

SHIFT = Phrase("shifted", "{who} is shifted by {by:+}, from {before} to {count}{lost:|: no turn in this round}.", "F9")
GRANTED = Phrase("granted", "{who} is granted turn {number}, behind the current one on {count}.", "F12")

MOST_TURNS = 20

EachRound = Annotated[int, Number(1, 99), "Each round", "The count moves by this as a round ends"]
Shift = Annotated[int, COUNT, "Shift by", "Moves its count at once, as +4 or -13"]


def _named_turn(table: Turns, creature: Creature, number: int | None) -> int:
    """Give the id of the turn that is meant. A first turn has its creature's id, so this works before the roll."""
    turns = table.fight.order.turns_of(creature.id)
    if number is None and len(turns) > 1:
        raise Refusal(f"{creature} has {len(turns)} turns. Name one, such as turn=1.", "F13")
    return numbered_turn(table, creature, number).id if number and number > 1 else creature.id


@verb()
def shift(table: Turns, who: Present, by: Shift, *, turn: TurnNumber = None) -> None:
    """Change one turn's count at once."""
    if by == 0:
        raise Refusal("A shift of 0 changes nothing.", "F9")
    order = table.fight.order
    place = order[_named_turn(table, who, turn)]
    if any(acting.place == place.id and not acting.readied for acting in order.acting):
        change_tempo(table, place.id, shifted=True)
    count = place.count + by
    recount(table, place.id, count, table.say(SHIFT(who, by, place.count, count, count < 1 and not place.used)))


def _drift(table: Turns, who: Creature, label: str, by: int, turn: int | None, rounds: int | None) -> None:
    place_id = _named_turn(table, who, turn)
    effect = Effect(table.new_id(), label, (who.id,), detail=f"{by:+} a round", rounds=rounds)
    table.change_state(Counts, drifts={**table.state(Counts).drifts, effect.id: Drift(place_id, by)})
    effects.begin(table, effect)


@verb(when=When.ALWAYS)
def compress(table: Turns, who: Who, by: EachRound, *, turn: TurnNumber = None, rounds: Rounds = None) -> None:
    """Add to a turn's count at each round's end."""
    _drift(table, who, "compress", by, turn, rounds)


@verb(when=When.ALWAYS)
def lag(table: Turns, who: Who, by: EachRound, *, turn: TurnNumber = None, rounds: Rounds = None) -> None:
    """Take from a turn's count at each round's end."""
    _drift(table, who, "lag", -by, turn, rounds)


@verb()
def grant(table: Turns, who: Present, *, rounds: Rounds = None) -> None:
    """Give a creature another turn, directly behind the current one. Clearing its effect ends it."""
    order = table.fight.order
    if not order.acting:
        raise Refusal("Nobody is acting, so there is no turn to go behind.", "F12")
    number = len(order.turns_of(who.id)) + 1
    if number > MOST_TURNS:
        raise Refusal(f"A creature has at most {MOST_TURNS} turns.")
    # During a readied action, the current turn is that of whoever set it off (F5).
    anchor = order[order.acting[-2:][0].anchor]
    reason = table.say(GRANTED(who, number, anchor.count))
    # The turn and its effect share an id, and end together.
    turn = Turn(table.new_id(), anchor.count, who.id, why=(reason,))
    placing.behind(anchor.id)(table, turn)
    effects.begin(table, Effect(turn.id, "granted turn", (who.id,), rounds=rounds))


class CountChanges(TurnFeature):
    """The GM can shift a count, add compress or lag, and grant a turn (F9, F10, F12)."""

    verbs = (shift, compress, lag, grant)
    state = Counts

    def on_effect_ended(self, table: Turns, effect: Effect) -> None:
        """End a drift or a granted turn with its effect. Such a turn takes its own drifts along (F13)."""
        counts = table.state(Counts)
        table.change_state(Counts, drifts=without(counts.drifts, effect.id), tempo=without(counts.tempo, effect.id))
        if any(place.id == effect.id for place in table.fight.order.places):
            flow.withdraw(table, effect.id)
            for drifting in [each for each in table.encounter.effects if each.id in counts.drifts]:
                if counts.drifts[drifting.id].turn == effect.id:
                    effects.end(table, drifting, "F13")

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        return card.offering(next(self.offers(table, creature)))

    def offers(self, table: Turns, creature: Creature) -> Iterator[Offer]:
        if creature.event:
            return
        turns = table.fight.order.turns_of(creature.id)
        captions = {str(number): f"Turn {number}, on {turn.count}" for number, turn in enumerate(turns, start=1)}
        ask = Param("turn", Choice(tuple(captions), captions), "Which turn", "It has several", required=True)
        which = [ask] if len(turns) > 1 else []
        given = {"who": creature, "turn": 1 if which else None}
        yield Offer("Shift…", command("shift", **given), ("by", *which))
        yield Offer("Compress…", command("compress", **given), ("by", *which, "rounds"))
        yield Offer("Lag…", command("lag", **given), ("by", *which, "rounds"))
        if table.fight.order.acting and len(turns) < MOST_TURNS:
            yield Offer("Grant a turn…", command("grant", who=creature), ("rounds",))

    def validate(self, table: Turns) -> None:
        order, counts = table.fight.order, table.state(Counts)
        granted = [turn for turn in order.turns if turn.creature != turn.id]
        targets = {effect.id: effect.targets for effect in table.encounter.effects}
        require(all(targets.get(turn.id) == (turn.creature,) for turn in granted), "an extra turn was never granted")
        points = {place.id for place in order.places if not isinstance(place, Turn)}
        require(not points & targets.keys(), "a place has an effect's id")
        changes = [*(drift.by for drift in counts.drifts.values()), *(tempo.change for tempo in counts.tempo.values())]
        require(max(map(abs, changes), default=0) <= COUNT.most, "a count moves impossibly far")
