"""Readying an action, setting it off, and the 5-foot step that it includes unless the creature moved (C15 to C21)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve, frozen

from pyapp.engine.commands import Card, Choice, ForPlayers, Offer, Refusal, Text, command, permits, verb
from pyapp.engine.rules.targets import Present
from pyapp.engine.schedule.order import Acting, Turn
from pyapp.engine.state import Creature
from pyapp.engine.state.results import Blow
from pyapp.engine.text import Phrase, Tone
from pyapp.systems.features import reactions
from pyapp.systems.turns import Hold, Holding, TurnFeature, Turns, actor, flow, own_turn, owner, placing, spend
from pyapp.systems.turns.feature import shown

READIES = Phrase("readies", "{who} readies an action[: “{trigger}”].", "C15")
REACTS = Phrase(
    "readied-reaction", "{who} takes the readied action as a reaction to {other}, and stays on {count}.", tone=Tone.TURN
)
INTERRUPTS = Phrase("interrupts", "{who} interrupts {other}[, and moves from {before} to {count}].", "C17", Tone.TURN)
MOVES = Phrase("moves", "{who} moves.", "C20")
SPELL_HURT = Phrase("spell-hurt", "{who} is hurt while starting a spell: the spell may be lost.", "C21", Tone.NOTICE)

_BADGES = {Holding.READIED: "ready", Holding.TRIGGERED: "readied action"}

READY_MADE = {
    "caster": "attack a caster who starts a spell",
    "counter": "counter a spell",
    "brace": "brace against a charge",
}


def guard_ready(table: Turns) -> tuple[Creature, Turn]:
    creature, turn = own_turn(table)
    table.tell(TurnFeature.guard_ready, turn)
    return creature, turn


@verb(players=ForPlayers())
def ready(
    table: Turns, text: Annotated[str, Text(200, tuple(READY_MADE.values())), "Trigger", "What it waits for"] = ""
) -> None:
    """The acting creature readies an action, which ends its turn. Ready-made: caster, counter, brace."""
    creature, turn = guard_ready(table)
    text = READY_MADE.get(text.casefold(), text)
    table.say(READIES(creature, text))
    flow.end_turn(table, turn.id, readied=True)
    if not table.creature(creature.id).down:
        table.change_fight(holds={**table.fight.holds, turn.id: Hold(Holding.READIED, table.fight.order.round, text)})


def guard_trigger(table: Turns, creature: Creature) -> Turn:
    turn = flow.held_by(table, creature, Holding.READIED)
    if turn is None:
        raise Refusal(f"{creature} has no readied action.", "C16")
    if not table.fight.order.acting:
        raise Refusal("Nobody is acting who could set it off.", "C16")
    if table.rules.feature(Ready).as_reaction:
        reactions.guard_reaction(table, creature)
    return turn


@verb()
def trigger(table: Turns, who: Present) -> None:
    """A readied action goes off at once. The next “next” returns to the interrupted turn."""
    turn = guard_trigger(table, who)
    order = table.fight.order
    cause = order.acting[-1]
    interrupted, count = owner(table, order.current), shown(table, order[cause.anchor])
    if table.rules.feature(Ready).as_reaction:
        reactions.spend_reaction(table, who)
        table.say(REACTS(who, interrupted, turn.count))
        acting = Acting(turn.id, cause.anchor, readied=True)
    else:
        reason = table.say(INTERRUPTS(who, interrupted, shown(table, turn), count if turn.label is None else None))
        placing.move(table, turn.id, placing.ahead_of(cause.anchor), reason, used=True)
        acting = Acting(turn.id, turn.id, readied=True)
    holds = {**table.fight.holds, turn.id: evolve(table.fight.holds[turn.id], how=Holding.TRIGGERED)}
    table.change_fight(order=table.fight.order.pushed(acting), holds=holds)


@frozen
class Ready(TurnFeature):
    """A creature can end its turn by readying an action, which interrupts a later turn (C15 to C21)."""

    as_reaction: bool = False
    """A readied action then spends the creature's reaction, and moves nobody's count."""

    verbs = (ready, trigger)

    def on_wounded(self, table: Turns, before: Creature, blow: Blow) -> None:
        order = table.fight.order
        interrupted = len(order.acting) > 1 and order.turn(order.acting[-2].place).creature == before.id
        if interrupted and table.fight.holds[order.current.id].trigger == READY_MADE["caster"]:
            table.say(SPELL_HURT(before))

    def on_fell(self, table: Turns, creature: Creature) -> None:
        flow.lose_readied_action(table, creature, flow.IT_IS_DOWN())

    def badges(self, table: Turns) -> Iterator[tuple[int, str]]:
        return ((turn.creature, _BADGES[hold.how]) for turn, hold in flow.held_turns(table, *_BADGES))

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        order = table.fight.order
        if order.acting[-1].readied:
            text = table.fight.holds[order.current.id].trigger
            back = [f"Next returns to {owner(table, order.turn(each.place))}." for each in order.acting[-2:-1]]
            return evolve(card, lines=(f"Readied action: “{text}”" if text else "Readied action.", *back))
        if not permits(guard_ready, table):
            return card
        # The ready-made triggers belong to the games in which a readied action moves the count.
        asked = evolve(ready.params[0], kind=Text(200)) if self.as_reaction else "text"
        return card.offering(Offer("Ready", command("ready")), Offer("Ready for…", command("ready"), (asked,)))

    def cards(self, table: Turns) -> Iterator[Card]:
        for turn, hold in flow.held_turns(table, Holding.READIED) if table.fight.order.acting else ():
            who = owner(table, turn)
            card = Card(f"{who} is ready", who.id, (f"“{hold.trigger}”",) if hold.trigger else ())
            able = permits(guard_trigger, table, who)
            yield card.offering(Offer("Trigger", command("trigger", who=who))) if able else card


@frozen
class Moved:
    moved: frozenset[int] = frozenset()
    """These creatures have moved in this round."""


@verb("act")
def note_move(table: Turns, action: Annotated[str, Choice(("move",)), "Action"]) -> None:
    """Note that the acting creature has moved, which rules out a 5-foot step in a readied action."""
    creature, turn = actor(table)
    spend(table, turn, action)
    table.say(MOVES(creature))


class FiveFootStep(TurnFeature):
    """The card of a readied action says whether the creature may still take a 5-foot step (C20)."""

    state = Moved

    def on_acted(self, table: Turns, creature: Creature, action: str) -> None:
        if action == "move":
            table.change_state(Moved, moved=table.state(Moved).moved | {creature.id})

    def on_round_end(self, table: Turns) -> None:
        table.change_state(Moved, moved=frozenset())

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        if not table.fight.order.acting[-1].readied:
            return card
        line = "It has not moved in this round, so it may take a 5-foot step. (C20)"
        if creature.id in table.state(Moved).moved:
            line = "It has moved in this round, so no 5-foot step. (C20)"
        return evolve(card, lines=(*card.lines[:1], line, *card.lines[1:]))


class MoveAction(TurnFeature):
    """This notes a move, in a system that does not count a turn's actions."""

    verbs = (note_move,)

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        may_move = permits(own_turn, table) and creature.id not in table.state(Moved).moved
        return card.offering(Offer("Moved", command("act", action="move"))) if may_move else card
