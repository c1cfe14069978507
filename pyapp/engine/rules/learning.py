"""Giving a creature the actions, counters and effects that were read from its stat block."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from pyapp.engine.commands import Refusal, command
from pyapp.engine.core import Table
from pyapp.engine.rules import counters
from pyapp.engine.rules.action_lists import blows_of, with_action
from pyapp.engine.rules.effect_commands import add_effect
from pyapp.engine.state import Counter, Creature, StatBlock
from pyapp.engine.state.actions import LEGENDARY_ACTIONS
from pyapp.engine.state.encounter import Origin
from pyapp.engine.text import Phrase, Tone

GOES_WITHOUT = Phrase("goes-without", "{who} goes without {what}. {refusal}", tone=Tone.NOTICE)


def learn(table: Table, who: Creature, block: StatBlock) -> None:
    """Add what the block has and the creature lacks. What the GM has made, changed or spent stays as it is."""
    who = evolve(table.creature(who.id), origin=evolve(table.creature(who.id).origin or Origin(), read=True))
    uses = block.legendary_actions
    for counter in (*([Counter(LEGENDARY_ACTIONS, uses, uses, refills=True)] if uses else []), *block.counters):
        with _reporting(table, who, counter.label):
            who = counters.with_counter(who, counter) if counters.left(who, counter.label) is None else who
    known = {action.name.casefold() for action in who.actions}
    for action in (action for action in block.actions if action.name.casefold() not in known):
        with _reporting(table, who, action.name):
            who = with_action(who, action)
    for action in who.actions:
        try:
            blows_of(who, action)
        except Refusal as refusal:
            table.say(GOES_WITHOUT(who, action, refusal))
            who = evolve(who, actions=tuple(each for each in who.actions if each is not action))
    table.replace_creature(who)
    for arguments in map(dict, block.effects):
        if all(effect.label.casefold() != arguments["label"].casefold() for effect in table.effects_on(who)):
            with _reporting(table, who, arguments["label"]):
                add_effect.rule(table, **add_effect.read(table, command("effect", targets=who, **arguments)))


@contextmanager
def _reporting(table: Table, who: Creature, what: str) -> Iterator[None]:
    """One part that is refused does not sink the creature."""
    try:
        yield
    except Refusal as refusal:
        table.say(GOES_WITHOUT(who, what, refusal))
