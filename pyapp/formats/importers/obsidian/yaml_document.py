"""Parse YAML within the limits. Every scalar stays text, so `010` is not eight and a creature named No is not false."""

import re
from collections.abc import Hashable
from typing import Any

import yaml

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_DEPTH, TOO_DEEP
from pyapp.formats.importers.node import Node

MAX_ALIASES = 100


def documents(source: str) -> list[Node]:
    spaced = _spaces_only(source)
    try:
        _check_limits(spaced)
        return list(map(Node, yaml.load_all(spaced, _Loader)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Unreadable(f"Its YAML is broken at its line {line}: {error.problem}.") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise Unreadable("It holds a character that YAML does not allow.") from error


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """Refuse a repeated key, which would drop a creature in silence, and honour `<<`."""
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.MarkedYAMLError(problem="a key is given twice", problem_mark=node.start_mark)
        merged = mapping.pop("<<", None)
        return merged | mapping if isinstance(merged, dict) else mapping


def _spaces_only(source: str) -> str:
    """YAML forbids tabs as indentation, and Obsidian's editor types them. One stands for one level."""
    source = source.replace("\u00a0", " ")
    level = min(map(len, re.findall(r"(?m)^ {1,4}(?=\S)", source)), default=4)
    return source.replace("\t", " " * level)


def _check_limits(source: str) -> None:
    depth = aliases = 0
    for event in yaml.parse(source, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            raise Unreadable(TOO_DEEP)
        if aliases > MAX_ALIASES:
            raise Unreadable(f"This YAML uses more than {MAX_ALIASES} aliases.")
