"""Read which other actions a Multiattack, or a legendary action, is made of."""

import re
from collections.abc import Sequence
from itertools import chain, islice, product

from pyapp.engine.state.actions import Action
from pyapp.formats.importers.actions.wording import COUNTS, any_of, number, sentences

_COUNT = any_of([*(word for word in COUNTS if not word.endswith("ce")), r"[1-9]"])
_ITS = r"(?:its|his|her|their|the|an?) "
_KIND = r"(?:other )?(?:(melee|ranged) )?(?:weapon )?"
_TOTAL = rf"({_COUNT}) {_KIND}attacks(?::|--|—| -|, (?={_COUNT} with)) ?"
_ANOTHER_ROUTINE = rf"(?:,? |--|—)or (?:it |can |makes )*+(?={_COUNT} |uses? )"
_NEXT_BLOW = rf"(?:,? and,? |, )(?:then |it |can |makes )*+(?={_COUNT} |uses? |casts? |if )"
_EXTRA = r"(?:uses?|casts?|if it can)\b"
_BLOWS = [
    rf"(?P<count>{_COUNT}) {_KIND}(?:attacks?,? )?(?:either )?(?:with|using|to) (?P<names>.+?)(?: in any combination)?",
    rf"(?P<count>{_COUNT}) {_KIND}attacks?(?P<names>)",
    rf"(?P<count>{_COUNT}) {_KIND}(?P<names>.+?)(?: attacks?|(?<=strike)s?)(?: in any combination)?",
]
_REPEATED = r"uses? (.+?) (twice|\w+(?= times))(?: times)?"


def routines(text: str, actions: Sequence[Action]) -> list[tuple[str, ...]]:
    """Return each routine that can be read whole. Extras such as Frightful Presence are left out."""
    found: list[tuple[str, ...]] = []
    for sentence in sentences(re.sub(r" ?\([^()]*+\)", "", text[:600].lower())):
        also = re.search(r"can also make (.*)", sentence)
        if also and found:
            found += [found[0] + blows for blows in _routine(also[1], actions)]
        elif not re.match(r"(?:if|when|while)\b", sentence) and not re.search(r"in place of|instead|can't", sentence):
            start = re.search(r"\bmakes? (?:either )?|(?=\buses? .{1,40} (?:twice|times))", sentence)
            wording = (
                re.sub(r",? (?:each|any|one) of which it can replace.*", "", sentence[start.end() :]) if start else ""
            )
            found += _alternatives(wording, actions) if wording else []
    return [blows for blows in found if len(blows) > 1]


def borrowed(text: str, actions: Sequence[Action]) -> list[tuple[str, ...]]:
    """Return the choices of a legendary action that only makes another attack, or uses another action."""
    first = sentences(text[:300].lower())[0]
    start = None if first.startswith("if ") else re.search(r"\bmakes (?:either )?|(?=\buses )", first)
    found: list[tuple[str, ...]] = []
    for option in re.split(_ANOTHER_ROUTINE, first[start.end() :])[:4] if start else ():
        used = re.fullmatch(r"uses (.*)", option)
        found += [(name,) for name in _named(used[1], "", actions)] if used else _routine(option, actions)
    return found


def _alternatives(wording: str, actions: Sequence[Action]) -> list[tuple[str, ...]]:
    if once := re.fullmatch(rf"({_COUNT}) attacks, only one of which can be (?:with )?(.*?)(?: attack)?", wording):
        limited, count = _named(once[2], "", actions), number(once[1])
        others = [name for name in _named("", "", actions) if name not in limited]
        return [(name,) * (count - 1) + (last,) for name in others for last in (*limited, name)]
    wording = re.sub(r" and (?=[\w ]{1,40} in any combination)(?!\w++ (?:other )?attacks)", " or ", wording)
    total = re.match(_TOTAL, wording)
    found = []
    for option in re.split(_ANOTHER_ROUTINE, wording[total.end() :] if total else wording)[:4]:
        # An option that counts its own attacks is not held to the total at the start.
        is_bound = total and "attacks" not in option
        found += [
            blows for blows in _routine(option, actions) if not (total and is_bound) or len(blows) == number(total[1])
        ]
    return found


def _routine(wording: str, actions: Sequence[Action]) -> list[tuple[str, ...]]:
    options = []
    for piece in re.split(_NEXT_BLOW, wording)[:8]:
        if repeated := re.fullmatch(_REPEATED, piece):
            options.append([(name,) * COUNTS.get(repeated[2], 0) for name in _named(repeated[1], "", actions)])
        elif not re.match(_EXTRA, piece):
            blow = next(filter(None, (re.fullmatch(pattern, piece) for pattern in _BLOWS)), None)
            names = _named(blow["names"], blow[2] or "", actions) if blow else []
            options.append([(name,) * number(blow["count"]) for name in names] if blow else [])
    return [tuple(chain(*blows)) for blows in islice(product(*options), 8)] if options else []


def _named(wording: str, kind: str, actions: Sequence[Action]) -> list[str]:
    """Return the actions that words such as “its claws or spear” offer. No words offer every attack of the kind."""
    usable = [action for action in actions if not (action.blows or action.is_legendary)]
    if not wording:
        attacks = [action for action in usable if action.hit is not None and not (action.uses or action.recharge)]
        attacks = [each for each in attacks if not each.choice_of or (kind and each.name.endswith("(ranged)"))]
        return [attack.name for attack in attacks if not kind or attack.ranged == (kind == "ranged")]
    names = {_singular(action.name.lower()): action.name for action in usable}
    found = []
    for option in re.split(r",? or |, ", wording)[:6]:
        wanted = _singular(re.sub(rf"^(?:with )?{_ITS}| attacks?$", "", option))
        ending = [name for key, name in names.items() if key.endswith(f" {wanted}")]
        thrown = names.get(f"{wanted} (ranged)") if kind == "ranged" else None
        found.append(thrown or names.get(wanted) or (ending[0] if len(ending) == 1 else ""))
    return [name for name in found if name]


def _singular(name: str) -> str:
    return re.sub(r"(?:(?<=ch)e|(?<=sh)e)?s\b", "", name.replace("hooves", "hoof"))
