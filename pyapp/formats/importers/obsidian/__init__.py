"""Find the blocks that Obsidian's Initiative Tracker and Fantasy Statblocks plugins read in a note."""

import re
from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_ENTRIES, Batch, Lookup, check_count
from pyapp.formats.importers.obsidian import encounter, statblock

MAX_YAML = 500_000

_FENCED = re.compile(
    r"(?ims)^([ >]*+)(?:`{3,}+|~{3,}+) ?(encounter|statblock)(?:-table)?[ \t]*+\n(.*?)(?:^[ >]*+(?:```|~~~)|\Z)"
)
_INLINE = re.compile(r"(?i)`encounter:([^`\n]++)`")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n((?:(?!---[ \t]*+$).*+\n)++)---[ \t]*+$", re.MULTILINE)
# Adventures also begin paragraphs with “Creatures:”, so without a fence a list must follow.
_BARE_ENCOUNTER = re.compile(r"""(?im)^[ {]*+["']?creatures["']? *+:[ \t]*+(?:#.*+)?\s*+(?:[-\[]|\w++:)""")
_BARE_STAT_BLOCK = re.compile(r"""(?m)^["']?(?:stats|pf1e_stats|abilityMods)["']?:\s*+[-\[]""")
_IS_STAT_BLOCK = re.compile(r"""(?im)^["']?statblock["']?: *+["']?true""")
_HIT_POINTS, _ARMOR_CLASS = (re.compile(rf"""(?im)^["']?{key}["']?: *+["']?\d""") for key in ("hp", "ac"))
_TITLE = re.compile(r"(?m)^# ++(.++)")


@frozen(kw_only=True)
class Note:
    encounter_yaml: list[str]
    inline_encounters: list[str]
    stat_block_yaml: list[str]
    properties: str
    """This is front matter that gives hit points and AC, though it does not call itself a stat block."""
    prose: str
    """This is the note without any of the above."""

    @classmethod
    def of(cls, text: str) -> "Note":
        front = _FRONT_MATTER.match(text)
        front_matter, body = (front[1], text[front.end() :]) if front else ("", text)
        yaml: dict[str, list[str]] = {"encounter": [], "statblock": []}
        properties = ""
        if _IS_STAT_BLOCK.search(front_matter):
            yaml["statblock"].append(front_matter)
        elif _HIT_POINTS.search(front_matter) and _ARMOR_CLASS.search(front_matter):
            properties = front_matter
        else:
            body = text
        for block in _counted(_FENCED.finditer(body)):
            yaml[block[2].lower()].append(_unindented(block))
        inline = [code[1] for code in _counted(_INLINE.finditer(body))]
        if not (properties or inline or yaml["encounter"] or yaml["statblock"]):
            if _BARE_ENCOUNTER.search(text):
                yaml["encounter"], body = [text], ""
            elif _BARE_STAT_BLOCK.search(text):
                yaml["statblock"], body = [text], ""
        if sum(map(len, [properties, *yaml["encounter"], *yaml["statblock"]])) > MAX_YAML:
            raise Unreadable(f"This YAML is longer than {MAX_YAML:,} characters. Import it in parts.")
        return cls(
            encounter_yaml=yaml["encounter"],
            inline_encounters=inline,
            stat_block_yaml=yaml["statblock"],
            properties=properties,
            prose=_FENCED.sub("", body),
        )

    @property
    def has_blocks(self) -> bool:
        return bool(self.encounter_yaml or self.inline_encounters or self.stat_block_yaml or self.properties)

    def names_in_yaml(self) -> list[str]:
        """List the names of the stat blocks, including those whose YAML is broken."""
        return [name for source in self.stat_block_yaml if (name := statblock.name_in(source))]

    def stat_blocks(self, bestiary: Lookup | None, *, has_written_block: bool) -> Batch | None:
        """Read the stat blocks. Properties only repeat a stat block, if the note has one."""
        sources = self.stat_block_yaml or ([self.properties] if self.properties and not has_written_block else [])
        title = _TITLE.search(self.prose) if len(sources) == 1 else None
        return statblock.read(sources, title[1] if title else "", bestiary) if sources else None

    def encounters(self, lookup: Lookup) -> Batch | None:
        if not (self.encounter_yaml or self.inline_encounters):
            return None
        return encounter.read(self.encounter_yaml, self.inline_encounters, lookup)


def _counted(matches: Iterator[re.Match[str]]) -> list[re.Match[str]]:
    found = list(islice(matches, MAX_ENTRIES + 1))
    check_count(len(found))
    return found


def _unindented(block: re.Match[str]) -> str:
    """A block inside a callout or a list repeats the fence's prefix on every line."""
    prefix = block[1]
    lines = block[3].split("\n")
    return "\n".join("" if line == prefix.rstrip() else line.removeprefix(prefix) for line in lines)
