"""Read a turn order, as Segue's Roll20 script whispers it."""

import re
from functools import partial
from urllib.parse import unquote

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import Batch, BatchBuilder
from pyapp.formats.importers.compose import with_text
from pyapp.formats.importers.json_document import documents
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.tabletop import require_version, rolled, token
from pyapp.formats.importers.validation import explain_blanks

_WHISPERED = re.compile(r"segue-roll20:([%0-9A-Za-z]*+)")


def read(text: str) -> Batch | None:
    """Chat may be copied with its sender's name, and with earlier whispers. The last one counts."""
    whispers = _WHISPERED.findall(text)
    if not whispers:
        return None
    try:
        (order,) = documents(unquote(whispers[-1]))
    except (Unreadable, ValueError) as error:
        raise Unreadable("This turn order is cut short. Copy the whole of the script's whisper.") from error
    require_version(order, "script")
    found, seen = BatchBuilder(), set[str]()
    for turn in order["turns"]:
        # A token with several turns is one creature.
        if (identity := token(turn) or turn["name"].text) not in seen:
            seen.add(identity)
            found.add(turn["name"].text, partial(_creature, turn))
    return found.batch(f"Roll20 turn order, with hit points from bar {order['bar'].number}")


def _creature(turn: Node) -> StatBlock:
    block = StatBlock(
        name=turn["name"].text,
        side="party" if turn["controlled"] else None,
        hidden=bool(turn["hidden"]),
        token=token(turn),
        rolled=rolled(turn),
        hp=turn["hp"].number,
        max_hp=turn["max_hp"].number,
    )
    return with_text(explain_blanks(block, "Roll20's turn order does not hold it."), "", {})
