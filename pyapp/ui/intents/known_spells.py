"""A declaration that names a known spell gets its level and its delay (M7)."""

from collections.abc import Mapping
from contextlib import suppress

from pyapp.catalogue import game_of
from pyapp.engine import gate
from pyapp.engine.commands import Command, Words, words
from pyapp.loading import DownloadFailed
from pyapp.systems.segments.casting_times import delay_of, listed_spells
from pyapp.systems.segments.state import STANDARD_DELAY
from pyapp.ui.context import Context
from pyapp.ui.spellbooks import find_spell
from pyapp.ui.state import PageState

_KEYS = (("spell", "delay", "level"), ("spell2", "delay2", "level2"))
_USUAL = STANDARD_DELAY, 1


def filled_in(state: PageState, context: Context, given: Command, before: Mapping[str, Words]) -> Command:
    """Fill in what the GM has not typed. `before` is what the form was drawn with, and it sends every box each time."""
    args, verb = dict(given.args), gate.verbs_of(state.rules).get(given.verb)
    takes = {param.key for param in verb.params_in(state.rules)} if verb else set()
    who = "".join(args.get("who", ())[:1])
    for key, *boxes in _KEYS:
        if args.get(key) == before.get(key) or not (numbers := _numbers(state, context, who, args.get(key, ()))):
            continue
        earlier = _numbers(state, context, who, before.get(key, ())) or _USUAL
        for box, number, was in zip(boxes, numbers, earlier, strict=True):
            if box in takes and (not any(args.get(box, ())) or args[box] == before.get(box) == words(was)):
                args[box] = words(number)
    return Command(given.verb, args)


def _numbers(state: PageState, context: Context, caster: str, typed: Words) -> tuple[int, int] | None:
    """Give a spell's delay and level, from its caster's stat block or else from the game's books."""
    who, name = state.table().named(caster), " ".join(typed).strip().casefold()
    for listed, numbers in listed_spells(who.actions, who.counters).items() if who else ():
        if listed.casefold() == name:
            return numbers
    with suppress(DownloadFailed):
        if name and (known := find_spell(context, game_of(state.encounter), name)):
            return delay_of(known[0].casting_time), known[0].level
    return None
