"""These entries say what conditions do in Pathfinder 2. The facts are from the Player Core."""

from pyapp.games.glossary import Entry

_OFF_GUARD = "It is off-guard: −2 circumstance to AC."
_BY_VALUE = "It takes a status penalty of this value to"
_EVERYTHING = f"{_BY_VALUE} AC, attacks, saves and the DCs of its actions."

PATHFINDER_2 = {
    "blinded": Entry(
        left="It cannot see, and all ground is difficult terrain. It critically fails Perception checks that need "
        "sight, and takes −4 status to the others if sight is its only precise sense. It is immune to visual effects."
    ),
    "clumsy": Entry(f"{_BY_VALUE} AC, Reflex and ranged attacks.", "Finesse attacks and Dexterity skills take it too."),
    "concealed": Entry(left="Whoever targets it must pass a DC 5 flat check first. Areas need none."),
    "confused": Entry(
        f"{_OFF_GUARD} It has no reaction.",
        "It has no allies, cannot Delay or Ready, and spends its actions attacking random targets. "
        "When an attack or a spell damages it, a DC 11 flat check ends this.",
    ),
    "controlled": Entry(left="Its controller decides what it does."),
    "dazzled": Entry(left="If sight is its only precise sense, all is concealed from it: a DC 5 flat check to target."),
    "deafened": Entry(
        left="It critically fails Perception checks that need hearing, and takes −2 status to initiative and to "
        "others that involve sound. Its auditory actions need a DC 5 flat check. It is immune to auditory effects."
    ),
    "doomed": Entry("A party member dies at dying 4 less this value.", "It drops by 1 with a full night's rest."),
    "drained": Entry(
        f"{_BY_VALUE} Fortitude.",
        "It loses its level times this value in hit points, and as many from its maximum. "
        "It drops by 1 with a full night's rest.",
    ),
    "dying": Entry(
        "A party member at 0 hit points is unconscious. As its turn starts it gets a recovery check, a flat check "
        "against DC 10 + this value, which changes the value by −2, −1, +1 or +2. Damage adds 1, or 2 from a critical. "
        "It dies at 4. At 0, or with any healing, it stops dying and wounded rises by 1.",
        "Spending all its Hero Points makes it stable, and does not raise wounded.",
    ),
    "encumbered": Entry(left="Its Speeds are 10 feet less, and it is clumsy 1. Add that as an effect of its own."),
    "enfeebled": Entry(
        f"{_BY_VALUE} melee attacks and their damage.",
        "Athletics and thrown damage take it too. A finesse attack that goes by Dexterity does not.",
    ),
    "fascinated": Entry(
        left="It takes −2 status to Perception and skills, and can concentrate only on what fascinates it. "
        "A hostile action against it or its allies ends this."
    ),
    "fatigued": Entry(
        "It takes −1 status to AC and saves.",
        "It has no exploration activity while it travels. A full night's rest ends this.",
    ),
    "fleeing": Entry(left="It spends each action getting away, and cannot Delay or Ready."),
    "frightened": Entry(f"{_EVERYTHING} It drops by 1 as its turn ends.", "Its other checks take the penalty too."),
    "grabbed": Entry(_OFF_GUARD, "It cannot move. A manipulate action needs a DC 5 flat check, or is lost."),
    "immobilized": Entry(left="It takes no move action. Moving it by force needs a check against what holds it."),
    "invisible": Entry(
        left="It is undetected by sight. Once Seek has found it, it is hidden: a DC 11 flat check to target."
    ),
    "off-guard": Entry("It takes −2 circumstance to AC.", "It may be off-guard to some attackers only, as in a flank."),
    "flat-footed": Entry(_OFF_GUARD),
    "paralyzed": Entry(f"{_OFF_GUARD} It has no reaction.", "It can only think, as to Recall Knowledge."),
    "persistent damage": Entry(
        "It takes the damage as its turn ends, and then a DC 15 flat check ends it. "
        "Of one type, only the highest counts.",
        "Fitting help gives another flat check at once, at DC 10 if the help is very apt.",
    ),
    "petrified": Entry(
        "It gets no legendary action.", "It cannot act or sense. It is an object with AC 9 and Hardness 8."
    ),
    "prone": Entry(
        f"{_OFF_GUARD} Its attacks take −2 circumstance.",
        "It moves only to Crawl or Stand. It can Take Cover for +4 to AC against ranged attacks.",
    ),
    "quickened": Entry("Its turn shows one more action.", "Its cause may limit what that action is for."),
    "restrained": Entry(
        _OFF_GUARD, "It cannot move, and takes no attack or manipulate action but to Escape or Force Open."
    ),
    "sickened": Entry(
        _EVERYTHING,
        "Its other checks take the penalty too, and it cannot eat or drink. "
        "It can retch as an action: a Fortitude save takes off 1, or 2 on a critical success.",
    ),
    "slowed": Entry("Its turn shows this many fewer actions."),
    "stable": Entry(
        "A stable party member is unconscious, and makes no recovery checks. Damage starts it dying again."
    ),
    "stunned": Entry(
        "As its turn starts it loses up to 3 actions, and the value drops by as many. It has no reaction. "
        "These actions count toward being slowed.",
        "With a duration and no value, it loses all its actions for that long.",
    ),
    "stupefied": Entry(
        f"{_BY_VALUE} Will.",
        "Its spell attacks, spell DCs, Perception and mental skills take it too. "
        "Casting a spell needs a flat check against DC 5 + this value.",
    ),
    "unconscious": Entry(
        f"It takes −4 status to AC and Reflex. {_OFF_GUARD} It has no reaction.",
        "It cannot act, is blinded, and takes −4 to Perception. It falls prone and drops what it holds.",
    ),
    "wounded": Entry(
        "A party member adds this to its dying value when it drops. It rises by 1 each time that dying ends.",
        "Treat Wounds ends it, as do 10 minutes of rest at full hit points.",
    ),
}
