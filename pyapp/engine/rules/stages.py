"""The encounter as a whole: its title, its options, its start and its end."""

from collections.abc import Mapping
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands import Refusal, Text, When, Words, fields_of, read_fields, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.roster import read_into
from pyapp.engine.state.encounter import Reveal, Stage
from pyapp.engine.text import Phrase, Tone, duration, listed

TITLED = Phrase("titled", "The encounter is called “{title}”.")
UNTITLED = Phrase("untitled", "The encounter has no title.")
IN_CAMPAIGN = Phrase("in-campaign", "The encounter belongs to the campaign “{campaign}”.")
NO_CAMPAIGN = Phrase("no-campaign", "The encounter belongs to no campaign.")
OPTION = Phrase("option", "{key}={value}")
OPTIONS = Phrase("options", "Options: {options}.")
REVEALED = Phrase("revealed", "The players see {fields}.")
NOTHING_REVEALED = Phrase("nothing-revealed", "Nothing extra is revealed to the players.")
FIGHT_ENDS = Phrase("fight-ends", "The fight ends in round {round}, after {duration}.", tone=Tone.TURN)
FIGHT_GOES_ON = Phrase("fight-goes-on", "The fight goes on.", tone=Tone.TURN)


@verb(when=When.ALWAYS)
def title(table: Table, text: Annotated[str, Text(), "Title"] = "") -> None:
    """Name the encounter."""
    table.change(title=text)
    table.say(TITLED(text) if text else UNTITLED())


@verb(when=When.ALWAYS)
def campaign(
    table: Table, text: Annotated[str, Text(), "Campaign", "The first screen gathers encounters by it"] = ""
) -> None:
    """Say which campaign the encounter belongs to."""
    table.change(campaign=text)
    table.say(IN_CAMPAIGN(text) if text else NO_CAMPAIGN())


def set_options(table: Table, fields: Mapping[str, Words]) -> None:
    table.change(options=read_into(table, table.options, table.rules.option_records, fields))
    table.tell(Feature.on_options_set)
    table.say(OPTIONS(OPTION(key, ",".join(value)) for key, value in fields.items()))


@verb(when=When.ALWAYS, fields=lambda _: fields_of(Reveal))
def reveal(table: Table, *, fields: Mapping[str, Words]) -> None:
    """Let the players see more, or less again. What is not named stays as it is."""
    params = fields_of(Reveal)
    if not fields:
        raise Refusal(f"Say what to reveal: {listed((param.key for param in params), 'or')}. hp=no takes it back.")
    shown = evolve(table.encounter.reveal, **read_fields(params, fields, table))
    table.change(reveal=shown)
    seen = [param.label[0].lower() + param.label[1:] for param in params if getattr(shown, param.name)]
    table.say(REVEALED(seen) if seen else NOTHING_REVEALED())


@verb(when=When.PREPARING)
def start(table: Table) -> None:
    """Roll for whoever needs it, and begin."""
    if all(creature.event for creature in table.everyone):
        raise Refusal("Add a creature first.")
    table.change(stage=Stage.RUNNING)
    table.scheduler.start(table)


@verb()
def end(table: Table) -> None:
    """End the fight."""
    table.change(stage=Stage.FINISHED)
    table.say(FIGHT_ENDS(table.scheduler.round(table), duration(table.scheduler.elapsed(table))))


@verb(when=When.ALWAYS)
def reopen(table: Table) -> None:
    """Go on with a fight that was ended."""
    if table.encounter.stage is not Stage.FINISHED:
        raise Refusal("The fight has not ended.")
    table.change(stage=Stage.RUNNING)
    table.say(FIGHT_GOES_ON())


VERBS = (title, campaign, reveal, start, end, reopen)
