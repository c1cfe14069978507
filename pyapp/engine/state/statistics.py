"""The fields that a creature has in every system and game: its scores, its saves and its defences."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands.combat import SAVES, Defences, Saves, split_pair
from pyapp.engine.state.encounter import MODIFIER, SCORE, Creature, modifier
from pyapp.engine.state.records import Records
from pyapp.engine.text import Term


@frozen(cache_hash=True)
class Scores:
    str_: Annotated[int, SCORE, "Strength"] = 10
    dex: Annotated[int, SCORE, "Dexterity"] = 10
    con: Annotated[int, SCORE, "Constitution"] = 10
    int_: Annotated[int, SCORE, "Intelligence"] = 10
    wis: Annotated[int, SCORE, "Wisdom"] = 10
    cha: Annotated[int, SCORE, "Charisma"] = 10

    def modifier(self, ability: str) -> int:
        return modifier(getattr(self, f"{ability}_" if ability in ("str", "int") else ability))


@frozen(cache_hash=True)
class Protection:
    saves: Annotated[tuple[str, ...], Saves(MODIFIER), "Saves", "Such as dex 5, con 3. The rest go by the scores"] = ()
    resist: Annotated[tuple[str, ...], Defences(), "Resists", "Such as fire, cold 5, physical 10/silver"] = ()
    weak: Annotated[tuple[str, ...], Defences(), "Weak to", "Such as fire, silver 5"] = ()
    immune: Annotated[tuple[str, ...], Defences(numbered=False), "Immune to", "Types of damage, and conditions"] = ()


@frozen
class Dodging:
    """A system or a game in which creatures can be flat-footed has these fields."""

    dodge: Annotated[int, MODIFIER, "Dodge bonus", "Already counted in AC"] = 0
    flat_ac: Annotated[int | None, MODIFIER, "Flat-footed AC", "Worked out, if left empty"] = None


def stated_save(creature: Creature, ability: str) -> int | None:
    saves = map(split_pair, creature.stats[Protection].saves)
    return next((bonus for save, bonus in saves if SAVES[save] == ability), None)


def save_bonus(creature: Creature, ability: str) -> int:
    """Give the stated bonus of the save that goes by an ability, or else the ability's modifier."""
    stated = stated_save(creature, ability)
    return creature.stats[Scores].modifier(ability) if stated is None else stated


def with_save(stats: Records, ability: str, bonus: int | None) -> Records:
    """State the bonus of one save, or with None leave it to the ability."""
    others = tuple(save for save in stats[Protection].saves if SAVES[split_pair(save)[0]] != ability)
    return stats.changed(Protection, saves=others if bonus is None else (*others, f"{ability}:{bonus}"))


def flat_footed_ac(creature: Creature) -> list[Term]:
    """Give the AC that is left without the Dexterity and dodge bonuses. A penalty stays (C5)."""
    dodging = creature.stats[Dodging]
    if dodging.flat_ac is not None:
        return [Term(dodging.flat_ac, "flat-footed AC", is_base=True)]
    lost = max(creature.stats[Scores].modifier("dex"), 0) + max(dodging.dodge, 0)
    return [] if creature.ac is None else [Term(creature.ac - lost, "flat-footed AC", is_base=True)]
