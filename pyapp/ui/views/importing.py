"""The Import box, and the preview in which the GM corrects what was read."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from attrs import evolve
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands.command import Words
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.gate import params_of
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import Table
from pyapp.engine.rules.intake import Draft, described
from pyapp.ui.views.controls import file_picker, folded, form, hint, intent, name, panel, reply, row, submit
from pyapp.ui.views.fields import field, labelled

MOST_PROBLEMS = 50


def import_box(refusal: str = "") -> Node:
    box = h.textarea(name="text", rows=9, dir="auto", autofocus=True)
    return panel(
        "Import",
        form(
            intent("pasted"),
            labelled("Paste here, or drop files", box),
            hint(
                "Stat blocks from 3.5, Pathfinder and 5e; Foundry actors and combats; Improved Initiative, "
                "Pathbuilder and Obsidian files; or a roster from a spreadsheet."
            ),
            row(submit("Preview"), file_picker("Choose files", intent("uploaded"), multiple=True)),
            refusal and h.p(".refusal", role="alert")[refusal],
            reply(),
        ),
    )


def import_preview(
    heading: str, rows: Sequence[Node], problems: Sequence[str], *, chosen: int, unshown: int, search: str | None
) -> Node:
    """`search` is None where there are too few to need one."""
    left_out = h.ul(".doubts")[(h.li[problem] for problem in problems[:MOST_PROBLEMS])]
    finder = h.input(type="search", name="search", value=search)
    return panel(
        "Import: check and correct",
        form(
            intent("import_these"),
            hint(heading),
            problems and folded(f"Could not be read: {len(problems):,}", left_out, unfolded=True),
            search is not None and labelled("Only those named", finder),
            h.ul(".items.batch")[rows],
            h.div(".sticky-row")[
                reply(),
                row(
                    submit(f"Add {chosen:,} chosen"),
                    unshown > 0 and submit(f"Show more of the other {unshown:,}", "", name="more", value="yes"),
                ),
            ],
            look="broad",
            preview=True,
        ),
    )


def draft_row(system: AnySystem, index: int, drafted: Draft, *, chosen: bool) -> Node:
    return _row(system, index, tuple(drafted.fields.items()), drafted.doubts, _summary(system, drafted), chosen)


def _summary(system: AnySystem, drafted: Draft) -> str:
    try:
        return described(Table(system, system.new_encounter()), drafted)
    except Refusal as refusal:
        return str(refusal)


@lru_cache(512)
def _row(
    system: AnySystem,
    index: int,
    values: tuple[tuple[str, Words], ...],
    doubts: tuple[str, ...],
    summary: str,
    chosen: bool,
) -> Markup:
    table, params = Table(system, system.new_encounter()), params_of(system, "add")
    blanks = [
        params[key].label for key, value in values if not any(value) and key not in ("feats", "hidden", "advantage")
    ]
    boxes = (
        field(evolve(params[key], name=f"{index} {key}", hint="", default=None), value, table) for key, value in values
    )
    title = "".join(dict(values)["name"])
    box = h.input(type="checkbox", name=f"{index} chosen", value="yes", checked=chosen)
    return Markup(
        h.li(id=f"draft-{index}", aria_label=title)[
            h.label(".check")[box, h.span[h.b[name(title)], " ", h.small[summary]]],
            h.div(".fields")[boxes],
            h.ul(".doubts")[
                (h.li[doubt] for doubt in (*doubts, *([f"Left blank: {', '.join(blanks)}."] if blanks else [])))
            ],
        ]
    )
