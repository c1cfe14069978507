"""The one way in: every button, form and typed line passes through `play`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

from pyapp.engine.commands.command import Command
from pyapp.engine.commands.offers import Offer
from pyapp.engine.commands.refusals import Refusal, unknown
from pyapp.engine.commands.verbs import Param, Verb, When
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import AnyTable, Table
from pyapp.engine.rules import counters, effects, health, questions, roster, stages
from pyapp.engine.rules.names import number_for_players
from pyapp.engine.state.dice import Unforeseeable
from pyapp.engine.state.encounter import Stage
from pyapp.engine.track.marks import Now

_SHARED = (*stages.VERBS, *roster.VERBS, *health.VERBS, *effects.VERBS, *counters.VERBS, *questions.VERBS)


@cache
def verbs_of(system: AnySystem) -> Mapping[str, Verb]:
    return {verb.name: verb for verb in (*system.verbs, *_SHARED)}


@cache
def params_of(system: AnySystem, verb: str) -> Mapping[str, Param]:
    """By key."""
    return {param.key: param for param in verbs_of(system)[verb].params_in(system)}


def asked_by(offer: Offer, system: AnySystem) -> list[Param]:
    declared = params_of(system, offer.command.verb)
    return [declared[ask] if isinstance(ask, str) else ask for ask in offer.asks]


def play(table: AnyTable, command: Command) -> str | None:
    """Carry a command out on the table, or raise a `Refusal`. A question gives its answer."""
    verbs = verbs_of(table.system)
    if command.verb not in verbs:
        raise unknown("command", command.verb, verbs)
    verb = verbs[command.verb]
    _require_stage(verb.when, table.encounter.stage)
    answer = verb.rule(table, **verb.read(table, command.args))
    if answer is None:
        settle(table)
    return answer


def settle(table: AnyTable) -> None:
    """What follows every change."""
    if table.started:
        table.system.settle(table)
        number_for_players(table)


def _require_stage(when: When, stage: Stage) -> None:
    if when is When.PREPARING and stage is not Stage.PREPARED:
        raise Refusal("The fight has already started.")
    if when is When.RUNNING and stage is Stage.PREPARED:
        raise Refusal("The fight has not started.")
    if when is When.RUNNING and stage is Stage.FINISHED:
        raise Refusal("The fight has ended.", instead=("Go on with it", Command("reopen")))


def foresee(table: AnyTable) -> Iterator[Now]:
    """What pressing Next again and again would bring, up to the first roll. It plays it out, so it cannot be wrong."""
    ahead = Table(table.system, table.encounter)
    with suppress(Refusal, Unforeseeable):
        while True:
            play(ahead, Command("next"))
            yield ahead.system.now(ahead)
