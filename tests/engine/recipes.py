"""Random recipes for `custom`, and rosters to play them with."""

from pyapp.systems.custom.recipe import recipe_of
from tests.strategies import seeded

OPTIONS = {
    "roll": ("1d20", "1d20", "1d6", "1d2", "2d6-1d4+1", "none", "cards", "ten"),
    "by": ("creature", "creature", "side"),
    "first": ("high", "high", "low"),
    "reroll": ("no", "yes"),
    "order": ("score", "score", "score", "around", "pick", "alternate"),
    "opens": ("party", "foes", "other"),
    "passes": ("none", "none", "4", "10"),
    "ties": ("bonus", "rolloff", "tiebreak,bonus,rolloff", "party,bonus", "foes,rolloff,tiebreak"),
    "holding": ("no", "no", "yes"),
    "seconds": ("6", "10"),
}
FIELDS = {
    "mod": (0, 2, -3, 5.75, 9),
    "tiebreak": (1, 2),
    "dice": ("2d4", "1d10+3"),
    "draws": (2, 3),
    "turns": (2, 3),
    "init": (3, 7),
}


def any_options(random):
    return "option " + " ".join(f"{key}={random.choice(values)}" for key, values in OPTIONS.items())


def valid_options(random):
    """Give the line that sets a recipe which can start."""
    while True:
        session, line = seeded("custom"), any_options(random)
        assert not session.run(line)
        if not list(recipe_of(session.table()).faults()):
            return line


def any_fields(random):
    return " ".join(f"{key}={random.choice(values)}" for key, values in FIELDS.items() if random.random() < 0.25)
