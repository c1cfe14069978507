"""The encounter as a whole: its title, its options, its start and its end."""

from collections.abc import Mapping
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.command import Words
from pyapp.engine.commands.kinds import Text
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import When, fields_of, read_fields, verb
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import Reveal, Stage
from pyapp.engine.text.messages import Tone
from pyapp.engine.text.prose import duration, listed


@verb(when=When.ALWAYS)
def title(table: AnyTable, text: Annotated[str, Text(), "Title"] = "") -> None:
    """Name the encounter."""
    table.change(title=text)
    table.say(f"The encounter is called “{text}”." if text else "The encounter has no title.")


@verb(when=When.ALWAYS, fields=lambda system: fields_of(system.options))
def option(table: AnyTable, *, fields: Mapping[str, Words]) -> None:
    """Set the system's options."""
    params = fields_of(table.system.options)
    if not fields:
        known = listed(param.key for param in params)
        raise Refusal(f"Write KEY=VALUE. The options are {known}." if known else f"{table.system.name} has no options.")
    table.change(options=evolve(table.options, **read_fields(params, fields, table)))
    table.say(f"Options: {listed(key + '=' + ','.join(value) for key, value in fields.items())}.")


@verb(when=When.ALWAYS, fields=lambda _: fields_of(Reveal))
def reveal(table: AnyTable, *, fields: Mapping[str, Words]) -> None:
    """Let the players see more, or less again. What is not named stays as it is."""
    params = fields_of(Reveal)
    if not fields:
        raise Refusal(f"Say what to reveal: {listed((param.key for param in params), 'or')}. hp=no takes it back.")
    shown = evolve(table.encounter.reveal, **read_fields(params, fields, table))
    table.change(reveal=shown)
    seen = listed(param.label[0].lower() + param.label[1:] for param in params if getattr(shown, param.name))
    table.say(f"The players see {seen}." if seen else "Nothing extra is revealed to the players.")


@verb(when=When.PREPARING)
def start(table: AnyTable) -> None:
    """Roll for whoever needs it, and begin."""
    if all(creature.event for creature in table.everyone):
        raise Refusal("Add a creature first.")
    table.change(stage=Stage.RUNNING)
    table.system.start(table)


@verb()
def end(table: AnyTable) -> None:
    """End the fight."""
    table.change(stage=Stage.FINISHED)
    round_, seconds = table.system.round(table), table.system.elapsed(table)
    table.say(f"The fight ends in round {round_}, after {duration(seconds)}.", tone=Tone.TURN)


@verb(when=When.ALWAYS)
def reopen(table: AnyTable) -> None:
    """Go on with a fight that was ended."""
    if table.encounter.stage is not Stage.FINISHED:
        raise Refusal("The fight has not ended.")
    table.change(stage=Stage.RUNNING)
    table.say("The fight goes on.", tone=Tone.TURN)


VERBS = (title, option, reveal, start, end, reopen)
