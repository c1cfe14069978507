"""Read actors of the D35E system, which stores its totals."""

from attrs import evolve

from pyapp.engine.state.statblock import Doubt, StatBlock
from pyapp.formats.importers.compose import joined, section, with_text
from pyapp.formats.importers.foundry.actor import Actor
from pyapp.formats.importers.foundry.d20 import d20_attacks, d20_conditions, d20_qualities, explain_d20_blanks
from pyapp.formats.importers.numbers import signed, total
from pyapp.formats.importers.validation import abilities


def read(actor: Actor) -> StatBlock:
    attributes = actor["attributes"]
    routines = [
        total(*(attack["count"].number_or(0) for attack in item.system["attacks"]))
        for item in actor.owned("full-attack")
    ]
    # Every actor has spellbooks, and one of them always has a caster level.
    used = {spell.system["spellbook"].text for spell in actor.owned("spell")}
    books = [book for name, book in attributes["spells.spellbooks"].items() if name in used]
    block = evolve(
        actor.identity(),
        game="3.5",
        scores=abilities(lambda short: actor[f"abilities.{short}.total"].number or None),
        level=attributes["hd.total"].number,
        bab=attributes["bab.total"].number,
        attacks=next(filter(None, routines), None),
        caster_level=max((book["cl.total"].number or 0 for book in books), default=0) or None,
        concentration=actor["skills.coc.mod"].number,
        constitution_save=attributes["savingThrows.fort.total"].number,
        hp=attributes["hp.value"].number,
        max_hp=attributes["hp.max"].number,
        ac=attributes["ac.normal.total"].number or None,
        touch_ac=attributes["ac.touch.total"].number or None,
        flat_footed_ac=attributes["ac.flatFooted.total"].number or None,
        initiative=attributes["init.total"].number,
        improved_initiative=actor.has_feat("improved initiative"),
    )
    if present := d20_conditions(actor):
        # Its totals hold the penalties already, and an effect would count them again.
        block = evolve(block, doubts=(Doubt("ac", f"Its numbers are those that it has while {joined(present)}."),))
    facts = {
        "Base Attack": signed(block.bab),
        **{save.title(): signed(attributes[f"savingThrows.{save}.total"].number) for save in ("fort", "ref", "will")},
        "Special Qualities": d20_qualities(actor),
        "Feats and abilities": joined(feat.name for feat in actor.owned("feat")),
    }
    return with_text(explain_d20_blanks(actor, block), "", facts, section("Attacks", d20_attacks(actor)))
