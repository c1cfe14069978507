import pytest
from attrs import fields

from pyapp.engine.commands import words
from pyapp.engine.state.actions import Action
from pyapp.formats.importers.actions import read_text
from tests.importers.actions.soundness import assert_sound


@pytest.fixture(scope="session")
def sound():
    return assert_sound


@pytest.fixture(scope="session")
def actions(sound):
    """Read a text or a block, and spell each action's fields as the notation does, by name."""

    def spelled(source, game=None):
        block = sound(read_text(source, game) if isinstance(source, str) else source)
        return {
            action.name: " ".join(
                field.name if value is True else f"{field.name}={','.join(words(value))}"
                for field in fields(Action)[1:-2]
                if (value := getattr(action, field.name)) != field.default
            )
            for action in block.actions
        }

    return spelled
