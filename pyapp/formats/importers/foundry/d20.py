"""Read what the pf1 and D35E systems share: the second began as a fork of the first."""

import re

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.compose import feature, joined, labelled
from pyapp.formats.importers.foundry.actor import NOT_IN_FILE, Actor, Document, statuses
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.validation import explain_blanks
from pyapp.games.conditions import D20

_OLDER_NAMES = {"blind": "blinded", "deaf": "deafened", "electric": "electricity"}


def explain_d20_blanks(actor: Actor, block: StatBlock) -> StatBlock:
    fields = ["max_hp", "ac", "initiative", "dexterity", "level", "bab"]
    fields += ["attacks"] if actor.owned("attack") else []
    fields += ["caster_level", "concentration"] if actor.owned("spell") else []
    return explain_blanks(block, NOT_IN_FILE, fields)


def d20_attacks(actor: Actor) -> list[str]:
    """Describe each attack by its dice alone, since Foundry adds the bonuses as it rolls."""

    def dice(attack: Document) -> str:
        action = next(iter(attack.system["actions"]), attack.system)
        formulas = [(part["formula"] or next(iter(part), part)).text for part in action["damage.parts"]]
        return joined((re.sub(r"sizeRoll\((\d+), ?(\d+)[^()]*+\)", r"\1d\2", formula) for formula in formulas), " + ")

    return [
        feature(attack.name, labelled("Base damage, before size and bonuses:", dice(attack)))
        for attack in actor.owned("attack")
    ]


def d20_conditions(actor: Actor) -> list[str]:
    ticked = [
        name for name, state in actor.document.system.first("conditions", "attributes.conditions").items() if state
    ]
    names = (_OLDER_NAMES.get(name, name) for name in (*ticked, *statuses(actor)))
    return [name for name in dict.fromkeys(names) if name in D20]


def d20_qualities(actor: Actor) -> str:
    """Write the defences and the healing that the sheet holds as words or as plain numbers."""
    traits = actor["traits"]

    def listed(*keys: str) -> str:
        entries = (entry for key in keys for entry in (*traits[key]["value"], traits[key]["custom"]))
        return joined(_OLDER_NAMES.get(entry.text, entry.text.rstrip(";")) for entry in entries)

    def amount(label: str, node: Node) -> str:
        text = node.text or node["custom"].text
        return "" if text == "0" else text if text.lower().startswith(label.lower()) else labelled(label, text)

    qualities = [
        amount("DR", traits["dr"]),
        amount("Resist", traits["eres"]),
        labelled("Immune", listed("di", "ci")),
        labelled("Vulnerable to", listed("dv")),
        amount("regeneration", traits["regen"]),
        amount("fast healing", traits["fastHealing"]),
    ]
    return joined(qualities, "; ")
