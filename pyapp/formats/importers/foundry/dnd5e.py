"""Read actors of the dnd5e system."""

from itertools import chain

from attrs import evolve

from pyapp.engine.commands.combat import PHYSICAL
from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.compose import (
    distance,
    feature,
    joined,
    labelled,
    section,
    speeds,
    with_fifth_edition_text,
)
from pyapp.formats.importers.fifth_edition import challenge, hit_dice, with_trait_values
from pyapp.formats.importers.foundry.actor import NOT_IN_FILE, Actor, conditions, statuses
from pyapp.formats.importers.foundry.dnd5e_items import HEADINGS, FeatureWriter, activation
from pyapp.formats.importers.foundry.dnd5e_sheet import Sheet
from pyapp.formats.importers.foundry.dnd5e_spells import caster_level, spellcasting
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import signed
from pyapp.formats.importers.validation import ABILITIES, abilities, explain_blanks
from pyapp.games.conditions import FIFTH_EDITION

_DEFENCES = {
    "Damage Vulnerabilities": "dv",
    "Damage Resistances": "dr",
    "Damage Immunities": "di",
    "Condition Immunities": "ci",
}
_MATERIALS = {"sil": " that aren't silvered", "ada": " that aren't adamantine"}


def read(actor: Actor) -> StatBlock:
    sheet = Sheet(actor)
    block = evolve(
        actor.identity(),
        game="5e2024" if sheet.is_2024 else "5e2014",
        scores=abilities(sheet.score),
        level=sheet.level or hit_dice(actor["attributes.hp.formula"].text),
        caster_level=caster_level(sheet),
        constitution_save=sheet.save("con"),
        legendary_actions=actor["resources.legact.max"].number or None,
        hp=actor["attributes.hp.value"].number,
        max_hp=sheet.max_hp(),
        ac=sheet.armor_class(),
        initiative=sheet.initiative(),
        initiative_advantage=sheet.flag("initiativeAdv")
        or sheet.setting("attributes.init.roll.mode") == "1"
        or (sheet.is_2024 and sheet.flag("remarkableAthlete")),
        effects=_conditions(actor),
    )
    block = explain_blanks(block, NOT_IN_FILE, ["max_hp", "ac", "initiative", "dexterity", "intelligence"])
    saves = {short: sheet.save(short) for short in ABILITIES}
    senses = actor["attributes.senses"].first("ranges") or actor["attributes.senses"]
    facts = {
        "Saving Throws": joined(
            labelled(short.title(), signed(save)) for short, save in saves.items() if save != sheet.modifier(short)
        ),
        **{label: _defences(actor[f"traits.{key}"]) for label, key in _DEFENCES.items()},
        "Senses": joined(labelled(sense, distance(feet.text)) for sense, feet in senses.items() if feet.number),
        "Challenge": challenge(actor["details.cr"].text),
        "Spells": joined(spell.name for spell in actor.owned("spell")),
    }
    writer = FeatureWriter(sheet)
    if actor.is_character:
        # A character's features are pages of rules, which tell nothing sure about this character.
        facts["Features"] = joined(feat.name for feat in actor.owned("feat"))
        sections = [section("Weapons", (feature(item.name, writer.numbers(item)) for item in actor.owned("weapon")))]
    else:
        items = actor.owned("feat", "weapon")
        written = {key: [writer.feature(item) for item in items if activation(item) == key] for key in HEADINGS}
        written[""].append(spellcasting(sheet, " ".join(chain(*written.values()))))
        sections = [section(heading, written[key]) for key, heading in HEADINGS.items()]
    movement = actor["attributes.movement"]
    block = with_fifth_edition_text(
        block,
        joined(f"{item.name} {item.system['levels'].text}" for item in actor.owned("class")),
        facts,
        *sections,
        armor="",
        dice=actor["attributes.hp.formula"].text,
        speed=speeds(
            {mode: feet.text for mode, feet in movement.items() if feet.number}, hovers=bool(movement["hover"])
        ),
    )
    return block if actor.is_character else with_trait_values(block)


def _conditions(actor: Actor) -> tuple[tuple[tuple[str, str], ...], ...]:
    present = [(name, None) for name in statuses(actor) if name in FIFTH_EDITION and name != "exhaustion"]
    exhaustion = actor["attributes.exhaustion"].number
    return conditions([*present, *([("exhaustion", exhaustion)] if exhaustion else [])])


def _defences(trait: Node) -> str:
    """Write a list of defences as the books do. Foundry keeps apart what gets past the physical ones."""
    names = [entry.text for entry in trait["value"]]
    bypasses = [entry.text for entry in trait["bypasses"]]
    if "physical" in names:  # This is how the oldest versions say “from nonmagical attacks”.
        names, bypasses = [*(name for name in names if name != "physical"), *PHYSICAL], ["mgc"]
    physical = [name for name in names if name in PHYSICAL and bypasses]
    source = " from nonmagical attacks" if "mgc" in bypasses else " from attacks"
    proviso = source + "".join(_MATERIALS.get(bypass, "") for bypass in bypasses)
    plain = joined(name for name in names if name not in physical)
    return joined([plain, joined(physical) + proviso if physical else "", trait["custom"].text], "; ")
