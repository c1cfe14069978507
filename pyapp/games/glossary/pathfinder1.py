"""These entries say what conditions do in 3.5 and Pathfinder 1. The facts are from the 3.5 SRD and the PRD."""

from pyapp.games.glossary import Entry

_OPEN = "Its AC is its flat-footed AC −2."
_HELPLESS = "Its AC is its flat-footed AC −5, and −4 more against melee."
_AFRAID = "It takes −2 to attacks and saves. Of shaken, frightened and panicked only one counts."
_DYING = "A party member below 0 hit points is unconscious, and gets a check as its turn starts:"
_BLEEDING = "A pass, or any healing, makes it stable. A failure costs 1 hit point."
_FIRST_AID = "A DC 15 Heal check makes it stable."

_BOTH = {
    "blinded": Entry(
        _OPEN,
        "Its attacks miss half the time, and it fails checks that need sight. "
        "Most Strength and Dexterity skills take −4. It moves safely at half speed.",
    ),
    "cowering": Entry(_OPEN, "It takes no actions."),
    "dazed": Entry(left="It takes no actions. Its AC is as usual."),
    "dazzled": Entry("It takes −1 to attacks.", "Its checks to notice things by sight take −1 too."),
    "deafened": Entry(
        left="It takes −4 to initiative, and fails checks that need hearing. A spoken spell fails 20% of the time."
    ),
    "disabled": Entry(
        "A creature at exactly 0 hit points is not down, and its turn says that it has one action.",
        "It moves at half speed. A standard action that strains it costs 1 hit point.",
    ),
    "entangled": Entry(
        "It takes −2 to AC, attacks and Reflex.",
        "Its Dexterity is 4 lower for all else. It moves at half speed, and cannot run or charge. "
        "A spell needs a concentration check against DC 15 + its level.",
    ),
    "exhausted": Entry(
        "It takes −3 to AC, attacks and Reflex.",
        "Its Strength and Dexterity are 6 lower for all else, such as damage. It moves at half speed, and cannot run "
        "or charge. An hour's rest leaves it fatigued.",
    ),
    "fascinated": Entry(
        left="It only watches, and takes −4 to checks made as reactions. "
        "A possible threat gives it a new save, and a plain one ends this."
    ),
    "fatigued": Entry(
        "It takes −1 to AC, attacks and Reflex.",
        "Its Strength and Dexterity are 2 lower for all else, such as damage. It cannot run or charge. "
        "More fatigue makes it exhausted, and 8 hours of rest end this.",
    ),
    "frightened": Entry(_AFRAID, "Its checks take −2 too. It flees if it can, and fights if it cannot."),
    "helpless": Entry(
        left="Its Dexterity counts as 0, melee attacks on it gain +4, and it is open to a coup de grace. "
        "Segue works that AC out for the paralyzed and the unconscious."
    ),
    "invisible": Entry(
        left="Its attacks gain +2, and deny their targets Dexterity to AC. Attacks on it miss half the time."
    ),
    "nauseated": Entry(left="It has one move action in a turn. It cannot attack, cast or concentrate."),
    "panicked": Entry(
        _AFRAID, "Its checks take −2 too. It drops what it holds and flees. If it is cornered, it cowers."
    ),
    "paralyzed": Entry(_HELPLESS, "It can only think. Its Strength and Dexterity count as 0, and it is helpless."),
    "petrified": Entry("It gets no legendary action.", "It is stone, and counts as unconscious."),
    "prone": Entry(
        "Its melee attacks take −4. Its AC is −4 against melee, and +4 against ranged attacks.",
        "It can shoot only a crossbow. Standing up is a move action that provokes.",
    ),
    "shaken": Entry(_AFRAID, "Its checks take −2 too."),
    "sickened": Entry("It takes −2 to attacks, damage and saves.", "Its checks take −2 too."),
    "stable": Entry(
        "A stable party member is unconscious, and loses no more hit points. Damage starts it dying again.",
        "It has a chance to wake each hour.",
    ),
    "staggered": Entry(left="It has one move or one standard action in a turn, and no full-round action."),
    "stunned": Entry(_OPEN, "It takes no actions, and drops what it holds."),
    "unconscious": Entry(_HELPLESS, "It takes no actions, and is helpless."),
}

PATHFINDER_1 = _BOTH | {
    "confused": Entry(
        left="Roll d100 in each turn. To 25 it acts as usual, to 50 it babbles, to 75 it hurts itself for 1d8 + "
        "Strength, and above that it attacks whoever is nearest. It always strikes back at an attacker."
    ),
    "dying": Entry(
        f"{_DYING} d20 + Constitution against DC 10 + its hit points below 0. {_BLEEDING} "
        "It dies at minus its Constitution score.",
        _FIRST_AID,
    ),
    "grappled": Entry(
        left="It cannot move, use two hands or make attacks of opportunity. It takes −4 Dexterity, and −2 to attacks "
        "and to maneuvers other than grappling or escaping. A spell needs a concentration check."
    ),
    "pinned": Entry(
        left="It cannot move, loses its Dexterity to AC, and takes −4 to AC. It can try to escape, speak or think."
    ),
}
THREE_FIVE = _BOTH | {
    "confused": Entry(
        left="Roll d100 in each turn. To 10 it attacks the caster, to 20 it acts as usual, to 50 it babbles, to 70 it "
        "flees, and above that it attacks whoever is nearest. It always strikes back at an attacker."
    ),
    "dying": Entry(f"{_DYING} 10 or less on a d100. {_BLEEDING} It dies at −10.", _FIRST_AID),
    "grappled": Entry(
        left="It threatens no squares, and loses its Dexterity to AC against those outside the grapple. "
        "It attacks only with a light or natural weapon, at −4."
    ),
    "pinned": Entry(left="It cannot move, but is not helpless. It takes −4 to AC against all but whoever pins it."),
}
