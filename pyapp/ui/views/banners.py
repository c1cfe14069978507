"""Messages across the top of the page."""

import htpy as h
from htpy import Node

from pyapp.ui.views.controls import button, intent


def message(text: str, *actions: Node) -> Node:
    return [h.p[text], actions, button("×", intent("dismiss"), "close", aria_label="Dismiss")]


def unreadable(reason: str, encounter_id: str) -> Node:
    rescue = button("Save it as a file", intent("download", id=encounter_id))
    return message(f"{reason} It stays in the library as it is.", rescue)


def deleted(title: str) -> Node:
    return message(f"Deleted “{title}”.", button("Bring it back", intent("take_back")))


def rested(party: str) -> Node:
    return message(f"“{party}” has had a full rest.", button("Take it back", intent("take_back")))


def unsaved(reason: str) -> Node:
    """It cannot be dismissed, and goes when saving works again."""
    return [
        h.p[f"{reason} The fight goes on, but a reload would lose it."],
        button("Save as a file", intent("download")),
    ]


def crashed(error: Exception) -> Node:
    return message(f"Something went wrong inside Segue, and nothing was changed. ({type(error).__name__}: {error})")
