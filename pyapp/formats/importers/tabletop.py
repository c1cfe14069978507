"""Read what the Foundry macro and the Roll20 script write alike."""

import math
import re

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.node import Node

VERSION = 1

_TOKEN_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_INITIATIVE = re.compile(r"-?[0-9]{1,3}(?:\.[0-9]{1,20})?")


def require_version(document: Node, tool: str) -> None:
    if document["version"].number != VERSION:
        raise Unreadable(f"This comes from another version of the {tool}. Copy the {tool} from Segue again.")


def token(entry: Node) -> str:
    return entry["token"].text if _TOKEN_ID.fullmatch(entry["token"].text) else ""


def rolled(entry: Node) -> int | None:
    """Return the rolled initiative without its decimals, which only break ties."""
    text = str(entry["rolled"].value).strip()
    return math.floor(float(text)) if _INITIATIVE.fullmatch(text) else None
