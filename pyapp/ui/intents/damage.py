"""This intent reads the form for damage, healing and temporary hit points."""

import re

from pyapp.engine.commands import Missing, Refusal, command
from pyapp.engine.rules.health import POINTS
from pyapp.ui.context import Context
from pyapp.ui.intents.commands import change_for
from pyapp.ui.intents.outcomes import Change
from pyapp.ui.state import PageState, Request

LONGEST_AMOUNT = 300

_TYPED = re.compile(r"([\dd+\-−– ]*\d)[: ]*([^\W\d_]{2}.*)")
_BETWEEN_PARTS = re.compile(r"(?<=[^\W\d_]{2})(?:[\s,;+]+(?:and |plus )?(?=d?\d)|(?=\d))")


def hurt(state: PageState, context: Context, request: Request) -> Change:
    """Give damage, healing or temporary hit points, with each target's share."""
    shares: dict[str, list[str]] = {"full": [], "half": [], "double": []}
    for creature in state.encounter.creatures:
        shares.get(request.text(f"share {creature.id}"), []).append(creature.name)
    targets = [name for names in shares.values() for name in names]
    verb = request.text("verb") or "damage"
    if not targets:
        raise Refusal("Tap at least one creature, group or side.")
    (points, type_), *further = _parts(request.text("points"))
    manner = {key: request.text(key).strip() for key in ("save", "tags", "crit")}
    given = {
        "type": type_,
        "plus": [":".join(part) for part in further],
        **manner,
        "half": shares["half"],
        "double": shares["double"],
    }
    extras = {key: value for key, value in given.items() if value}
    if verb != "damage" and (shares["half"] or shares["double"]):
        raise Refusal("Half and double are for damage only.")
    if verb != "damage" and extras:
        raise Refusal("A type, a save, Gets past and Critical are for damage only.")
    return change_for(state, command(verb, targets=targets, points=points, **extras))


def _parts(typed: str) -> list[tuple[str, str]]:
    """Read `8`, `2d6 + 3: cold` or `12 slashing, 7 fire` as amounts, each with its type."""
    if not (typed := typed.casefold().strip(" ,;")):
        raise Missing("Amount is missing.")
    if len(typed) > LONGEST_AMOUNT:
        raise Refusal(f"Amount takes at most {LONGEST_AMOUNT} characters.")
    parts = [
        (found[1], found[2].removesuffix("damage").strip()) if (found := _TYPED.fullmatch(piece)) else (piece, "")
        for piece in _BETWEEN_PARTS.split(typed)
    ]
    if len(parts) > 1 and not all(type_ for _, type_ in parts):
        raise Refusal("Give each number its type, as in 12 slashing, 7 fire. A save has its own box.")
    for points, _ in parts:
        # The command would refuse this too, but not by the name of the box.
        POINTS.amount((points,), "Amount")
    return parts
