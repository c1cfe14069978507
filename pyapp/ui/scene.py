"""The whole of the GM's screen, from the state of the desk."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import htpy as h
from attrs import asdict
from htpy import Node
from markupsafe import Markup, escape

from pyapp.catalogue import CATALOGUE
from pyapp.engine.commands.command import Command
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core import gate
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.dice import Unforeseeable
from pyapp.engine.state.encounter import AnyCreature, AnyEncounter, Origin, Stage
from pyapp.engine.text.messages import Event
from pyapp.engine.text.prose import listed
from pyapp.engine.track.marks import Lane, Now
from pyapp.library import parties
from pyapp.library.encounters import Entry
from pyapp.library.journal import Summary
from pyapp.ui.desk import Desk, View
from pyapp.ui.site_files import Loading
from pyapp.ui.views import banners, frame, log, setup
from pyapp.ui.views.adding import adding
from pyapp.ui.views.fight import Sight, fight
from pyapp.ui.views.figures import figures
from pyapp.ui.views.home import Item, home
from pyapp.ui.views.now import clock
from pyapp.ui.views.screen import Attributes, Screen, html
from pyapp.ui.views.statblock import stat_block
from pyapp.ui.views.summary import summary
from pyapp.ui.views.track import board

MOST_STAT_BLOCKS = 3

_BLANK: Screen = {
    "home": "",
    "axis": "",
    "lanes": {},
    "now": "",
    "upcoming": "",
    "block": "",
    "latest": {},
    "announcer": "",
}


def scene(desk: Desk) -> Screen:
    table = desk.session.table()
    stage = None if desk.at_home else table.encounter.stage
    now = table.system.now(table) if stage in (Stage.RUNNING, Stage.FINISHED) else None
    sheet, dialog = _drawn(desk.sheet, table), _drawn(desk.dialog, table)
    mode = {
        "data-mode": stage or "home",
        "data-sheet": str(bool(sheet)).lower(),
        "data-declaring": str(bool(stage is Stage.RUNNING and now and now.between_rounds)).lower(),
        "data-shortcuts": desk.settings["shortcuts"],
    }
    trouble = desk.autosave.blocked or desk.autosave.trouble
    title = table.encounter.title or table.system.title
    time = "Ended" if stage is Stage.FINISHED else clock(now) if now else "Getting ready"
    beacon, claims = desk.live.signs() if desk.live else ("", "")
    return {
        "desk": Attributes(mode),
        "header": frame.header(title, Markup(beacon), at_home=desk.at_home),
        "clock": escape(time if stage else ""),
        "claims": claims,
        "banner": html(trouble and banners.unsaved(trouble), desk.banner),
        **_BLANK,
        **(_home(desk) if stage is None else _encounter(desk, table, now)),
        "sheet": sheet,
        "dialog": dialog,
        **_footer(desk, stage),
    }


def _drawn(view: View | None, table: AnyTable) -> str:
    return html(view(table)) if view else ""


def _footer(desk: Desk, stage: Stage | None) -> Screen:
    answer = desk.answer
    return {
        "answer": html(answer.text and h.span(class_="refusal" * answer.refused or None)[answer.text]),
        "instead": html(frame.instead(answer.instead)),
        "suggestions": html(frame.suggestions(desk.completion.lines, desk.completion.usage)),
        "history": frame.history_buttons(*desk.trail.labels(desk.session) if stage else ("", "")),
        "go": frame.go_button(stage),
    }


def _home(desk: Desk) -> Screen:
    library = desk.library
    unsaved = [Entry(id=key, **asdict(Summary.of(each.encounter))) for key, each in desk.autosave.unsaved.items()]
    entries = [*unsaved, *(entry for entry in library.entries() if entry.id not in desk.autosave.unsaved)]
    saved = [_entry(entry) for entry in entries if entry.names or entry.title or entry.problem]
    kept = [[_group(group) for group in groups] for groups in (parties.parties(library), parties.creatures(library))]
    return {"home": html(home(CATALOGUE, saved, *kept))}


def _entry(entry: Entry) -> Item:
    system = next((listing.title for listing in CATALOGUE if listing.name == entry.system), "")
    progress = f"running, round {entry.round}" if entry.stage is Stage.RUNNING else entry.stage
    saved = f"{datetime.fromtimestamp(entry.saved):%d %b %H:%M}" if entry.saved else "not saved"
    about = " · ".join(filter(None, [system, progress, ", ".join(entry.names), saved]))
    return Item(entry.id, entry.title or "Untitled", about, entry.problem)


def _group(group: parties.Group) -> Item:
    members = (f"{each.name} {each.current_hp}/{each.max_hp}" if each.max_hp else each.name for each in group.members)
    return Item(group.name, group.name, listed(members, most=8), group.problem)


def ways_to_add(desk: Desk, table: AnyTable, *, focus: bool) -> Node:
    here = set(map(parties.party_of, table.everyone))
    absent = [party.name for party in parties.parties(desk.library) if party.name not in here and not party.problem]
    return adding(table, absent, sorted(desk.library.shelf("creature").keys(), key=str.casefold), focus=focus)


def _encounter(desk: Desk, table: AnyTable, now: Now | None) -> Screen:
    draw = _fight if table.encounter.stage is Stage.RUNNING else _aftermath
    return (draw(desk, table, now) if now else _setup(desk, table)) | {"latest": log.latest(desk.session.history)}


def _setup(desk: Desk, table: AnyTable) -> Screen:
    notices = log.notices(desk.session.history.present.events)
    return {
        "board": Attributes({"class": "roster"}),
        "axis": html(setup.preamble(table, CATALOGUE)),
        "lanes": setup.roster_rows(table),
        "now": html(h.h2["Add creatures"], notices, ways_to_add(desk, table, focus=False)),
    }


def _fight(desk: Desk, table: AnyTable, now: Now) -> Screen:
    blocks = (stat_block_of(desk, table.creature(each), acting=True) for each in now.acting[:MOST_STAT_BLOCKS])
    preview = desk.preview.encounter if desk.preview and desk.preview.started else None
    sight = _sight(desk, table, desk.session.history.present.events, preview)
    return {**fight(sight), "block": Markup().join(dict.fromkeys(blocks))}


def _sight(desk: Desk, table: AnyTable, events: Sequence[Event], preview: AnyEncounter | None = None) -> Sight:
    return Sight(table.system, tuple(events), table.encounter, preview, desk.host.narrow, desk.every_card)


def rehearsal(desk: Desk) -> Screen:
    """The fight as Next would leave it, unless that takes dice. It is remembered, and so the click need not draw it."""
    table = desk.session.table()
    try:
        gate.play(table, Command("next"))
    except (Refusal, Unforeseeable):
        return {}
    return fight(_sight(desk, table, table.events))


def _aftermath(desk: Desk, table: AnyTable, now: Now) -> Screen:
    """Nobody has a turn any more, so the track is only a list."""
    lanes = [Lane(creature, ac=creature.ac) for creature in table.present if not creature.event]
    return {
        **board(figures(table, lanes), None, narrow=True),
        "now": html(summary(table, now)),
        "announcer": "The fight is over.",
    }


def stat_block_of(desk: Desk, creature: AnyCreature, *, acting: bool = False) -> Markup:
    origin = creature.origin or Origin()
    text, credit = origin.text, ""
    if origin.bestiary and not text:
        # The page is drawn again when the bestiary has come.
        with suppress(Loading, Refusal):
            if monster := desk.files.bestiary.lookup(origin.bestiary):
                text, credit = monster.text, desk.files.bestiary.attribution
    return stat_block(creature.kind, text, credit, actions_first=acting) if text else Markup()
