"""Saved parties, whose hit points and counters carry over from fight to fight, and the GM's own creatures.

A function that takes a table plays on it. Hand that table to `Session.keep`, and all that it did is one undo step.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from attrs import evolve, frozen

from pyapp.engine.commands.kinds import Text
from pyapp.engine.commands.refusals import Refusal, require, unknown
from pyapp.engine.core import gate
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules import names
from pyapp.engine.state.encounter import LONGEST_NAME, AnyCreature, Origin, Side, Stage
from pyapp.engine.state.history import History
from pyapp.engine.text.prose import listed
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import Unreadable, reading
from pyapp.formats.saves import snapshot
from pyapp.library import Library
from pyapp.library.kept import Kept, enlist, keep, with_health
from pyapp.library.storage import Folder
from pyapp.session import Session

CATCHING_UP = "carry over the party's hit points"
"""The label of the step that `bring_up_to_date` makes."""


@frozen
class Group:
    """A party, or one creature of the GM's own."""

    name: str
    members: tuple[Kept, ...] = ()
    problem: str = ""
    """Why it cannot be read."""


@frozen
class Stored:
    version: int
    members: tuple[Kept, ...]


def parties(library: Library) -> list[Group]:
    return _listed(library.shelf("party"))


def creatures(library: Library) -> list[Group]:
    return _listed(library.shelf("creature"))


def save_party(library: Library, table: AnyTable, name: str) -> None:
    """Keep the party's side under a name, in place of any party of that name. They are its members from now on."""
    name = Text(LONGEST_NAME).read((name,), "The party's name", table)
    side = [creature for creature in table.everyone if creature.side is Side.PARTY and not creature.event]
    if not name or not side:
        raise Refusal("Nobody here is on the party's side." if name else "Give the party a name.")
    shelf = library.shelf("party")
    earlier = {member.name: member for member in _read(shelf, name)}
    joined = [table.change_creature(each, origin=evolve(each.origin or Origin(), party=name)) for each in side]
    _write(shelf, name, (keep(table, creature, earlier.get(creature.name)) for creature in joined))
    table.say(f"{listed(side, most=6)}: saved as the party “{name}”.")


def save_creature(library: Library, table: AnyTable, creature: AnyCreature) -> None:
    """Keep it unhurt, under its name without its number, in place of any creature of that name."""
    if creature.event:
        raise Refusal(f"{creature} is an event, not a creature.", "P3")
    shelf = library.shelf("creature")
    origin = creature.origin and evolve(creature.origin, party="", token="")
    kept = keep(table, evolve(creature, name=creature.kind, origin=origin), *_read(shelf, creature.kind)[:1])
    _write(shelf, kept.name, [kept.rested()])


def add_party(library: Library, table: AnyTable, name: str) -> None:
    """Add those of its members who are not here yet."""
    members = _existing(library.shelf("party"), name, "party called")
    absent = [member for member in members if table.named(member.name) is None]
    if not absent:
        raise Refusal(f"Everyone in “{name}” is here already.")
    if here := [member.name for member in members if member not in absent]:
        table.say(f"Here already, and not added again: {listed(here, most=6)}.")
    for member in absent:
        enlist(table, member)
    gate.settle(table)


def add_creature(library: Library, table: AnyTable, name: str, copies: int | None = None) -> None:
    """If the name is taken, both get numbers."""
    kept = _existing(library.shelf("creature"), name, "saved creature called")[0]
    enlist(table, evolve(kept, name=names.share(table, kept.name)), copies)
    gate.settle(table)


def full_rest(library: Library, name: str) -> None:
    """Every hit point and every use of a counter comes back. An open encounter follows by `bring_up_to_date`."""
    shelf = library.shelf("party")
    _write(shelf, name, (member.rested() for member in _existing(shelf, name, "party called")))


def write_back(library: Library, before: History, after: History) -> None:
    """Call after each change, undo included. What it did to members goes to their parties."""
    old, new = before.present.encounter.creatures, after.present.encounter.creatures
    moved_over = before.present if after.undone[-1:] == (before.present,) else after.present
    # Undoing a catch-up brings back numbers that the party has long left behind.
    if old is new or moved_over.label == CATCHING_UP:
        return
    was = {creature.id: creature for creature in old if party_of(creature)}
    changed: dict[str, dict[str, AnyCreature]] = {}
    for creature in new:
        if (earlier := was.get(creature.id)) and _carried(earlier) != _carried(creature):
            changed.setdefault(party_of(creature), {})[earlier.name] = creature
    shelf = library.shelf("party")
    for name, by_name in changed.items():
        with suppress(Unreadable):
            if members := _read(shelf, name):
                _write(shelf, name, (_updated(member, by_name) for member in members))


def bring_up_to_date(library: Library, session: Session) -> None:
    """Call on opening an encounter. If it has not started, members take their parties' hit points, as one step."""
    if session.encounter.stage is not Stage.PREPARED:
        return
    table = session.table(session.dice())
    saved = {(party.name, member.name): member for party in parties(library) for member in party.members}
    for creature in table.everyone:
        member = saved.get((party_of(creature), creature.name))
        if member and _carried(member) != _carried(creature):
            with suppress(Refusal):
                now = with_health(table, creature, member)
                table.change_creature(creature, current_hp=now.current_hp, max_hp=now.max_hp, counters=now.counters)
                points = "" if now.current_hp is None else f", with {now.current_hp} hit points"
                table.say(f"{creature} comes as the party's last fight or rest left it{points}.")
    session.keep(table, CATCHING_UP)


def party_of(creature: AnyCreature) -> str:
    return creature.origin.party if creature.origin else ""


def _carried(one: AnyCreature | Kept) -> tuple[object, ...]:
    return one.name, one.current_hp, one.max_hp, one.counters


def _updated(member: Kept, changed: Mapping[str, AnyCreature]) -> Kept:
    now = changed.get(member.name, member)
    return evolve(member, name=now.name, current_hp=now.current_hp, max_hp=now.max_hp, counters=now.counters)


def _listed(shelf: Folder) -> list[Group]:
    def group(name: str) -> Group:
        try:
            return Group(name, _read(shelf, name))
        except Unreadable as unreadable:
            return Group(name, problem=str(unreadable))

    return list(map(group, sorted(shelf.keys(), key=str.casefold)))


def _existing(shelf: Folder, name: str, what: str) -> tuple[Kept, ...]:
    if members := _read(shelf, name):
        return members
    raise unknown(what, name, shelf.keys())


def _read(shelf: Folder, name: str) -> tuple[Kept, ...]:
    """Nobody, if there is none of that name."""
    text = shelf.get(name)
    return () if text is None else _members(text)


@lru_cache(64)
def _members(text: str) -> tuple[Kept, ...]:
    """Remembered, because the page lists the parties again at every keystroke."""
    with reading("save"):
        data = bounded.loads(text, "save")
        require(isinstance(data, dict), "it holds no creatures")
        snapshot.known_version(data.get("version"), "save")
        return structure(data, Stored).members


def _write(shelf: Folder, name: str, members: Iterable[Kept]) -> None:
    shelf.set(name, bounded.dumps(unstructure(Stored(snapshot.VERSION, tuple(members)))))
