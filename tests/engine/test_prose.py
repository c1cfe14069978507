"""Lists, counts, sums and times, as sentences have them."""

import pytest

from pyapp.engine.text.prose import counted, duration, listed
from pyapp.engine.text.sums import Term, summed


@pytest.mark.parametrize(
    ("items", "text"), [("A", "A"), ("AB", "A and B"), ("ABCD", "A, B, C and D"), ("ABCDEF", "A, B, C and 3 others")]
)
def test_a_long_list_counts_the_rest(items, text):
    assert listed(items, most=4) == text


def test_only_one_is_singular():
    assert [counted(number, "round") for number in range(3)] == ["0 rounds", "1 round", "2 rounds"]


def test_a_sum_shows_each_sign_and_leaves_out_zero():
    terms = [Term(1, "Dex"), Term(0, "Int"), Term(-1, "modifier")]
    assert summed(20, terms, 4).text == "d20 4 + 1 Dex - 1 modifier"


@pytest.mark.parametrize(("seconds", "text"), [(59, "59 s"), (126, "2 min 6 s")])
def test_a_duration_is_in_minutes_and_seconds(seconds, text):
    assert duration(seconds) == text
