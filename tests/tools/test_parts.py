"""The build works out which modules can wait for their first use."""

from pyapp.tools.parts import modules_by_part

APP = {
    "pyapp/systems/segments.py": b"from pyapp.games.features import morale",
    "pyapp/games/__init__.py": b"",
    "pyapp/games/plain.py": b"from pyapp.games import conditions",
    "pyapp/games/conditions.py": b"",
    "pyapp/games/horror.py": b"from pyapp.games import conditions\nfrom pyapp.games.features import morale, sanity",
    "pyapp/games/space.py": b"from pyapp.games.features.stress import Stress",
    "pyapp/games/features/__init__.py": b"",
    "pyapp/games/features/morale.py": b"",
    "pyapp/games/features/sanity.py": b"import pyapp.games.features.stress",
    "pyapp/games/features/stress.py": b"",
}


def test_a_new_game_is_a_part_with_the_features_that_only_games_use():
    games = {part: modules for part, modules in modules_by_part(APP, set()).items() if part.startswith("game-")}

    assert games == {
        "game-horror": {"pyapp.games.horror", "pyapp.games.features.sanity", "pyapp.games.features.stress"},
        "game-space": {"pyapp.games.space", "pyapp.games.features.stress"},
    }
