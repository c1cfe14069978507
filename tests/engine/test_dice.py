"""The page's own dice, which every other test replaces, and the bounds of an amount."""

import pytest

from pyapp.engine.commands.amounts import read_amount
from pyapp.engine.state.dice import at_random


@pytest.mark.parametrize("sides", [1, 6, 20])
def test_a_die_shows_each_of_its_faces_and_no_other(sides):
    # The chance of missing a face of a d20 is below 1 in 10**40.
    assert {at_random(sides) for _ in range(2000)} == set(range(1, sides + 1))


@pytest.mark.parametrize(("typed", "least", "most"), [("7", 7, 7), ("2d6+3", 5, 15), ("d20-2d4-1", -8, 17)])
def test_an_amount_knows_its_least_and_its_most(typed, least, most):
    amount = read_amount(typed)
    lowest = amount.plus + sum(h.dice if h.sign > 0 else -h.dice * h.sides for h in amount.handfuls)
    assert (lowest, amount.most) == (least, most)
