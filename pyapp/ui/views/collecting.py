"""This module draws the dialogs in which a collection is chosen, imported, named and searched."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from pyapp.engine.state.encounter import LONGEST_NAME
from pyapp.ui.views.collections import DOWNLOADS, GAME_NAMES, download, import_button
from pyapp.ui.views.controls import (
    alert,
    button,
    confirming,
    file_picker,
    folded,
    form,
    hint,
    intent,
    name,
    panel,
    row,
    submit,
)
from pyapp.ui.views.fields import labelled

MOST_PROBLEMS = 1000

_TITLE = "Import a bestiary"


def choosing(replaced: str, refusal: str) -> Node:
    folder = h.input(".unseen", intent("collect"), type="file", webkitdirectory=True)
    pickers = (
        file_picker("Choose files or a zip", intent("collect"), multiple=True),
        h.label(".button")["Choose a folder", folder],
    )
    sources = [h.li[h.b[GAME_NAMES[game]], ": ", download(game)] for game in DOWNLOADS]
    sources.append(h.li[h.b["Your own"], ": An export from Improved Initiative or Foundry, a spreadsheet, or notes."])
    return panel(
        ["Replace ", name(replaced)] if replaced else _TITLE,
        h.p["Drop files, a folder or a zip here. Its creatures stay in this browser, and Add finds them."],
        refusal and alert(refusal),
        row(*pickers),
        h.ul(".downloads")[sources],
    )


def progress(share: float, creatures: int, path: str) -> Node:
    return panel(
        _TITLE,
        h.div(".collecting", data_boxes=True)[
            h.progress(max=100, value=int(share * 100), aria_label="Read so far"),
            h.p[f"Creatures read: {creatures:,}"],
            hint(name(path[-200:])),
            row(button("Cancel", intent("close"))),
        ],
    )


def interrupted() -> Node:
    return panel(
        _TITLE, h.p["The import was interrupted, and your library is as it was."], row(import_button("Start again…"))
    )


def naming(
    title: str, contents: str, problems: Sequence[str], passed_over: int, *, replaces: bool, can_add: bool
) -> Node:
    box = h.input(name="name", value=title, dir="auto", maxlength=LONGEST_NAME, autofocus=True)
    listed = h.ul(".doubts")[(h.li[problem] for problem in problems[:MOST_PROBLEMS])]
    unlisted = len(problems) > MOST_PROBLEMS and hint(f"These are the first {MOST_PROBLEMS:,}.")
    return panel(
        _TITLE,
        form(
            intent("keep_collection"),
            h.p(role="status")[f"Found {contents}. Nothing is kept yet."],
            labelled("Name of the collection", box),
            replaces and hint("This would replace the collection of that name, which goes to Recently deleted."),
            bool(problems)
            and folded(f"Could not be read: {len(problems):,}", listed, unlisted, unfolded=len(problems) < 10),
            passed_over > 0 and hint(f"Passed over as no creatures, such as equipment and pictures: {passed_over:,}."),
            confirming(
                submit("Replace the collection" if replaces else "Keep the collection"),
                can_add and button("Add to an encounter instead", intent("review_instead")),
            ),
            preview=True,
            data_boxes=True,
        ),
        key="naming",
    )


def browsing(
    title: str, about: str, search: str, found: Sequence[tuple[str, str, str]], shown: tuple[str, Node]
) -> Node:
    """Draw a search of one collection. Each result is a key, a name and some facts. One key's text may be `shown`."""
    box = h.input(type="search", name="search", value=search, dir="auto", autofocus=True)
    results = [
        h.li[
            button(
                [h.b[name(label)], h.small[facts]],
                intent("browse", name=title, search=search, key="" if key == shown[0] else key),
                "opens",
                aria_pressed=str(key == shown[0]).lower(),
            ),
            key == shown[0] and h.div(".shown")[shown[1]],
        ]
        for key, label, facts in found
    ]
    return panel(
        name(title),
        hint(about),
        form(intent("browse", name=title), labelled("Search this collection", box), preview=True),
        h.ul(".items.browsed")[results] if results else hint("Nothing here has that name."),
    )
