"""Read actors of the pf2e system. An NPC's file holds its numbers; a character's holds almost none."""

from attrs import evolve

from pyapp.engine.state.statblock import Doubt, Side, StatBlock
from pyapp.formats.importers.compose import feature, joined, labelled, section, with_text
from pyapp.formats.importers.foundry.actor import NOT_IN_FILE, Actor, Document, features
from pyapp.formats.importers.numbers import signed, total
from pyapp.formats.importers.validation import abilities, explain_blanks

_ALLIANCES: dict[str, Side] = {"party": "party", "opposition": "foe"}
_CHECK_ADJUSTMENTS = {"elite": 2, "weak": -2}


def read(actor: Actor) -> StatBlock:
    identity = actor.identity()
    block = evolve(
        identity,
        game="pf2",
        side=_ALLIANCES.get(actor["details.alliance"].text, identity.side),
        level=actor["details.level.value"].number,
        hp=actor["attributes.hp.value"].number,
    )
    if actor.document.type == "npc":
        block = _npc(actor, block)
    traits = joined(trait.text for trait in actor["traits"].first("value", "traits.value"))
    facts = {"Speed": actor["attributes.speed.value"].text, "Traits": traits}
    facts |= {
        name.title(): signed(save["value"].number) for name, save in actor["saves"].items() if not actor.is_character
    }
    adjustment = labelled("The numbers below are before its adjustment:", actor["attributes.adjustment"].text)
    return with_text(
        explain_blanks(block, NOT_IN_FILE, ["max_hp", "ac", "initiative", "dexterity", "intelligence"]),
        adjustment or labelled("Level", block.level),
        facts,
        section("Strikes", map(_strike, actor.owned("melee"))),
        section("Abilities", features(actor.owned("action"))),
    )


def _npc(actor: Actor, block: StatBlock) -> StatBlock:
    adjustment = _CHECK_ADJUSTMENTS.get(actor["attributes.adjustment"].text, 0)
    statistic = actor.document.system.first(
        "initiative.statistic", "attributes.initiative.statistic", "attributes.initiative.ability"
    ).text
    perception = actor.document.system.first("perception.mod", "attributes.perception.value")
    uses_skill = statistic not in ("", "perception")
    skill = actor[f"skills.{statistic}.base"].number if uses_skill else None
    doubts = (
        (Doubt("initiative", f"This is Perception, but it is set to roll {statistic[:40]}."),)
        if uses_skill and skill is None
        else ()
    )
    return evolve(
        block,
        modifiers=abilities(lambda short: actor[f"abilities.{short}.mod"].number),
        level=_adjusted_level(block.level, adjustment),
        constitution_save=total(actor["saves.fortitude.value"].number, adjustment),
        max_hp=total(actor["attributes.hp.max"].number, _hp_adjustment(block.level, adjustment)),
        ac=total(actor["attributes.ac.value"].number, adjustment),
        initiative=total(perception.number if skill is None else skill, adjustment),
        doubts=doubts,
    )


def _adjusted_level(level: int | None, adjustment: int) -> int | None:
    if level is None or not adjustment:
        return level
    if adjustment > 0:
        return level + (2 if level < 1 else 1)
    return max(-1, level - (2 if level == 1 else 1))


def _hp_adjustment(level: int | None, adjustment: int) -> int | None:
    """Return the hit points that elite adds or weak takes away. Each band is listed by its first level."""
    if not adjustment:
        return 0
    if level is None:
        return None
    bands = {-1: 10, 2: 15, 5: 20, 20: 30} if adjustment > 0 else {1: -10, 3: -15, 6: -20, 21: -30}
    return next((hp for first, hp in reversed(bands.items()) if level >= first), 0)


def _strike(strike: Document) -> str:
    damage = (f"{roll['damage'].text} {roll['damageType'].text}" for roll in strike.system["damageRolls"])
    return feature(
        strike.name, joined([signed(strike.system["bonus.value"].number), labelled("Damage", joined(damage, " plus "))])
    )
