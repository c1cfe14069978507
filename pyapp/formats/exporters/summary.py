"""How the fight went, as Markdown. It is for the GM: it names hidden creatures, and holds the log."""

from collections.abc import Sequence

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import Table
from pyapp.engine.state.encounter import AnyCreature, Stage
from pyapp.engine.state.history import History
from pyapp.engine.text.messages import Event, Tone
from pyapp.engine.text.prose import duration, round_named
from pyapp.formats.exporters.markdown import escaped


def write(system: AnySystem, history: History) -> str:
    table = Table(system, history.present.encounter)
    if not table.started:
        raise Refusal("The fight has not started.")
    round_ = round_named(system.now(table).round)
    state = "Ended" if table.encounter.stage is Stage.FINISHED else "Under way"
    fighters = [creature for creature in table.present if not creature.event]
    sections = [
        f"# {escaped(table.encounter.title) or 'Encounter'}",
        f"{system.title}. {state} in {round_}, after {duration(system.elapsed(table))} of game time.",
        _section("Standing", [_creature(each) for each in fighters if not each.down]),
        _section("Down", [_creature(each) for each in fighters if each.down]),
        _section("Still to come", [_creature(each) for each in table.everyone if not table.is_present(each)]),
        _section("Log", [_event(event) for event in _log_of_this_encounter(history)]),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _log_of_this_encounter(history: History) -> Sequence[Event]:
    """`system` begins a new encounter in the same history. Only a new one has given out no id."""
    steps = history.steps
    begins = [index for index, step in enumerate(steps) if index and step.encounter.last_id == 0]
    fresh = [index for index in begins if steps[index - 1].encounter.last_id]
    return History(steps[fresh[-1] :]).log if fresh else history.log


def _section(title: str, items: Sequence[str]) -> str:
    return f"## {title}\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


def _creature(creature: AnyCreature) -> str:
    named = f"{escaped(creature.name)} ({creature.side})"
    if creature.current_hp is None:
        return named
    most = "" if creature.max_hp is None else f" of {creature.max_hp}"
    return f"{named}: {creature.current_hp}{most} hit points"


def _event(event: Event) -> str:
    return f"**{escaped(str(event))}**" if event.tone is Tone.TURN else escaped(str(event))
