"""Each target still runs. `python -m tests.fuzz` is the real thing."""

import pytest
from hypothesis import Phase, find, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS, outcomes

UNTIL_THE_FIRST = settings(max_examples=500, derandomize=True, database=None, deadline=None, phases=[Phase.generate])


@pytest.mark.parametrize("name", TARGETS)
def test_some_input_gets_past_the_parser_and_keeps_its_laws(name):
    assert find(st.data(), lambda data: any(outcomes(TARGETS[name], data.draw)), settings=UNTIL_THE_FIRST)
