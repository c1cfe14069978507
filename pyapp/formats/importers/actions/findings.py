"""Gather what a reader finds in one stat block, and keep it within the limits of a creature."""

from collections.abc import Sequence
from typing import Any

from attrs import define, evolve, field

from pyapp.engine.commands.combat import MOST_ENTRIES
from pyapp.engine.state.actions import MOST_ACTIONS, MOST_BLOWS, Action
from pyapp.engine.state.encounter import Counter, Rest
from pyapp.engine.state.statblock import Doubt, StatBlock

MOST_COUNTERS = 50

_LONGEST_NAME = 90
_DEFENCES = {"resist": "resistance", "weak": "weakness", "immune": "immunity"}
_HEALING = ("regeneration", "fast healing")
_PARTS_NAMES = str.maketrans({",": " ", ";": " "})


@define
class Findings:
    saves: dict[str, int] = field(factory=dict)
    _actions: dict[str, Action] = field(factory=dict)
    _defences: dict[str, list[str]] = field(factory=lambda: {kind: [] for kind in _DEFENCES})
    _counters: dict[str, Counter] = field(factory=dict)
    _effects: dict[str, tuple[tuple[str, str], ...]] = field(factory=dict)
    _doubts: list[Doubt] = field(factory=list)

    @property
    def actions(self) -> list[Action]:
        return list(self._actions.values())

    def has(self, name: str) -> bool:
        return name.casefold() in self._actions

    def named(self, name: str) -> Action:
        return self._actions[name.casefold()]

    def add(self, name: str, otherwise: str = "", **fields: Any) -> str:
        """Add an action, and return its name. A name that is taken gets `otherwise` in brackets, or else a number."""
        name = _plain(name)
        if otherwise and self.has(name):
            name = _plain(f"{name} ({otherwise})")
        unique, number = name, 1
        while self.has(unique):
            number += 1
            unique = f"{name} {number}"
        self._actions[unique.casefold()] = Action(unique, printed=True, **fields)
        return unique

    def add_choice(self, main: str, label: str, **fields: Any) -> str:
        """Add another way to use an action. It draws on the main one's uses."""
        first = self.named(main)
        shared = f"{main}:1" if first.uses or first.recharge else first.spends
        fields |= {"uses": None, "recharge": None, "spends": shared, "choice_of": first.choice_of or main}
        return self.add(f"{main} ({label})", **fields)

    def add_routines(self, name: str, routines: list[tuple[str, ...]], **fields: Any) -> None:
        """Add a multiattack. Each routine after the first is a choice, named for the blows that set it apart."""
        distinct = [blows for blows in dict.fromkeys(routines) if 0 < len(blows) <= MOST_BLOWS][:8]
        main = (
            self.add(name, "legendary" if fields.get("spends") else "", blows=distinct[0], **fields) if distinct else ""
        )
        for blows in distinct[1:]:
            own = [blow for blow in blows if blow not in distinct[0]] or blows
            label = "ranged" if all(blow.endswith("(ranged)") for blow in own) else _weapons(own)
            self.add_choice(main, _weapons(blows) if self.has(f"{main} ({label})") else label, blows=blows)

    def add_counter(self, label: str, uses: int, rest: Rest = Rest.LONG) -> None:
        if uses:
            self._counters.setdefault(label, Counter(label, uses, uses, rest=rest))

    def limit_to_once_a_round(self, name: str) -> None:
        """Give an action one use, which comes back as its owner's turn starts."""
        self._actions[name.casefold()] = evolve(self.named(name), uses=1)
        self._counters[name] = Counter(name, 1, 1, refills=True)

    def add_defence(self, kind: str, entry: str) -> None:
        self._defences[kind].append(entry)

    def doubt_defence(self, kind: str, wording: str) -> None:
        reason = f"Its {_DEFENCES[kind]} “{wording[:100]}” is left to you."
        self._doubts.append(Doubt(kind, reason))

    def add_healing(self, label: str, points: int, stopped_by: list[str], *, while_up: bool) -> None:
        given = {"label": label, "heal": str(points), "stopped_by": ",".join(dict.fromkeys(stopped_by))}
        given["while_up"] = "yes" if while_up else ""
        self._effects.setdefault(label, tuple((key, value) for key, value in given.items() if value))

    def added_to(self, block: StatBlock) -> StatBlock:
        """Put the findings in place of whatever an earlier reading gave the block."""
        actions = self._within_limits()
        doubts = self._doubts[:10]
        if left_out := len(self._actions) - len(actions):
            doubts.append(Doubt("actions", f"It has too many actions, so {left_out} of them stay as text."))
        defences: dict[str, Any] = {
            kind: tuple(dict.fromkeys(entries))[:MOST_ENTRIES] for kind, entries in self._defences.items()
        }
        conditions = [effect for effect in block.effects if dict(effect)["label"] not in _HEALING]
        return evolve(
            block,
            saves=tuple(f"{name}:{bonus}" for name, bonus in self.saves.items()),
            actions=tuple(actions),
            counters=tuple(self._counters.values()),
            effects=(*self._effects.values(), *conditions),
            doubts=tuple(dict.fromkeys((*block.doubts, *doubts))),
            **defences,
        )

    def _within_limits(self) -> list[Action]:
        """Keep the earliest actions. None refers to a later one, and multiattacks then move to the front."""
        kept = []
        room = MOST_COUNTERS - len(self._counters) - 1  # One is kept for legendary actions.
        for action in self.actions[:MOST_ACTIONS]:
            room -= 1 if action.uses or action.recharge else 0
            if room < 0:
                break
            kept.append(action)
        return sorted(kept, key=lambda action: not action.blows or action.is_legendary)


def _weapons(blows: Sequence[str]) -> str:
    return " and ".join(dict.fromkeys(blow.partition(" (")[0] for blow in blows))


def _plain(name: str) -> str:
    printable = name if name.isprintable() else "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(printable.translate(_PARTS_NAMES).split())[:_LONGEST_NAME].strip() or "Action"
