"""Whatever a GM has done, in any system."""

from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands import Refusal, command
from pyapp.engine.state.actions import Action
from pyapp.engine.state.encounter import Reveal, Side
from pyapp.engine.state.history import History, Step
from pyapp.engine.text.sentences import VERBATIM
from pyapp.formats.exporters import EXPORTS
from pyapp.formats.links.player import read_payload
from tests.players.fights import sent, view
from tests.strategies import attempt, fights


def with_secrets(encounter, hidden, scale):
    """One creature is hidden, nothing is revealed, and every foe has other numbers and the same health."""
    secret = f"Secret{scale}"

    def changed(creature):
        if creature.id == hidden:
            return evolve(creature, hidden=True, name=secret, copy=None)
        if creature.side is Side.PARTY:
            return evolve(creature, note=secret)
        current, most = (None if hp is None else hp * scale for hp in (creature.current_hp, creature.max_hp))
        actions = (Action(secret, hit=scale),)
        return evolve(creature, current_hp=current, max_hp=most, temp=scale, ac=scale, note=secret, actions=actions)

    return evolve(encounter, title=secret, reveal=Reveal(), creatures=tuple(map(changed, encounter.creatures)))


def history_with_secrets(history, hidden, scale):
    """The same holds at every step, and what only the GM is told of a result is another secret."""

    def changed(result):
        said = VERBATIM(f"Secret{scale}")
        action = f"Secret{scale}" if result.by == hidden else result.action
        return evolve(result, sentence=said, details=(said,), slot=f"Secret{scale}", action=action)

    def step_of(step):
        played = step.played and evolve(step.played, results=tuple(map(changed, step.played.results)))
        return Step(with_secrets(step.encounter, hidden, scale), played=played)

    return History(tuple(map(step_of, history.steps)))


@st.composite
def fights_with_blows(draw, system):
    """A random fight that ends with attacks, saves and open checks among its creatures."""
    session = draw(fights(system))
    anyone = st.sampled_from([each.name for each in session.table().everyone if not each.event] or ["Nobody"])
    for _ in range(3):
        who, target = (draw(anyone),), (draw(anyone),)
        for each in (
            command(
                "action", who=who, name="Sting", hit=5, damage="2:poison", save="con:12", effect="ill", ends="con:12"
            ),
            command("next"),
            command("use", who=who, action="Sting", targets=target, hit=target),
        ):
            attempt(session, each)
    return session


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
    session = data.draw(fights_with_blows(system))
    assert read_payload(sent(session)) == view(session)

    hidden, history, outputs = data.draw(st.integers(1, 3)), session.history, []
    for scale in (2, 3):
        session.history = history_with_secrets(history, hidden, scale)
        outputs.append(public_output(session))
    assert outputs[0] == outputs[1]
    assert "Secret" not in "".join(outputs[0])
