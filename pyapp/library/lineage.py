"""A lineage tells whether two saves are of one encounter, and which of them has gone on from the other.

It is a version vector. Each stored copy of an encounter has a tag of its own, and counts its changes under that tag.
"""

from hashlib import sha256
from json import dumps

from pyapp.formats.saves import Lineage

TAG_LENGTH = 8


def tag_of(source: object) -> str:
    """Make the tag that stands for some plain data. Released saves hold these under `from/`, so they cannot change."""
    return sha256(dumps(source, sort_keys=True).encode()).hexdigest()[:TAG_LENGTH]


def covers(lineage: Lineage, other: Lineage) -> bool:
    """Tell whether a lineage has seen every change that the other has."""
    return all(lineage.get(tag, 0) >= changes for tag, changes in other.items())


def united(lineage: Lineage, other: Lineage) -> Lineage:
    return {tag: max(lineage.get(tag, 0), other.get(tag, 0)) for tag in {**lineage, **other}}
