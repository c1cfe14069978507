"""Nobody gains or loses an action in `segments`. Each is followed from the rule that gives it until it lands."""

from collections import Counter

from pyapp.engine.schedule.agenda import in_time
from pyapp.systems.segments.state import ActionKind, Options, Stats

TASKS = {"": 0, "draw": 2, "draw-two": 2, "switch": 4, "potion": 6}


def check(play):
    _check_the_clock(play)
    assert {action.who for action in play.after.fight.agenda.bookings} <= {who.id for who in play.after.present}
    for who in play.after.present:
        if play.names(who, "amend") and not play.before.fight.between:
            _check_the_amendment(play, who)
            continue
        old, new = _actions(play.before, who), _actions(play.after, who)
        for action in _to_come(play.before, who):
            _check_its_fate(play, who, action, new.get(action.id))
        gained = [action for action in new.values() if action.id not in old or action.kind is not old[action.id].kind]
        assert all(action.at >= play.after.fight.earliest for action in gained), f"{who} is passed over"
        least, most = _owed(play, who)
        assert least <= Counter(action.kind for action in gained) <= most, f"{who} gets {gained}"


def _check_the_amendment(play, who):
    """S20. What has landed or was carried over stands, and what has landed is not given again."""
    now, args, stats = play.before.fight.now, play.args, who.stats[Stats]
    stands = [action for action in _actions(play.before, who).values() if action.at < now or action.carried]
    after = _actions(play.after, who)
    assert all(after[action.id].kind is action.kind for action in stands if action.at < now or action.id in after)
    assert [a for a in after.values() if a.at < now] == [a for a in stands if a.at < now], f"{who} is passed over"
    called = len(args["at"])
    most = {
        "attack": {ActionKind.ATTACK: max(called, stats.attacks_a_round, len(stats.fixed))},
        "cast": {ActionKind.SPELL: 1 + (args["then"] == "cast"), ActionKind.ATTACK: int(args["then"] == "melee")},
        "cantrips": {ActionKind.CANTRIP: max(1 + called, stats.cantrips_a_round)},
        "undecided": {ActionKind.GENERAL: max(called, stats.general_a_round)},
        "nothing": {},
    }[args["choice"]]
    landed = Counter(action.kind for action in stands if not action.carried)
    assert Counter(a.kind for a in _to_come(play.after, who) if not a.carried) <= Counter(most) - landed


def _actions(table, who):
    return {action.id: action for action in table.fight.agenda.of(who.id) if action.kind is not ActionKind.DECISION}


def _to_come(table, who):
    return [action for action in _actions(table, who).values() if action.at >= table.fight.earliest]


def _time_passes(play):
    return play.after.fight.earliest > play.before.fight.earliest or _opens_the_round(play)


def _opens_the_round(play):
    return play.before.fight.between and play.verb in ("next", "step")


def _closes_a_segment(play):
    """The clock may still stand there, waiting for a check that the end of a turn called for (S9)."""
    return play.verb in ("next", "step", "remove") or play.before.fight.deserted or bool(play.dismissed)


def _check_the_clock(play):
    old, new = play.before.fight, play.after.fight
    due = {action.who for action in new.agenda.on(new.now)}
    assert set(play.after.scheduler.now(play.after).acting) == due  # S12
    if not _time_passes(play):
        assert (new.now, new.between) == (old.now, old.between)
        assert new.wounds or play.verb not in ("next", "step")
    elif play.verb == "step":
        assert new.earliest == old.now + 1
    else:
        assert due or new.between or new.wounds, "the clock stops on an empty segment"  # S5
        assert new.earliest <= 10 * old.round + 1, "declarations are passed over"  # S1
        if play.verb != "next":  # G7
            assert play.verb == "remove" or old.deserted or play.dismissed
            assert not any(play.after.find(action.who) for action in old.agenda.on(old.now)) or old.deserted


def _check_its_fate(play, who, action, later):
    old, new = play.before.fight, play.after.fight
    if action.at == old.now and _time_passes(play) and not play.names(who, "hinder", "place"):
        assert later is None or later.at == action.at, f"{action!r} lands twice"
    elif later is None or later.kind is not action.kind:
        assert _must_lose(play, who, action) or _may_lose(play, who, action), f"{action!r} is lost"
    else:
        assert not _must_lose(play, who, action), f"{action!r} is kept"
        assert later.at >= new.earliest, f"{action!r} is passed over"
        assert later.at in _landings(play, who, action), f"{action!r} moves to {later.at}"


def _held(table, who):
    return any(effect.label.lower() in ("grappled", "bound") for effect in table.effects_on(who))


def _must_lose(play, who, action):
    now, spell = play.before.fight.now, action.kind is ActionKind.SPELL
    if play.verb in ("next", "step") and action.at > now:
        starts = spell and now < action.start <= play.after.fight.now and not _carried_spell(play.before, who)
        return play.before.creature(who.id).down or (starts and _held(play.after, who))  # S12, S15
    if play.verb == "effect" and play.args["label"].lower() in ("grappled", "bound"):  # S15
        seized = who.id in {target.id for target in play.args["targets"]}
        return seized and action.at > now and (action.kind is ActionKind.CANTRIP or (spell and action.start <= now))
    if play.names(who, "cancel"):  # S20
        return action == sorted(_to_come(play.before, who), key=in_time)[play.args["action"] - 1]
    return play.names(who, "decide") and action.kind is ActionKind.GENERAL  # S18


