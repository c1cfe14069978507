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


def filling(offer: str, *, of: str = "", **boxes: object) -> tuple[Control, ...]:
    """Open an offer's form, fill it in and confirm it. With `of`, the offer is in that creature's sheet."""
    place = f"#sheet:has([data-with*='\"{of}\"'])" if of else "#now"
    form = f'{place} form[aria-label="{offer}"]'
    opening_sheet = [Control("{row} .name", of=of)] if of else []
    typed = (Control(f'{form} input[name="{key}"]', value=str(value)) for key, value in boxes.items())
    return (*opening_sheet, press(f"{offer}…", place), *typed, press("Confirm", form))


def choosing(offer: str, chip: str) -> tuple[Control, ...]:
    """Open an offer's form, fill it in with one of its chips and confirm it."""
    opening_form, confirming = filling(offer)
    return opening_form, Control(f'#now form[aria-label="{offer}"] [data-fill]', chip, chip), confirming


def aiming(action: str, target: str) -> tuple[Control, ...]:
    """Pick an action and its target. One that can have several targets also has to be rolled."""
    aimed = f"main:has(.aim[data-with*='\"{action}\"'])"
    return (
        press(action, "#now"),
        Control(f"{aimed} {{row}} .name", of=target),
        Control(f"{aimed} [data-do=use]:enabled"),
    )


def mark_of(who: str) -> Control:
    return Control("{row} button.mark", of=who)


GO = press("", within="#go")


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
