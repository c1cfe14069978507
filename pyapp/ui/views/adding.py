"""This module draws every way to add creatures."""

from collections.abc import Mapping, Sequence

import htpy as h
from attrs import frozen
from htpy import Node

from pyapp.engine.commands import Offer, command
from pyapp.engine.core import Table, queries
from pyapp.engine.state import Creature, StatBlock
from pyapp.ui.views.controls import button, confirming, folded, form, hint, intent, name, reply, row, submit
from pyapp.ui.views.editing import add_form
from pyapp.ui.views.fields import checkbox, labelled
from pyapp.ui.views.log import would
from pyapp.ui.views.offers import offered


@frozen
class Absent:
    """These members of a party are not in the encounter. Each name is under the member's key."""

    party: str
    members: Mapping[str, str]
    partly_here: bool


def adding(table: Table, parties: Sequence[Absent], saved: Sequence[str], *, hidden: bool, focus: bool = False) -> Node:
    search = h.input(type="search", name="search", placeholder="6 goblins", enterkeyhint="go")
    lines = h.textarea(name="lines", rows=3, dir="auto", placeholder="Goblin x6 hp 7 ac 15 +2\nMira hp 24 +3 party")
    bestiary, roster = labelled("Search the bestiary", search), labelled("Several at once, one to a line", lines)
    event = Offer("Event…", command("event", hidden=hidden or None), ("name", "at", "hidden"))
    at_hand = [each for absent in parties for each in _party_buttons(absent)]
    singly = [each for absent in parties if not absent.partly_here for each in _member_buttons(absent)]
    return h.div(".adding")[
        hidden_switch(hidden),
        at_hand and row(at_hand),
        add_form(table, focus=focus),
        form(intent("bestiary", tells=True), bestiary, reply(), preview=True, data_again=True),
        form(intent("add_lines", tells=True), roster, confirming(submit("Add these", "")), preview=True),
        offered([event], table, button("Import…", intent("dialog", name="import"))),
        singly and folded("One member of a party", row(singly)),
        saved and folded("My creatures", row([button(name(each), intent("add_saved", name=each)) for each in saved])),
    ]


def _party_buttons(absent: Absent) -> list[Node]:
    """Offer a whole party or, if some of it is here, each member that is not."""
    if absent.partly_here:
        return _member_buttons(absent)
    return [button(["Add party ", name(absent.party)], intent("add_party", name=absent.party))]


def _member_buttons(absent: Absent) -> list[Node]:
    return [
        button(["Add ", name(member)], intent("add_party", name=absent.party, member=key), title=f"Of {absent.party}")
        for key, member in absent.members.items()
    ]


def hidden_switch(hidden: bool, scope: str = "") -> Node:
    """Draw the one tick that holds for every way of adding."""
    tick = checkbox("hidden", "yes", "Hidden", "from the players, however it is added", checked=hidden)
    return form(intent("add_hidden"), tick, id=f"{scope}add-hidden", data_live=True)


def monsters(found: Sequence[StatBlock], copies: str, credit: str) -> Node:
    if not found:
        return hint("No monster has that name.")
    results = h.div(".results")[(_monster(block, copies) for block in found)]
    return [results, folded("From the SRD 5.1, CC BY 4.0", hint(credit))]


def _monster(block: StatBlock, copies: str) -> Node:
    label = [h.span[name(block.name), copies and f" ×{copies}"], h.small[f" {block.max_hp} hp · AC {block.ac}"]]
    return submit(label, "found", name="key", value=block.bestiary_key)


def roster_preview(table: Table, added: Sequence[Creature]) -> Node:
    kinds: dict[str, list[Creature]] = {}
    for creature in added:
        kinds.setdefault(creature.kind, []).append(creature)
    return would("This would add:", h.ul[(_previewed(table, copies) for copies in kinds.values())])


def _previewed(table: Table, copies: Sequence[Creature]) -> Node:
    first = copies[0]
    facts = [first.side, first.max_hp is not None and f"{first.max_hp} hp", first.ac is not None and f"AC {first.ac}"]
    facts += [first.hidden and "hidden", queries.describe(table, first)]
    title = f"{first.kind} ×{len(copies)}" if len(copies) > 1 else first
    return h.li[h.b[name(title)], ": ", ", ".join(str(fact) for fact in facts if fact)]
