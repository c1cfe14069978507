"""This module keeps the GM's own creatures, and parties whose hit points and counters carry over between fights.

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
"""The step that `bring_up_to_date` makes has this label."""


@frozen
class Group:
    """A group is a saved party, or one creature of the GM's own."""

    name: str
    members: tuple[Kept, ...] = ()
    problem: str = ""
    """This says why the group cannot be read, if it cannot."""


@frozen
class Stored:
    version: int
    members: tuple[Kept, ...]


def parties(library: Library) -> list[Group]:
    return _listed(library.folder("party"))


def creatures(library: Library) -> list[Group]:
    return _listed(library.folder("creature"))


def save_party(library: Library, table: AnyTable, name: str) -> None:
    """Keep the party's side under a name, in place of any party of that name. They are its members from now on."""
    name = Text(LONGEST_NAME).read((name,), "The party's name", table)
    side = [creature for creature in table.everyone if creature.side is Side.PARTY and not creature.event]
    if not name or not side:
        raise Refusal("Nobody here is on the party's side." if name else "Give the party a name.")
    folder = library.folder("party")
    earlier = {member.name: member for member in _read(folder, name)}
    joined = [table.change_creature(each, origin=evolve(each.origin or Origin(), party=name)) for each in side]
    _write(folder, name, (keep(table, creature, earlier.get(creature.name)) for creature in joined))
    table.say(f"{listed(side, most=6)}: saved as the party “{name}”.")


def save_creature(library: Library, table: AnyTable, creature: AnyCreature) -> None:
    """Save a creature unhurt, under its name without its number, in place of any creature of that name."""
    if creature.event:
        raise Refusal(f"{creature} is an event, not a creature.", "P3")
    folder = library.folder("creature")
    origin = creature.origin and evolve(creature.origin, party="", token="")
    kept = keep(table, evolve(creature, name=creature.kind, origin=origin), *_read(folder, creature.kind)[:1])
    _write(folder, kept.name, [kept.rested()])


def add_party(library: Library, table: AnyTable, name: str) -> None:
    """Add those members of a saved party who are not in the encounter yet."""
    members = _existing(library.folder("party"), name, "party called")
    absent = [member for member in members if table.named(member.name) is None]
    if not absent:
        raise Refusal(f"Everyone in “{name}” is here already.")
    if here := [member.name for member in members if member not in absent]:
        table.say(f"Here already, and not added again: {listed(here, most=6)}.")
    for member in absent:
        enlist(table, member)
    gate.settle(table)


def add_creature(library: Library, table: AnyTable, name: str, copies: int | None = None) -> None:
    """Add a saved creature. If its name is taken, both get numbers."""
    kept = _existing(library.folder("creature"), name, "saved creature called")[0]
    enlist(table, evolve(kept, name=names.share(table, kept.name)), copies)
    gate.settle(table)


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
    changed: dict[str, dict[str, AnyCreature]] = {}
    for creature in new:
        if (earlier := was.get(creature.id)) and _carried(earlier) != _carried(creature):
            changed.setdefault(party_of(creature), {})[earlier.name] = creature
    folder = library.folder("party")
    for name, by_name in changed.items():
        with suppress(Unreadable):
            if members := _read(folder, name):
                _write(folder, name, (_updated(member, by_name) for member in members))


def bring_up_to_date(library: Library, session: Session) -> None:
    """Give the members in an encounter that has not started their parties' hit points. Call it on opening one."""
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


def _listed(folder: Folder) -> list[Group]:
    def group(name: str) -> Group:
        try:
            return Group(name, _read(folder, name))
        except Unreadable as unreadable:
            return Group(name, problem=str(unreadable))

    return list(map(group, sorted(folder.keys(), key=str.casefold)))


def _existing(folder: Folder, name: str, what: str) -> tuple[Kept, ...]:
    if members := _read(folder, name):
        return members
    raise unknown(what, name, folder.keys())


def _read(folder: Folder, name: str) -> tuple[Kept, ...]:
    """Read the members of a group. There are none if no group has that name."""
    text = folder.get(name)
    return () if text is None else _members(text)


@lru_cache(64)
def _members(text: str) -> tuple[Kept, ...]:
    """Parse a saved group. The result is cached, because the page lists the parties again at every keystroke."""
    with reading("save"):
        data = bounded.loads(text, "save")
        require(isinstance(data, dict), "it holds no creatures")
        snapshot.known_version(data.get("version"), "save")
        return structure(data, Stored).members


def _write(folder: Folder, name: str, members: Iterable[Kept]) -> None:
    folder.set(name, bounded.dumps(unstructure(Stored(snapshot.VERSION, tuple(members)))))
