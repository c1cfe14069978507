"""A script lists the steps of a guided fight: what the guide says, what it points at, and what the GM is to do."""

from functools import cache
from pkgutil import resolve_name

from attrs import frozen

from pyapp.catalogue import ruleset
from pyapp.engine.state import Encounter, History, history
from pyapp.engine.state.dice import never
from pyapp.session import Session, new_history


@frozen
class Control:
    """The guide points at this button or box. See static/manual/pointer.js."""

    selector: str
    """In this, `{row}` stands for the rows of the creature that `of` names."""
    words: str = ""
    """A button's label begins with these."""
    value: str = ""
    """A box is to hold this. For a chip, that is the box which the chip fills."""
    of: str = ""


def press(words: str, within: str = "main") -> Control:
    return Control(f"{within} button", words)


def box(name: str, value: object) -> Control:
    return Control(f'.unfolds input[name="{name}"]', value=str(value))


def chip(value: str) -> Control:
    return Control(".unfolds button[data-fill]", value, value)


def name_of(who: str) -> Control:
    return Control("{row} .name", of=who)


def mark_of(who: str) -> Control:
    return Control("{row} button.mark", of=who)


def target(who: str) -> Control:
    return Control("[data-picking] {row} .name", of=who)


GO = press("", within="#go")
CONFIRM = press("Confirm")


@frozen
class Step:
    tells: str
    """This says what is happening."""
    asks: str = ""
    lines: tuple[str, ...] = ()
    """The GM's taps give these commands. A step with none is done once a mark has been asked why it is there."""
    controls: tuple[Control, ...] = ()
    """These are used in this order."""
    about: tuple[str, ...] = ()
    """The guide points at these creatures on the track."""
    dice: tuple[int, ...] = ()


def start(tells: str, dice: tuple[int, ...] = ()) -> Step:
    return Step(tells, "Press Start.", ("start",), (GO,), dice=dice)


def next_(tells: str, *about: str, dice: tuple[int, ...] = ()) -> Step:
    return Step(tells, "Press Next.", ("next",), (GO,), about, dice)


@frozen(eq=False)
class Script:
    system: str
    title: str
    cast: tuple[str, ...]
    """These commands make the roster."""
    steps: tuple[Step, ...]
    """The last step asks for nothing."""


@cache
def script_of(system: str) -> Script:
    script: Script = resolve_name(f"pyapp.ui.guides.{system}:SCRIPT")
    return script


def opening(script: Script) -> History:
    """Set the fight up, so that Undo cannot take its roster apart."""
    session = Session(new_history(ruleset(script.system)), never)
    for line in (f'title "{script.title}"', *script.cast):
        session.do(session.parse(line))
    return History((history.Step(session.encounter),))


@cache
def encounters(script: Script) -> list[list[Encounter]]:
    """Play a script, and give for each step what the encounter is at its start and between its commands."""
    session, found = Session(opening(script), never), []
    for step in script.steps:
        during = [session.encounter]
        for line in step.lines:
            session.queue = list(step.dice)
            session.do(session.parse(line))
            during.append(session.encounter)
        found.append(during[:-1] or during)
    return found
