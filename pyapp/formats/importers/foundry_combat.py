"""Read a whole combat, as Segue's Foundry macro copies it: finished totals, token ids and rolled initiative."""

from functools import partial
from typing import Any

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.importers.batch import Batch, BatchBuilder
from pyapp.formats.importers.compose import with_text
from pyapp.formats.importers.foundry.actor import SIDES
from pyapp.formats.importers.json_document import documents
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.tabletop import require_version, rolled, token
from pyapp.formats.importers.validation import abilities, explain_blanks

_OPENING = '{"segue":"foundry-combat"'
_GAMES: dict[str, Game] = {"dnd5e": "5e2014", "pf1": "pf1", "D35E": "3.5", "pf2e": "pf2"}
_NUMBERS = ["hp", "max_hp", "ac", "flat_footed_ac", "initiative", "level", "bab", "constitution_save"]
_IF_ANY = ["temp_hp", "legendary_actions"]


def read(text: str) -> Batch | None:
    if not "".join(text.lstrip()[:100].split()).startswith(_OPENING):
        return None
    combat = next(documents(text))
    require_version(combat, "macro")
    found = BatchBuilder()
    for combatant in combat["combatants"]:
        found.add(combatant["name"].text, partial(_creature, combatant, combat["system"].text))
    return found.batch("Foundry combat")


def _creature(combatant: Node, system: str) -> StatBlock:
    totals, game = combatant["totals"], _GAMES.get(system)
    numbers: dict[str, Any] = {key: totals[key].number for key in _NUMBERS}
    numbers |= {key: totals[key].number or None for key in _IF_ANY}
    if game == "5e2014":  # Only characters have a level there.
        numbers["level"] = numbers["level"] or None
    block = StatBlock(
        name=combatant["name"].text,
        side="party" if combatant["character"] else SIDES.get(combatant["disposition"].number),
        hidden=bool(combatant["hidden"]),
        game=game,
        token=token(combatant),
        rolled=rolled(combatant),
        scores=abilities(lambda short: totals[short].number or None),
        modifiers=abilities(lambda short: totals[f"mod_{short}"].number),
        improved_initiative=game in ("3.5", "pf1") and bool(combatant["improved_initiative"]),
        initiative_advantage=totals["advantage"].number == 1,
        **numbers,
    )
    reason = "Foundry gave no number for it." if game else f"The macro reads {', '.join(_GAMES)} only."
    block = explain_blanks(block, reason)
    if game in ("3.5", "pf1"):
        block = explain_blanks(block, "The macro does not read it.", ["attacks", "caster_level", "concentration"])
    return with_text(block, "", {})