def _may_lose(play, who, action):
    before, after = play.before, play.after
    if _closes_a_segment(play) and action.at > before.fight.now:
        yet_to_start = action.kind is ActionKind.SPELL and action.start > before.fight.now
        if play.was_down(who) or (yet_to_start and _held(before, who)):  # S12, S15
            return True
    if action.follows:  # S8
        first, was = _actions(after, who).get(action.follows), _actions(before, who).get(action.follows)
        if (
            was
            and was.at >= before.fight.earliest
            and first != was
            and (not first or first.at >= 10 * after.fight.round)
        ):
            return True
    carried = _carried_spell(before if _opens_the_round(play) else after, who)  # S7
    slips = _opens_the_round(play) or play.names(who, "hinder") or _makes_its_check(play, who)
    begins = action.start if action.kind is ActionKind.SPELL else action.at
    return slips and carried and carried.id != action.id and carried.at >= (begins + 9) // 10 * 10


def _makes_its_check(play, who):
    """S9. Its check comes ahead of any that the game calls for, and may be skipped (A9)."""
    settles = (
        play.names(who, "concentrate", "check") and play.args.get("result") != "skip" and not play.args.get("which")
    )
    return settles and any(wound.who == who.id for wound in play.before.fight.wounds)


def _carried_spell(table, who):
    return next((action for action in _to_come(table, who) if action.kind is ActionKind.SPELL and action.carried), None)


def _landings(play, who, action):
    """The segments on which it may land now."""
    args, now, coming = play.args, play.before.fight.now, _to_come(play.before, who)
    stays, or_later = [action.at], range(action.at, 10**6)
    carried = _carried_spell(play.before, who)
    waits = carried and carried != action  # S7
    if play.names(who, "place"):  # G9
        return [args["to"]] if action == coming[args["action"] - 1] else stays
    if play.names(who, "give"):
        return [play.before.fight.earliest] if action == coming[0] else stays
    if play.names(who, "hinder"):  # S16
        delayed = coming[0].at + _length(args["task"])
        return range(1, 10**6) if action.follows or waits else [max(action.at, delayed)]
    if _makes_its_check(play, who):  # S10
        if action.id == next(wound.spell for wound in play.before.fight.wounds if wound.who == who.id):
            return [action.at + 1, now + 1 + action.delay]
        return range(now, 10**6) if action.follows or waits else stays
    if _opens_the_round(play):  # S17
        declared = _declared(play, who)
        return or_later if waits or (declared and declared.task) else stays
    return stays


def _length(task):
    return TASKS[task] if task in TASKS else int(task)


def _declared(play, who):
    return next((each for each in play.before.fight.declarations if each.who == who.id), None)


def _owed(play, who):
    """The fewest and the most new actions of each kind."""
    owed = Counter()
    if _opens_the_round(play) and who not in play.newcomers:
        return _owed_for_the_round(play, play.before.creature(who.id))
    if who in play.newcomers and not (play.before.fight.between or _time_passes(play)):  # S19
        open_segment = (play.before.fight.now - 1) % 10 + 1
        segments = [who.init] if who.event else _attacks(play, who) if _can_declare(play, who) else []
        owed[ActionKind.EVENT if who.event else ActionKind.ATTACK] = sum(segment > open_segment for segment in segments)
    elif play.names(who, "decide"):  # S18
        owed[ActionKind.SPELL if play.args["choice"] == "cast" else ActionKind.ATTACK] = 1
    elif play.names(who, "place", "give") and not _to_come(play.before, who):  # G9
        owed[ActionKind.EVENT if who.event else ActionKind.ATTACK] = 1
    return owed, owed


def _can_declare(play, who):
    """S12, S19."""
    return not who.down and not (who.stats[Stats].unaware and play.before.fight.round == 1)


def _attacks(play, who):
    """S2, S4."""
    options, attacks = play.after.options[Options], who.stats[Stats].attacks_a_round
    charted = options.chart == "on" and getattr(options, f"chart{attacks}", ())
    return who.stats[Stats].fixed or charted or play.faces(who, "Attack")[:attacks]


def _owed_for_the_round(play, who):
    """S1. What is booked may be lost before the clock first stops."""
    most, declared, stats = Counter(), _declared(play, who), who.stats[Stats]
    choice = declared.choice if declared else "undecided" if who.id in play.before.fight.casters else "attack"
    given, carried = len(declared.at) if declared else 0, _carried_spell(play.before, who)
    round_end, held = 10 * play.before.fight.round, _held(play.before, who)
    if who.event:
        most[ActionKind.EVENT] = 1
    elif not _can_declare(play, who):
        pass
    elif choice == "attack":
        most[ActionKind.ATTACK] = (
            max(given, stats.attacks_a_round) if given else len(stats.fixed) or stats.attacks_a_round
        )
    elif choice == "undecided":
        most[ActionKind.GENERAL] = max(given, stats.general_a_round)
    elif choice == "cantrips" and not held:  # S13, S15
        most[ActionKind.CANTRIP] = max(1 + given, stats.cantrips_a_round)
    elif choice == "cast":
        most[ActionKind.SPELL] = 1
        free = max(carried.at - round_end + 10 if carried else 0, 0 if declared.start else _length(declared.task)) + 1
        if declared.then and max(declared.start or 1, free) + declared.delay <= 9:  # S8
            most[ActionKind.SPELL if declared.then == "cast" else ActionKind.ATTACK] += 1
    no_room = carried and carried.at >= round_end  # S7
    return Counter() if no_room or (held and choice == "cast") or play.fell(who) else most, most
