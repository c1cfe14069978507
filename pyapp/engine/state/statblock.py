"""A creature as its own game describes it, before any initiative system has a say."""

from typing import Literal, TypeAlias

from attrs import frozen

Game: TypeAlias = Literal["3.5", "pf1", "5e2014", "5e2024", "pf2"]
Side: TypeAlias = Literal["party", "foe", "neutral"]

IMPROVED_INITIATIVE = 4


@frozen
class Abilities:
    """One number for each ability: six scores, or six modifiers."""

    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None


@frozen
class Doubt:
    """A value that the source does not settle. `field` names an attribute of StatBlock or of Abilities."""

    field: str
    reason: str


@frozen(kw_only=True)
class StatBlock:
    """What a source says about a creature. None is unknown, or a score that it lacks, as an ooze does Intelligence."""

    name: str
    count: int | str = 1
    """A number, or dice such as `1d5` for the caller to roll."""
    side: Side | None = None
    hidden: bool = False
    game: Game | None = None
    bestiary_key: str | None = None
    token: str = ""
    """Its id in a virtual tabletop."""
    rolled: int | None = None
    """Its initiative, where a virtual tabletop has rolled that already. It is a d20 total, and not a segment."""

    scores: Abilities = Abilities()
    modifiers: Abilities = Abilities()
    """Filled from the scores where there are any. Pathfinder 2 has modifiers alone."""
    level: int | None = None
    """Character level, creature level in Pathfinder 2, or else the number of Hit Dice."""
    bab: int | None = None
    attacks: int | None = None
    caster_level: int | None = None
    concentration: int | None = None
    constitution_save: int | None = None
    """Fortitude, in the games that call it so."""
    legendary_actions: int | None = None

    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    ac: int | None = None
    flat_footed_ac: int | None = None
    dodge: int | None = None

    initiative: int | None = None
    """The whole bonus in the creature's own game: Perception in Pathfinder 2."""
    improved_initiative: bool = False
    initiative_advantage: bool = False

    text: str = ""
    doubts: tuple[Doubt, ...] = ()

    @property
    def other_initiative(self) -> int | None:
        """The part of the bonus that is neither Dexterity nor Improved Initiative.

        An unknown Dexterity counts as +0, so the parts always add up to the printed bonus.
        Perception has no such part: it is a different roll, not Dexterity with extras.
        """
        if self.initiative is None or self.game == "pf2":
            return None
        return self.initiative - (self.modifiers.dexterity or 0) - IMPROVED_INITIATIVE * self.improved_initiative
