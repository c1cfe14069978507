"""A declaration in `segments` is one undo step, although its choice and its details come as several commands."""

from pyapp.engine.commands import Command
from pyapp.session import FROM_PLAYER, Session


def fills_in_last_step(session: Session, given: Command, *, from_player: bool = False) -> bool:
    """Tell whether the last step made this same choice for the same creatures. The GM's never replaces a player's."""
    last = session.history.present
    choice = session.write(Command(given.verb, {key: given.args[key] for key in ("who", "choice")}))
    was_from_player = any(sentence.code == FROM_PLAYER.code for sentence in last.log)
    is_same_choice = f"{last.label} ".startswith(f"{choice} ")
    return len(session.history.steps) > 1 and is_same_choice and was_from_player == from_player
