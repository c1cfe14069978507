"""Turn format 1 into format 2. No function changes its argument, and what makes no sense is left for the reader."""

from typing import Any

_NOT_IN_5E = {"dodge", "flat_ac", "alert", "ambusher"}
_IGNORED_FIELDS = {
    "fluid": {"ambusher"},
    "5e2014": _NOT_IN_5E,
    "5e2024": _NOT_IN_5E,
    "pf2": {*_NOT_IN_5E, "awareness"},
}
"""Format 1 gave every d20 system the fields of `classic`, and each ignored these."""
_IGNORED_STATE = {"5e2014": {"moved"}, "5e2024": {"moved"}, "pf2": {"moved"}}


def snapshot(data: dict[str, Any]) -> dict[str, Any]:
    system = str(data.get("system"))

    def creature(old: Any) -> Any:
        new = _within(old, "stats", lambda stats: _with_saves(_without(stats, _IGNORED_FIELDS.get(system, set()))))
        life = isinstance(old, dict) and _life(old, system, data.get("fight"))
        return new | {"life": life} if life else new

    def fight(old: Any) -> Any:
        bookings = _each(lambda booking: _renamed(booking, deed="kind"))
        new = _within(old, "agenda", lambda agenda: _within(agenda, "bookings", bookings))
        new = _within(new, "death_saves", _each_value(lambda tally: _without(tally, {"rolled_in"})))
        return _without(new, _IGNORED_STATE.get(system, set()))

    migrated: dict[str, Any] = _within(_within(data, "creatures", _each(creature)), "fight", fight)
    return migrated


def _with_saves(stats: Any) -> Any:
    if not isinstance(stats, dict) or "con_save" not in stats:
        return stats
    return _without(stats, {"con_save"}) | {"saves": [f"con:{stats['con_save']}"]}


def _life(creature: dict[str, Any], system: str, fight: Any) -> str:
    """Format 1 knew the stable and the dead by their death saves alone, and nobody was disabled."""
    hp, tallies = creature.get("current_hp"), fight.get("death_saves") if isinstance(fight, dict) else None
    tally = tallies.get(str(creature.get("id"))) if isinstance(tallies, dict) else None
    if isinstance(tally, dict) and creature.get("side") == "party" and isinstance(hp, int) and hp <= 0:
        return "dead" if tally.get("failures") in (3, 4) else "stable" if tally.get("successes") == 3 else ""
    return "disabled" if system == "d20" and hp == 0 else ""


def save(data: Any) -> Any:
    """Turn the worded lines of the log into sentences. The snapshots in the steps are migrated as they are read."""

    def sentence(line: Any) -> Any:
        if not isinstance(line, dict):
            return line
        return [f"verbatim/{line.get('rule', '')}/{line.get('tone', 'plain')}", line.get("text")]

    def step(old: Any) -> Any:
        return _within(_renamed(old, events="log"), "log", _each(sentence))

    return _within(_within(data, "steps", _each(step)), "log", _each(sentence))


def player_view(data: Any) -> Any:
    def mark(old: Any) -> Any:
        new = _renamed(old, sign="kind", tense="status")
        return new | {"tied": True} if isinstance(new, dict) and "." in str(new.get("when")) else new

    return _within(data, "lanes", _each(lambda lane: _within(_within(lane, "marks", _each(mark)), "bars", _each(mark))))


def _within(data: Any, key: str, change: Any) -> Any:
    """Change one key's value. What does not change stays the same object, so that a history's steps still share it."""
    if not isinstance(data, dict) or key not in data:
        return data
    changed = change(data[key])
    return data if changed is data[key] else data | {key: changed}


def _each(change: Any) -> Any:
    return lambda items: list(map(change, items)) if isinstance(items, list) else items


def _each_value(change: Any) -> Any:
    return lambda data: {key: change(value) for key, value in data.items()} if isinstance(data, dict) else data


def _without(data: Any, keys: set[str]) -> Any:
    if not isinstance(data, dict) or keys.isdisjoint(data):
        return data
    return {key: value for key, value in data.items() if key not in keys}


def _renamed(data: Any, **names: str) -> Any:
    return {names.get(key, key): value for key, value in data.items()} if isinstance(data, dict) else data
