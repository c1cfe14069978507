"""Who is aware as the fight begins, and the surprise round (C6 to C9)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve, frozen

from pyapp.engine.commands import Card, Flag, Number, Numbers, Offer, Refusal, Trait, When, command, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Names
from pyapp.engine.state import COUNT, MODIFIER, Creature
from pyapp.engine.text import Check, Phrase, Sentence, Term, Tone, counted, some_of
from pyapp.systems.turns import Opening, TurnFeature, Turns, is_surprise_turn

NOTICES = Phrase("notices", "{who} is {fails:aware|unaware}: {check}, against DC {dc}.", "C7")
SURPRISE_ROUND = Phrase("surprise-round", "Surprise round. Unaware: {names}.", "C8", Tone.TURN)

USUAL_LIMIT = "one standard or move action"

Checkers = Annotated[tuple[Creature, ...], Names(), "Who checks"]
Results = Annotated[tuple[int, ...], Numbers(COUNT, 500), "Results", "As called, in the targets' order"]
Difficulty = Annotated[int, Number(0, 99), "DC", "Meet it to be aware"]


@frozen
class Alertness:
    awareness: Annotated[int, MODIFIER, "Awareness bonus", "For the check against surprise"] = 0
    unaware: Annotated[bool, Flag(), "Unaware", "It is surprised", Trait.ONE_FIGHT] = False


@frozen
class Ambush:
    ambusher: Annotated[bool, Flag(), "Ambusher", "A full turn in the surprise round", Trait.ONE_FIGHT] = False


def is_unaware(creature: Creature) -> bool:
    return creature.stats[Alertness].unaware


@verb(when=When.PREPARING)
def notice(table: Turns, targets: Checkers, dc: Difficulty, *, results: Results = ()) -> None:
    """Check who is aware: d20 + awareness against a DC. Whoever fails is unaware."""
    if len(results) > len(targets):
        raise Refusal(f"There are {len(results)} results for {counted(len(targets), 'creature')}.", "C7")
    called = dict(zip(targets, results, strict=False))
    for creature in sorted(targets, key=lambda target: target.id):
        bonus = creature.stats[Alertness].awareness
        check = Check(called[creature]) if creature in called else table.check(creature, "Awareness", bonus)
        table.change_creature(creature, stats=creature.stats.changed(Alertness, unaware=check.total < dc))
        table.say(NOTICES(creature, check.total < dc, check.explain([Term(bonus, "awareness")]), dc))


class Awareness(Feature):
    """Creatures can be unaware. Other features say what that costs them."""

    verbs = (notice,)
    fields = (Alertness,)

    def describe(self, table: Turns, creature: Creature) -> str:
        return "unaware" if is_unaware(creature) else ""

    def preparations(self, table: Turns) -> Iterator[Offer]:
        yield Offer("Awareness check…", command("notice"), ("targets", "dc", "results"))


def announce_surprise(table: Turns, rule: str) -> Sentence | None:
    """Give the sentence that opens a surprise round. There is one if some are unaware, and not all."""
    here = [creature for creature in table.present if not creature.event]
    unaware = list(filter(is_unaware, here))
    return SURPRISE_ROUND(some_of(unaware), rule=rule) if 0 < len(unaware) < len(here) else None


def with_limit(table: Turns, card: Card, limit: str) -> Card:
    order = table.fight.order
    limited = is_surprise_turn(table, order.current) and not order.acting[-1].readied
    return evolve(card, lines=(*card.lines, f"Surprise round: {limit}.")) if limited else card


@frozen
class SurpriseRound(TurnFeature):
    """Only the aware act in round 0, and only an ambusher takes a full turn (C9)."""

    limit: str = USUAL_LIMIT

    fields = (Ambush,)

    def surprise_round(self, table: Turns) -> Sentence | None:
        return announce_surprise(table, "C8")

    def opening(self, table: Turns, creature: Creature) -> Opening:
        if table.fight.order.round > 0:
            return Opening.FULL
        if is_unaware(creature):
            return Opening.NONE
        return Opening.FULL if creature.stats[Ambush].ambusher else Opening.LIMITED

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        return with_limit(table, card, self.limit)
