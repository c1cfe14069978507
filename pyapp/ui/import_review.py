"""An import that has been read, and waits for the GM's corrections."""

from collections.abc import Mapping, Sequence

from attrs import Factory, define
from htpy import Node

from pyapp.engine.commands.command import Words
from pyapp.engine.core.table import AnyTable, Table
from pyapp.engine.rules.intake import Draft, draft
from pyapp.engine.state.statblock import StatBlock
from pyapp.ui.views.importing import draft_row, import_preview

PAGE = 20


@define
class Review:
    heading: str
    blocks: Sequence[StatBlock]
    problems: Sequence[str]
    shown: int = PAGE
    search: str = ""
    corrections: dict[int, dict[str, Words]] = Factory(dict)
    _drafts: dict[int, Draft] = Factory(dict)

    def correct(self, values: Mapping[str, Words]) -> None:
        """The form names each field after its entry's index: `3 hp`."""
        self.search = "".join(values.get("search", ()))
        for name, value in values.items():
            index, _, key = name.partition(" ")
            if key:
                self.corrections.setdefault(int(index), {})[key] = value

    def found(self) -> list[int]:
        wanted = self.search.casefold().strip()
        return [index for index, block in enumerate(self.blocks) if wanted in block.name.casefold()]

    def chosen(self) -> list[int]:
        return [index for index in self.found() if self._is_chosen(index)]

    def _is_chosen(self, index: int) -> bool:
        return bool(self.corrections.get(index, {}).get("chosen", True))

    def draft(self, table: AnyTable, index: int) -> Draft:
        # Drafts are made as they are needed, since an export can hold thousands of creatures.
        if index not in self._drafts:
            self._drafts[index] = draft(Table(table.system, table.system.new_encounter()), self.blocks[index])
        corrections = self.corrections.get(index, {})
        return self._drafts[index].corrected({key: value for key, value in corrections.items() if key != "chosen"})

    def view(self, table: AnyTable) -> Node:
        found = self.found()
        rows = [
            draft_row(table.system, i, self.draft(table, i), chosen=self._is_chosen(i)) for i in found[: self.shown]
        ]
        search = self.search if len(self.blocks) > PAGE else None
        unshown = len(found) - len(rows)
        return import_preview(
            self.heading, rows, self.problems, chosen=len(self.chosen()), unshown=unshown, search=search
        )
