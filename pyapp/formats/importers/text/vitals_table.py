"""Rewrite a stat block's table of AC, hit points and speed as the labelled lines that the layouts read."""

import re

_LABEL = r"(?:AC|Armou?r Class|HP|Hit Points|Speed|Init|Initiative|CR|Challenge)"
# A table with a second row of numbers is a roster, of which one creature must not be taken for the whole.
_TABLE = re.compile(rf"(?im)^({_LABEL}(?:\t{_LABEL}){{1,5}}+)\n([-+\d].*+)$(?!\n[-+\d].*\t)")


def as_lines(text: str) -> str:
    return _TABLE.sub(_lines, text)


def _lines(table: re.Match[str]) -> str:
    labels, values = table[1].split("\t"), table[2].split("\t")
    if len(labels) != len(values):
        return table[0]
    return "\n".join(f"{label} {value}" for label, value in zip(labels, values, strict=True))
