"""What an import has read, and the GM's corrections to it, are part of the page's state."""

from collections.abc import Mapping

from attrs import Factory, evolve, frozen

from pyapp.engine.commands import Words
from pyapp.engine.state import StatBlock

ROWS_IN_A_PAGE = 20


@frozen
class Corrections:
    """The GM has typed this into the import preview. `fields` is by the stat block's index and the field's key."""

    search: str = ""
    fields: Mapping[int, Mapping[str, Words]] = Factory(dict)
    shown: int = ROWS_IN_A_PAGE

    def updated(self, values: Mapping[str, Words]) -> "Corrections":
        """Take the form's values, which are named like `3 hp`. Rows that the search hides keep theirs."""
        fields = {index: dict(each) for index, each in self.fields.items()}
        for field_name, value in values.items():
            index, _, key = field_name.partition(" ")
            if key:
                fields.setdefault(int(index), {})[key] = value
        return evolve(self, search="".join(values.get("search", ())), fields=fields)

    def is_chosen(self, index: int) -> bool:
        return bool(self.fields.get(index, {}).get("chosen", True))


@frozen
class ImportReview:
    """These stat blocks have been read, and wait for the GM's corrections."""

    heading: str
    blocks: tuple[StatBlock, ...]
    problems: tuple[str, ...]

    def found(self, search: str) -> list[int]:
        wanted = search.casefold().strip()
        return [index for index, block in enumerate(self.blocks) if wanted in block.name.casefold()]
