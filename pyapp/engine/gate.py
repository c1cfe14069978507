"""The one way in: every change to an encounter is a command that passes through `play`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

from pyapp.engine.commands import Command, Offer, Param, Refusal, Verb, When, unknown
from pyapp.engine.core import Feature, Ruleset, Table
from pyapp.engine.rules import counters, effects, intake, questions, roster, saved_creatures, stages
from pyapp.engine.rules.names import number_for_players
from pyapp.engine.state import Stage, Unforeseeable
from pyapp.engine.track import Now

_SHARED = (*stages.VERBS, *roster.VERBS, *effects.VERBS, *counters.VERBS, *questions.VERBS)
_WITH_DATA = {verb.name: verb for verb in (*intake.VERBS, *saved_creatures.VERBS)}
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
    answer = verb.rule(table, **verb.read(table, command))
    if answer is None and table.started:
        table.tell(Feature.tidy)
        table.scheduler.move_on(table)
        number_for_players(table)
    return answer


def _require_stage(when: When, stage: Stage) -> None:
    if when is When.PREPARING and stage is not Stage.PREPARED:
        raise Refusal("The fight has already started.")
    if when is When.RUNNING and stage is Stage.PREPARED:
        raise Refusal("The fight has not started.")
    if when is When.RUNNING and stage is Stage.FINISHED:
        raise Refusal("The fight has ended.", instead=("Go on with it", Command("reopen")))


def foresee(table: Table) -> Iterator[Now]:
    """Give what pressing Next again and again would bring, up to the first roll, by playing it out."""
    ahead = Table(table.rules, table.encounter)
    with suppress(Refusal, Unforeseeable):
        while True:
            play(ahead, Command("next"))
            yield ahead.scheduler.now(ahead)
