"""The one way in: every change to an encounter is a command that passes through `play`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

from pyapp.engine.combat import rewriting
from pyapp.engine.commands import Command, Offer, Param, Refusal, Verb, When, unknown
from pyapp.engine.core import Feature, Ruleset, Table
from pyapp.engine.rules import building, counters, effect_commands, intake, questions, roster, saved_creatures, stages
from pyapp.engine.rules.names import number_for_players
from pyapp.engine.state import Encounter, Stage, Unforeseeable
from pyapp.engine.state.results import Played
from pyapp.engine.track import Now

_SHARED = (*stages.VERBS, *roster.VERBS, *effect_commands.VERBS, *counters.VERBS, *questions.VERBS)
_WITH_DATA = {verb.name: verb for verb in (*intake.VERBS, *saved_creatures.VERBS, *building.VERBS, *rewriting.VERBS)}
"""These bring what cannot be typed, such as a stat block, so the notation does not have them."""


@cache
def verbs_of(rules: Ruleset) -> Mapping[str, Verb]:
    """Give the commands that can be typed, by name."""
    return {verb.name: verb for verb in (*(verb for feature in rules.features for verb in feature.verbs), *_SHARED)}


@cache
def params_of(rules: Ruleset, verb: str) -> Mapping[str, Param]:
    """Give a command's parameters, by key."""
    return {param.key: param for param in verbs_of(rules)[verb].params_in(rules)}


def asked_by(offer: Offer, rules: Ruleset) -> list[Param]:
    declared = params_of(rules, offer.command.verb)
    return [declared[ask] if isinstance(ask, str) else ask for ask in offer.asks]


def play(table: Table, command: Command) -> str | None:
    """Carry a command out on the table, or raise a `Refusal`. A question gives its answer."""
    verbs = verbs_of(table.rules) if command.data is None else _WITH_DATA
    if command.verb not in verbs:
        raise unknown("command", command.verb, verbs)
    verb = verbs[command.verb]
    _require_stage(verb.when, table.encounter.stage)
    table.command = table.command or command
    answer = verb.rule(table, **verb.read(table, command))
    if answer is None:
        _follow_up(table)
    return answer


def _follow_up(table: Table) -> None:
    table.tell(Feature.tidy)
    if table.started:
        tidied = table.encounter
        table.scheduler.move_on(table)
        if table.encounter is not tidied:
            known = len(table.everyone)
            table.tell(Feature.tidy)
            if len(table.everyone) < known:
                # A summon has left, and the turn may have been its own.
                _follow_up(table)
        number_for_players(table)


def played_on(table: Table) -> Played | None:
    """Give what it takes to play a table's command again, if the GM may come to need that (A6)."""
    command = table.command
    if command is None or command.verb not in verbs_of(table.rules):
        return None
    settles = verbs_of(table.rules)[command.verb].settles
    played = Played(command.verb, command.args, table.rulings, tuple(table.results), settles)
    return played if table.results or settles else None


def _require_stage(when: When, stage: Stage) -> None:
    if when is When.PREPARING and stage is not Stage.PREPARED:
        raise Refusal("The fight has already started.")
    if when is When.RUNNING and stage is Stage.PREPARED:
        raise Refusal("The fight has not started.")
    if when is When.RUNNING and stage is Stage.FINISHED:
        raise Refusal("The fight has ended.", instead=("Go on with it", Command("reopen")))


def play_ahead(table: Table) -> Iterator[tuple[Encounter, Now]]:
    """Give what pressing Next again and again would bring, up to the first roll."""
    ahead = Table(table.rules, table.encounter)
    ahead.looking_ahead = True
    with suppress(Refusal, Unforeseeable):
        while True:
            play(ahead, Command("next"))
            yield ahead.encounter, ahead.scheduler.now(ahead)
