"""The order, for static/vtt/foundry-macro.js."""

import json

from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.state.history import History
from pyapp.formats.exporters.order import order_data


def write(system: AnySystem, history: History) -> str:
    return json.dumps(order_data(system, history), separators=(",", ":"))
