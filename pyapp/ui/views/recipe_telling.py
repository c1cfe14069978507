"""This module puts a recipe into plain words, and plays a small fight that shows it at work."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from attrs import evolve

from pyapp.engine import gate
from pyapp.engine.commands import Refusal, command
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.state import Creature, Dice, Records
from pyapp.engine.text import counted
from pyapp.engine.track import Mark, MarkStatus
from pyapp.systems.custom.recipe import CARDS, NO_ROLL, By, First, Next, Opens, Recipe, Tie

TIES = {
    Tie.BONUS: "the higher modifier",
    Tie.TIEBREAK: "the higher tie-break",
    Tie.PARTY: "the party",
    Tie.FOES: "the foes",
    Tie.ROLLOFF: "a roll-off",
}
_OPENS = {
    Opens.PARTY: "The party opens every round.",
    Opens.FOES: "The foes open every round.",
    Opens.OTHER: "The party opens round 1, and then whichever side did not act last.",
}
_CAST = (("Ana", "party", 3), ("Orc", "foe", 1), ("Bo", "party", 2), ("Wolf", "foe", 4))
_LUCK = (0.3, 0.85, 0.55, 0.1, 0.95, 0.2, 0.45, 0.7, 0.02)
"""The sample's dice fall this far up their faces, so that it changes only when the recipe does."""
MOST_IN_A_SAMPLE = 12


def _sentences(recipe: Recipe) -> Iterator[str]:
    best = "highest" if recipe.first is First.HIGH else "lowest"
    when = "in every round" if recipe.reroll else "once"
    if recipe.order is Next.PICK:
        yield "Nobody rolls. Whoever acts picks who is next, until all have had a turn."
    elif recipe.order is Next.ALTERNATE:
        yield f"Nobody rolls. The party and the foes take turns to send someone. {_OPENS[recipe.opens]}"
    elif recipe.roll == CARDS:
        yield "Everyone is dealt a playing card in every round. Jokers go first, then aces down to twos."
    elif recipe.deck:
        yield "Everyone is dealt a card from 1 to 10 in every round. The lowest goes first."
    elif recipe.by is By.SIDE:
        yield f"Each side rolls {recipe.roll} {when}. The {best} goes first, all its members together."
    else:
        score = "Nobody rolls: a creature's score is its modifier."
        yield score if recipe.roll == NO_ROLL else f"Everyone rolls {recipe.roll} plus a modifier, {when}."
        around = f"The {best} starts, and play goes round the table. The foes sit together."
        yield around if recipe.order is Next.AROUND else f"The {best} goes first."
    if recipe.passes:
        yield f"Then each score drops by {recipe.passes}, and those above 0 act again."
    if breaks_ties(recipe):
        steps = recipe.ties[: recipe.ties.index(Tie.ROLLOFF) + 1] if Tie.ROLLOFF in recipe.ties else recipe.ties
        yield f"A tie goes to {', then to '.join(TIES[step] for step in steps)}."
    if recipe.holding:
        yield "A creature can delay or ready."
    yield f"A round is {counted(recipe.seconds, 'second')}."


def breaks_ties(recipe: Recipe) -> bool:
    """Tell whether ties are common enough to speak of. Two cards tie only as Jokers, or once a deck has run out."""
    return not (recipe.picks or recipe.deck)


def in_words(recipe: Recipe) -> str:
    return " ".join(_sentences(recipe))


class SampleTurn(NamedTuple):
    round: int
    who: Creature
    mark: Mark


def sample(rules: Ruleset, recipe: Recipe) -> list[SampleTurn]:
    """Play four creatures through a round, or two if the order changes. It is empty if the recipe cannot start."""
    luck, turns = cycle(_LUCK), list[SampleTurn]()
    dice = Dice(lambda sides: 1 + int(next(luck) * sides))
    table = Table(rules, evolve(rules.new_encounter(), options=Records.of(recipe)), dice)
    with suppress(Refusal):
        for name, side, mod in _CAST:
            gate.play(table, command("add", name=name, side=side, mod=mod + (recipe.passes or 0) // 2))
        gate.play(table, command("start"))
        while (now := table.scheduler.now(table)).round <= 1 + recipe.changes and len(turns) < MOST_IN_A_SAMPLE:
            if now.choices:
                gate.play(table, command("pick", whom=table.creature(now.choices[-(now.round % 2)])))
                continue
            lane = next(lane for lane in table.scheduler.lanes(table) if lane.acting)
            mark = next(mark for mark in lane.marks if mark.status is MarkStatus.NOW)
            turns.append(SampleTurn(now.round, table.creature(now.acting[0]), evolve(mark, status=MarkStatus.DUE)))
            gate.play(table, command("next"))
    return turns
