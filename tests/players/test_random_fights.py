"""Whatever a GM has done, in any system."""

from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.state.encounter import Reveal, Side
from pyapp.engine.state.history import History, Step
from pyapp.formats.exporters import EXPORTS
from pyapp.formats.links.player import read_payload
from tests.players.fights import sent, view
from tests.strategies import fights


def with_secrets(encounter, hidden, scale):
    """One creature is hidden, nothing is revealed, and every foe has other numbers and the same health."""
    secret = f"Secret{scale}"

    def changed(creature):
        if creature.id == hidden:
            return evolve(creature, hidden=True, name=secret, copy=None)
        if creature.side is Side.PARTY:
            return evolve(creature, note=secret)
        current, most = (None if hp is None else hp * scale for hp in (creature.current_hp, creature.max_hp))
        return evolve(creature, current_hp=current, max_hp=most, temp=scale, ac=scale, note=secret)

    return evolve(encounter, title=secret, reveal=Reveal(), creatures=tuple(map(changed, encounter.creatures)))


def public_output(session):
    written = [sent(session)]
    for export in EXPORTS:
        with suppress(Refusal):
            text = export.write(session.rules, session.history)
            written += [text] if export.public else []
    return written


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_the_view_can_be_read_back_and_other_secrets_change_nothing_public(system, data):
    session = data.draw(fights(system))
    assert read_payload(sent(session)) == view(session)

    hidden, steps, outputs = data.draw(st.integers(1, 3)), session.history.steps, []
    for scale in (2, 3):
        session.history = History(tuple(Step(with_secrets(step.encounter, hidden, scale)) for step in steps))
        outputs.append(public_output(session))
    assert outputs[0] == outputs[1]
    assert "Secret" not in "".join(outputs[0])
