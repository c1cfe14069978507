"""These entries say what conditions do in 5e. The facts are from SRD 5.1 and SRD 5.2.1."""

from pyapp.games.glossary import Entry

_HELPLESS = "Attacks on it have advantage, and it fails Strength and Dexterity saves."
_CRITICAL = "A melee hit on it is critical."
_WITHIN_5_FEET = "Segue takes melee to mean within 5 feet."


def _entries(incapacitated: str) -> dict[str, Entry]:
    """Give the entries that both printings share, but for what being incapacitated does."""
    return {
        "blinded": Entry(
            "Its attacks have disadvantage, and attacks on it have advantage.",
            "It cannot see, and fails checks that need sight.",
        ),
        "charmed": Entry(
            left="It cannot attack its charmer, or aim anything harmful at it. "
            "The charmer has advantage on social checks with it."
        ),
        "deafened": Entry(left="It cannot hear, and fails checks that need hearing."),
        "frightened": Entry(
            "Its attacks have disadvantage.",
            "Its ability checks have disadvantage too. Both hold only while what it fears is in sight. "
            "It cannot choose to move closer to that.",
        ),
        "paralyzed": Entry(
            f"{_HELPLESS} {_CRITICAL} {incapacitated}", f"It cannot act, move or speak. {_WITHIN_5_FEET}"
        ),
        "petrified": Entry(
            f"{_HELPLESS} It resists all damage. {incapacitated}",
            "It cannot act, move or speak, and cannot be poisoned. It weighs ten times as much, and does not age.",
        ),
        "poisoned": Entry("Its attacks have disadvantage.", "Its ability checks have disadvantage too."),
        "prone": Entry(
            "Its attacks have disadvantage. Melee attacks on it have advantage, and ranged ones disadvantage.",
            f"It can only crawl. Standing up costs half its speed. {_WITHIN_5_FEET}",
        ),
        "restrained": Entry(
            "Its attacks and Dexterity saves have disadvantage. Attacks on it have advantage.", "Its speed is 0."
        ),
        "unconscious": Entry(
            f"{_HELPLESS} {_CRITICAL} It is also prone. {incapacitated}",
            f"It cannot act, move or speak, notices nothing, and drops what it holds. {_WITHIN_5_FEET}",
        ),
        "dying": Entry(
            "A party member at 0 hit points is unconscious, and gets a death save as its turn starts. "
            "Three passes make it stable, and three failures kill it. A 1 is two failures, and a 20 gives 1 hit point. "
            "Damage is one failure, or two from a critical hit.",
            "An action and a DC 10 Medicine check make it stable.",
        ),
        "stable": Entry(
            "A stable party member makes no death saves. Damage starts it dying again.",
            "It regains 1 hit point after 1d4 hours.",
        ),
    }


_OUT_2014 = "It loses its concentration, and gets no reaction or legendary action."
_OUT_2024 = f"{_OUT_2014} It rolls initiative with disadvantage."
_UNSEEN = "Its attacks have advantage, and attacks on it have disadvantage."

FIFTH_2014 = _entries(_OUT_2014) | {
    "exhaustion": Entry(
        "From level 3 its attacks and saves have disadvantage. Level 6 kills it.",
        "From level 1 its ability checks have disadvantage. From 2 its speed is halved, from 4 its maximum hit points "
        "are halved, and from 5 its speed is 0. A long rest with food and drink takes off one level.",
    ),
    "grappled": Entry(left="Its speed is 0. This ends if the grappler is incapacitated, or the two are forced apart."),
    "incapacitated": Entry(_OUT_2014, "It takes no actions."),
    "invisible": Entry(_UNSEEN, "Only magic or a special sense can see it. Its noise and its tracks give it away."),
    "stunned": Entry(f"{_HELPLESS} {_OUT_2014}", "It cannot act or move, and can hardly speak."),
}
FIFTH_2024 = _entries(_OUT_2024) | {
    "exhaustion": Entry(
        "Its attacks, saves and initiative take −2 for each level. Level 6 kills it.",
        "Its ability checks take the same, and it loses 5 feet of speed for each level. "
        "A long rest takes off one level.",
    ),
    "grappled": Entry(
        "Its attacks have disadvantage.",
        "Attacks on the grappler do not, so give those advantage to cancel it. "
        "Its speed is 0, and the grappler can drag it.",
    ),
    "incapacitated": Entry(_OUT_2024, "It takes no action or bonus action, and cannot speak."),
    "invisible": Entry(
        f"{_UNSEEN} It rolls initiative with advantage.",
        "What needs to see its target cannot pick it. The advantage and disadvantage lapse against whoever sees it.",
    ),
    "stunned": Entry(f"{_HELPLESS} {_OUT_2024}", "It cannot act or speak."),
}
