"""Read which spells a 5e creature casts, what each one costs it, and its numbers as a caster."""

import re
from collections.abc import Sequence
from typing import Any

from pyapp.engine.state.actions import FIFTH_EDITION, Casting
from pyapp.engine.state.encounter import Rest
from pyapp.formats.importers.actions import spells
from pyapp.formats.importers.actions.fifth.entries import Entry
from pyapp.formats.importers.actions.findings import Findings
from pyapp.formats.importers.actions.wording import BONUS, TITLE, number
from pyapp.formats.importers.text import ability_table

_LIST = (
    rf"(?i)(?:Cantrips(?: \(at will\))?|At will"
    rf"|(?:\d\w\w-)?{spells.ORDINAL}[ -]level \(([1-9]) (?:\d\w\w-level )?slots?\)|([1-9])/day(?: each)?) ?:"
)
_ONE = rf"(?!Spellcasting\b){TITLE}(?: \([^()]{{1,200}}\))?"
_CASTS = (
    rf"(?:While [^,.]{{1,60}}, t|T)he [\w -]{{1,60}}? (?:(?:casts|uses Spellcasting to cast) (?:the )?"
    rf"({_ONE}(?:(?:,|,? or) {_ONE}){{0,7}})|can innately cast (?!the following)([a-z' ]{{3,30}})[,(])"
)
_ABILITY = r"(Str|Dex|Con|Int|Wis|Cha)[a-z]{3,9}"


class Spellcasting:
    """This reads the entries of one block. An entry that states no numbers of its own has those of the first."""

    def __init__(self, top: str, entries: Sequence[Entry], found: Findings) -> None:
        self._top, self._found = top, found
        self._usual = next((entry.text for entry in entries if "casting" in entry.name.lower()), "")

    def add_list(self, entry: Entry) -> None:
        """Add the spells of an entry such as Spellcasting."""
        _, *pieces = re.split(_LIST, entry.lines) if "casting" in entry.name.lower() else [""]
        if not pieces:
            return
        caster = self._caster(entry)
        for level, slots, daily, names in zip(*(pieces[start:80:4] for start in range(4)), strict=True):
            if slots:
                # A warlock's slots come back sooner.
                rest = Rest.SHORT if "short or long rest" in entry.text.lower() else Rest.LONG
                self._found.add_counter(f"level {level} slots", int(slots), rest)
                spells.add_slots(self._found, int(level), int(slots), names, caster)
            elif daily:
                spells.add_daily(self._found, int(daily), names, f"{daily}/day", caster)
            else:
                spells.add_free(self._found, names, caster)

    def add_cast(self, entry: Entry, **cost: Any) -> bool:
        """Add an entry that only casts a spell, or one of several. Tell whether it is one."""
        casts = re.match(_CASTS, entry.text) if " cast" in entry.text else None
        names = list(spells.named(re.sub(r"(?<!,) or (?![^()]*+\))", ", ", casts[1] or casts[2]))) if casts else []
        if not names:
            return False
        found, caster = self._found, self._caster(entry)
        first, *others = (spells.casting_of(name, aside, caster) for name, aside in names)
        if others and cost.keys() <= {"uses"}:
            found.add_counter(entry.name, cost.get("uses", 0))
            for each in (first, *others):
                found.add(each.name, entry.name, spell=each, spends=f"{entry.name}:1" if cost else "")
            return True
        main = found.add(entry.name, "legendary" if "spends" in cost else "", spell=first, **cost)
        for each in others:
            found.add_choice(main, each.name, spell=each)
        return True

    def _caster(self, entry: Entry) -> Casting:
        """What the block leaves out follows from the ability and the challenge rating."""
        texts = entry.text if "DC" in entry.text or re.search(_ABILITY, entry.text) else self._usual
        dc = re.search(r"save DC:? ?(\d{1,2})\b", texts)
        attack = re.search(rf"({BONUS}) to hit with spell", texts)
        level = re.search(r"\b(\d{1,2})\w\w[- ]{1,2}level spellcaster", texts)
        ability = re.search(rf"ability is {_ABILITY}|\b{_ABILITY} as (?:the|its|his|her|their) spell ?casting", texts)
        rating = re.search(r"\b(?:CR|Challenge(?: Rating)?):? ?(\d{1,2})", self._top)
        stated = ability and ability_table.read(self._top[:1500]).get((ability[1] or ability[2]).lower())
        modifier, challenge = stated.modifier if stated else None, int(rating[1]) if rating else 0
        worked = 10 + max(challenge - 1, 0) // 4 + modifier if modifier is not None and rating else None
        save = int(dc[1]) if dc else worked
        return Casting(
            "",
            FIFTH_EDITION,
            dc=save,
            attack=number(attack[1]) if attack else None if save is None else save - 8,
            modifier=modifier or 0,
            caster_level=int(level[1]) if level else challenge,
        )
