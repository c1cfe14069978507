"""This module keeps the GM's own creatures, and parties whose hit points and counters carry over between fights."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from attrs import evolve, frozen

from pyapp.engine.commands import Command, Refusal, Text, require, unknown
from pyapp.engine.core import Table
from pyapp.engine.rules.saved_creatures import SavedCreature, carried_over, party_of, saved
from pyapp.engine.state import History
from pyapp.engine.state.encounter import LONGEST_NAME, Creature, Side, Stage
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import Unreadable, reading
from pyapp.formats.saves import snapshot
from pyapp.library import Library
from pyapp.library.storage import Folder
from pyapp.session import Session

CATCHING_UP = "carry over the party's hit points"
"""The step that `bring_up_to_date` makes has this label."""


@frozen
class Group:
    """A group is a saved party, or one creature of the GM's own."""

    name: str
    members: tuple[SavedCreature, ...] = ()
    problem: str = ""
    """This says why the group cannot be read, if it cannot."""


@frozen
class Stored:
    version: int
    members: tuple[SavedCreature, ...]


def parties(library: Library) -> list[Group]:
    return _listed(library.folder("party"))


def creatures(library: Library) -> list[Group]:
    return _listed(library.folder("creature"))


def save_party(library: Library, session: Session, name: str) -> None:
    """Keep the party's side under a name, in place of any party of that name. They are its members from now on."""
    name = Text(LONGEST_NAME).read((name,), "The party's name", session.table())
    if not name:
        raise Refusal("Give the party a name.")
    session.do(Command("form_party", data=name), "save the party")
    table, folder = session.table(), library.folder("party")
    earlier = {member.name: member for member in _read(folder, name)}
    side = (each for each in table.everyone if each.side is Side.PARTY and not each.event)
    _write(folder, name, (saved(table, creature, earlier.get(creature.name)) for creature in side))


def save_creature(library: Library, table: Table, creature: Creature) -> None:
    """Save a creature unhurt, under its name without its number, in place of any creature of that name."""
    if creature.event:
        raise Refusal(f"{creature} is an event, not a creature.", "P3")
    folder = library.folder("creature")
    origin = creature.origin and evolve(creature.origin, party="", token="")
    kept = saved(table, evolve(creature, name=creature.kind, origin=origin), *_read(folder, creature.kind)[:1])
    _write(folder, kept.name, [kept.rested()])


def adding_party(library: Library, name: str) -> Command:
    return Command("add_party", {"name": (name,)}, _existing(library.folder("party"), name, "party called"))


def adding_creature(library: Library, name: str) -> Command:
    return Command("add_saved", data=_existing(library.folder("creature"), name, "saved creature called")[0])


def full_rest(library: Library, name: str) -> None:
    """Give a party back every hit point and counter. An open encounter follows by `bring_up_to_date`."""
    folder = library.folder("party")
    _write(folder, name, (member.rested() for member in _existing(folder, name, "party called")))


def write_back(library: Library, before: History, after: History) -> None:
    """Write what a change did to party members into their saved parties. Call it after each change, undo included."""
    old, new = before.present.encounter.creatures, after.present.encounter.creatures
    moved_over = before.present if after.undone[-1:] == (before.present,) else after.present
    # Undoing a catch-up brings back numbers that the party has long left behind.
    if old is new or moved_over.label == CATCHING_UP:
        return
    was = {creature.id: creature for creature in old if party_of(creature)}
    changed: dict[str, dict[str, Creature]] = {}
    for creature in new:
        if (earlier := was.get(creature.id)) and carried_over(earlier) != carried_over(creature):
            changed.setdefault(party_of(creature), {})[earlier.name] = creature
    folder = library.folder("party")
    for name, by_name in changed.items():
        with suppress(Unreadable):
            if members := _read(folder, name):
                _write(folder, name, (_updated(member, by_name) for member in members))


def bring_up_to_date(library: Library, session: Session) -> None:
    """Give the members in an encounter that has not started their parties' hit points. Call it on opening one."""
    if session.encounter.stage is Stage.PREPARED:
        members = {(party.name, member.name): member for party in parties(library) for member in party.members}
        session.do(Command("catch_up", data=members), CATCHING_UP)


def _updated(member: SavedCreature, changed: Mapping[str, Creature]) -> SavedCreature:
    now = changed.get(member.name, member)
    return evolve(member, name=now.name, current_hp=now.current_hp, max_hp=now.max_hp, counters=now.counters)


def _listed(folder: Folder) -> list[Group]:
    def group(name: str) -> Group:
        try:
            return Group(name, _read(folder, name))
        except Unreadable as unreadable:
            return Group(name, problem=str(unreadable))

    return list(map(group, sorted(folder.keys(), key=str.casefold)))


def _existing(folder: Folder, name: str, what: str) -> tuple[SavedCreature, ...]:
    if members := _read(folder, name):
        return members
    raise unknown(what, name, folder.keys())


def _read(folder: Folder, name: str) -> tuple[SavedCreature, ...]:
    """Read the members of a group. There are none if no group has that name."""
    text = folder.get(name)
    return () if text is None else _members(text)


@lru_cache(64)
def _members(text: str) -> tuple[SavedCreature, ...]:
    """Parse a saved group. The result is cached, because the page lists the parties again at every keystroke."""
    with reading("save"):
        data = bounded.loads(text, "save")
        require(isinstance(data, dict), "it holds no creatures")
        snapshot.known_version(data.get("version"), "save")
        return structure(data, Stored).members


def _write(folder: Folder, name: str, members: Iterable[SavedCreature]) -> None:
    folder.set(name, bounded.dumps(unstructure(Stored(snapshot.VERSION, tuple(members)))))
