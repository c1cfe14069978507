"""What the GM is offered in a d20 fight."""

from collections.abc import Iterator

from attrs import evolve

from pyapp.engine.commands.command import command
from pyapp.engine.commands.kinds import Text
from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.commands.refusals import permits
from pyapp.engine.schedule.order import Place
from pyapp.engine.track.marks import Mark
from pyapp.systems.turns import actions, delay, ready, surprise
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import Fighter, Holding, Turns
from pyapp.systems.turns.ties import owner


def cards(table: Turns) -> Iterator[Card]:
    order = table.fight.order
    if not order.acting:
        return
    turn = order[order.acting[-1].place]
    creature = owner(table, turn)
    card = Card(creature.name, creature.id, tuple(_turn_lines(table, creature, turn)), tuple(_turn_offers(table)))
    yield rules(table).turn_card(table, creature, card)
    for place_id, hold in table.fight.holds.items():
        holder = owner(table, order[place_id])
        if hold.how is Holding.WAITING:
            yield Card(f"{holder} is delaying", holder.id, offers=tuple(_resumes(table, holder)))
        elif hold.how is Holding.READIED:
            lines = (f"“{hold.trigger}”",) if hold.trigger else ()
            able = permits(ready.guard_trigger, table, holder)
            offers = (Offer("Trigger", command("trigger", who=holder)),) if able else ()
            yield Card(f"{holder} is ready", holder.id, lines, offers)


def _turn_lines(table: Turns, creature: Fighter, turn: Place) -> Iterator[str]:
    order = table.fight.order
    if not order.acting[-1].readied:
        yield turn.why[0]
        if actions.is_limited(table, turn):
            yield f"Surprise round: {rules(table).limit}."
        return
    trigger = table.fight.holds[turn.id].trigger
    yield f"Readied action: “{trigger}”" if trigger else "Readied action."
    if not rules(table).ready_is_a_reaction:
        yield ready.five_foot_step(table, creature)
    if len(order.acting) > 1:
        yield f"Next returns to {owner(table, order[order.acting[-2].place])}."


def _turn_offers(table: Turns) -> Iterator[Offer]:
    game = rules(table)
    if delay.delay in game.verbs and permits(delay.guard_delay, table):
        yield Offer("Delay", command("delay"))
        if game.named_counts:
            yield Offer("Delay to…", command("delay"), ("count",))
    if permits(ready.guard_ready, table):
        yield Offer("Ready", command("ready"))
        # The ready-made triggers belong to the games in which a readied action moves the count.
        trigger = evolve(ready.ready.params[0], kind=Text(200)) if game.ready_is_a_reaction else "text"
        yield Offer("Ready for…", command("ready"), (trigger,))
    if actions.note_move in game.verbs and not game.ready_is_a_reaction and permits(actions.own_turn, table):
        creature, _ = actions.own_turn(table)
        if creature.id not in table.fight.moved:
            yield Offer("Moved", command("act", action="move"))


def _resumes(table: Turns, creature: Fighter) -> Iterator[Offer]:
    yield Offer("Resume", command("resume", who=creature))
    if permits(delay.guard_going_ahead, table):
        yield Offer("Resume first", command("resume", who=creature, before=True))


def offers(table: Turns, creature: Fighter) -> Iterator[Offer]:
    if not creature.event and permits(surprise.guard_reaction, table, creature):
        yield Offer("Reaction", command("react", who=creature))


def overrides(table: Turns, creature: Fighter, mark: Mark) -> Iterator[Offer]:
    order = table.fight.order
    turns = order.turns_of(creature.id)
    for number, turn in enumerate(turns, start=1):
        if mark.key != str(turn.id):
            continue
        mine = {"who": creature, "turn": number if len(turns) > 1 else None}
        sequence = [place for place in order.places if place.creature]
        index = sequence.index(turn)
        for label, where, at in (("Earlier", "before", index - 1), ("Later", "after", index + 1)):
            if 0 <= at < len(sequence):
                other = owner(table, sequence[at])
                theirs = order.turns_of(other.id).index(sequence[at])
                other_turn = theirs + 1 if theirs else None
                yield Offer(label, command("move", where=where, other=other, other_turn=other_turn, **mine))
        yield Offer("Set count…", command("place", to=turn.count, **mine), ("to",))
        if len(sequence) > 1:
            yield Offer("Move beside…", command("move", where="before", **mine), ("where", "other"))
        if not order.acting or order.acting[-1].place != turn.id:
            yield Offer("Give the turn", command("give", **mine))
