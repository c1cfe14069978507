"""What features keep: each has record classes of its own for its fields, its options and its state."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from attrs import evolve, frozen

R = TypeVar("R")


@cache
def _default(cls: Any) -> Any:
    return cls()


_class_name = attrgetter("__class__.__name__", "__class__.__module__")


@frozen(cache_hash=True)
class Records:
    """At most one frozen record of each class. A record that is not here has its defaults."""

    items: tuple[Any, ...] = ()

    @staticmethod
    def of(*records: Any) -> "Records":
        # Records at their defaults are left out and the rest are sorted, so that equal contents compare equal.
        kept = [record for record in records if record != _default(record.__class__)]
        return Records(tuple(sorted(kept, key=_class_name)))

    def __getitem__(self, cls: type[R]) -> R:
        for record in self.items:
            if type(record) is cls:
                return record
        return _default(cls)  # type: ignore[arg-type, no-any-return]

    def changed(self, cls: type[Any], /, **changes: Any) -> "Records":
        record, others = evolve(self[cls], **changes), [each for each in self.items if type(each) is not cls]
        is_default = record == _default(record.__class__)
        return Records(tuple(others if is_default else sorted([record, *others], key=_class_name)))


def without(mapping: Mapping[int, R], key: int) -> Mapping[int, R]:
    return {each: value for each, value in mapping.items() if each != key}
