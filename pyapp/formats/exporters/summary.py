"""Write how the fight went, as Markdown. It is for the GM: it names hidden creatures, and holds the log."""

from collections.abc import Sequence

from pyapp.catalogue import game_of
from pyapp.engine.commands import Refusal
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.rules.difficulty import award, worded
from pyapp.engine.state import Creature, History, Stage
from pyapp.engine.text import Sentence, Tone, duration, round_named
from pyapp.formats.exporters.markdown import escaped
from pyapp.formats.saves import LOG_SAVED


def write(rules: Ruleset, history: History) -> str:
    table = Table(rules, history.present.encounter)
    if not table.started:
        raise Refusal("The fight has not started.")
    round_ = round_named(table.scheduler.now(table).round)
    state = "Ended" if table.encounter.stage is Stage.FINISHED else "Under way"
    fighters = [creature for creature in table.present if not creature.event]
    own = _of_this_encounter(history)
    sections = [
        f"# {escaped(table.encounter.title) or 'Encounter'}",
        f"{rules.title}. {state} in {round_}, after {duration(table.scheduler.elapsed(table))} of game time.",
        worded(won) if (won := award(table, game_of(table.encounter))) else "",
        _section("Standing", [_creature(table, each) for each in fighters if not each.down]),
        _section("Down", [_creature(table, each) for each in fighters if each.down]),
        _section("Still to come", [_creature(table, each) for each in table.everyone if not table.is_present(each)]),
        _section("Log", [*_what_is_missing(own), *map(_line, own.log)]),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _of_this_encounter(history: History) -> History:
    """Give the steps since `system` last began a new encounter in this history. Only a new one has given out no id."""
    steps = history.steps
    begins = [index for index, step in enumerate(steps) if index and step.encounter.last_id == 0]
    fresh = [index for index in begins if steps[index - 1].encounter.last_id]
    return History(steps[fresh[-1] :]) if fresh else history


def _what_is_missing(history: History) -> list[str]:
    first = history.steps[0]
    if len(history.old_log) >= LOG_SAVED:
        return [f"*The log may not be whole: a save keeps {LOG_SAVED:,} lines from before its undo steps.*"]
    if first.encounter.creatures and not (history.old_log or first.log):
        return ["*The log is not whole: this fight came by a link, which holds none.*"]
    return []


def _section(title: str, items: Sequence[str]) -> str:
    return f"## {title}\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


def _creature(table: Table, creature: Creature) -> str:
    named = f"{escaped(creature.name)} ({creature.side})"
    if creature.current_hp is None:
        return named
    most = "" if creature.max_hp is None else f" of {creature.max_hp}"
    state = table.rules.facts["state"](table, creature) if "state" in table.rules.facts else "up"
    state = "" if state in ("up", "down") else f", {state}"
    return f"{named}: {creature.current_hp}{most} hit points{state}"


def _line(sentence: Sentence) -> str:
    return f"**{escaped(str(sentence))}**" if sentence.tone is Tone.TURN else escaped(str(sentence))
