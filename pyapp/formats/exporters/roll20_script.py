"""The order, as one chat command for static/vtt/roll20-script.js."""

import json
from urllib.parse import quote

from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.state.history import History
from pyapp.formats.exporters.order import order_data


def write(system: AnySystem, history: History) -> str:
    """Chat expands brackets and braces even in a command, so none is left."""
    return "!segue order " + quote(json.dumps(order_data(system, history), separators=(",", ":")), safe=",:")
