"""The order, for static/vtt/foundry-macro.js."""

import json

from pyapp.engine.core import Ruleset
from pyapp.engine.state import History
from pyapp.formats.exporters.order import order_data


def write(rules: Ruleset, history: History) -> str:
    return json.dumps(order_data(rules, history), separators=(",", ":"))
