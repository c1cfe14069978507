"""The order, as one chat command for static/vtt/roll20-script.js."""

import json
from urllib.parse import quote

from pyapp.engine.core import Ruleset
from pyapp.engine.state import History
from pyapp.formats.exporters.order import order_data


def write(rules: Ruleset, history: History) -> str:
    """Write the command with no bracket or brace left in it, since chat expands them even in a command."""
    return "!segue order " + quote(json.dumps(order_data(rules, history), separators=(",", ":")), safe=",:")
