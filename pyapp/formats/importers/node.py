"""Look up values in parsed JSON or YAML, with no error for a missing key or a wrong type."""

from collections.abc import Iterator

from pyapp.formats.importers.numbers import parse_int

_LARGEST = 10**6


class Node:
    __slots__ = ("value",)

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        """Return the node at a dotted path. It is empty if the path leads nowhere."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, path: str) -> bool:
        return self[path].value is not None

    def __iter__(self) -> Iterator["Node"]:
        """Yield a list's items or a mapping's values, since tools switch between the two across versions."""
        value = self.value
        return map(Node, value.values() if isinstance(value, dict) else value if isinstance(value, list) else ())

    def items(self) -> list[tuple[str, "Node"]]:
        return [(str(key), Node(value)) for key, value in self.value.items()] if isinstance(self.value, dict) else []

    def with_lower_keys(self) -> "Node":
        return Node({key.lower(): value.value for key, value in self.items()})

    def first(self, *paths: str) -> "Node":
        return next((node for path in paths if (node := self[path]).value is not None), Node())

    @property
    def text(self) -> str:
        value = self.value
        if isinstance(value, str):
            return value.strip()
        if isinstance(value, bool) or not isinstance(value, int | float):
            return ""
        return f"{value:g}" if abs(value) < _LARGEST else "?"

    @property
    def number(self) -> int | None:
        if type(self.value) is int:
            return self.value if abs(self.value) < _LARGEST else None
        return parse_int(self.text)

    def number_or(self, default: int) -> int | None:
        """The default stands in for a value that was left out, never for one that cannot be read."""
        return default if self.value in (None, "") else self.number
