"""Walk the reasons for marks in plain data, which links of every version shorten."""

from collections.abc import Callable
from typing import Any


def with_each_why(data: Any, change: Callable[[Any, Any], Any]) -> Any:
    """Change each `why` in the data. `change` is also given the id of the creature that owns the place or booking."""
    if isinstance(data, list):
        return [with_each_why(item, change) for item in data]
    if not isinstance(data, dict):
        return data
    owner = data.get("creature", data.get("who", 0))
    return {key: change(each, owner) if key == "why" else with_each_why(each, change) for key, each in data.items()}
