from pyapp.engine.commands import Text, fields_of, words
from pyapp.engine.commands.combat import Defences, Saves
from pyapp.engine.commands.kinds import Number
from pyapp.engine.state.actions import MOST_ACTIONS, Action
from pyapp.formats.importers.actions.findings import MOST_COUNTERS

KINDS = {"saves": Saves(Number(-99, 99)), "resist": Defences(), "weak": Defences(), "immune": Defences(numbered=False)}


class NoDice:
    def total(self, amount, label):
        assert not amount.handfuls
        return amount.plus


NO_DICE = NoDice()


def assert_sound(block):
    """Check that a GM could have typed all that was read, and that whatever an action refers to is there."""
    names = [action.name for action in block.actions]
    limited = [action.name for action in block.actions if action.uses or action.recharge]
    counters = [*limited, *(counter.label for counter in block.counters), "legendary actions"]
    assert len({name.casefold() for name in names}) == len(names) <= MOST_ACTIONS
    assert len(counters) <= MOST_COUNTERS
    for action in block.actions:
        assert action.printed
        assert "," not in action.name
        assert Text().read((action.name,), "Name", None) == action.name != ""
        for param in fields_of(Action):
            value = getattr(action, param.name)
            assert param.read(words(value), NO_DICE) == value, (action, param.name)
        assert {*action.blows, action.choice_of} <= {*names, ""} - {action.name}
        assert action.spends.rpartition(":")[0] in (*counters, "")
    for key, kind in KINDS.items():
        assert kind.read(getattr(block, key), key, None) == getattr(block, key)
    return block
