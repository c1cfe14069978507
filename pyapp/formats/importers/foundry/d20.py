"""Read what the pf1 and D35E systems share: the second began as a fork of the first."""

import re

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.compose import feature, joined, labelled
from pyapp.formats.importers.foundry.actor import NOT_IN_FILE, Actor, Document
from pyapp.formats.importers.validation import explain_blanks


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
