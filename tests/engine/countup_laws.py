"""Nobody gains or loses a turn in `countup`: the rules say when each one's next turn is, and the engine must agree."""

from attrs import evolve, frozen

from pyapp.systems.countup.state import CallKind, Stats

HUNDRED_ROUNDS = 1000


@frozen
class Due:
    at: int | None
    """None while it holds an action (U12)."""
    daze: int = 0
    spell: int = 0
    """The recovery that follows, if this is the landing of a spell (U9)."""
    readied: bool = False

    @property
    def can_be_lost(self):
        return self.at is None or bool(self.spell) or self.readied


def check(play):
    model, found = _Model(play), _dues(play.after)
    assert sorted(found) == [who.id for who in play.after.present]
    model.obey()
    for who in play.dismissed:
        model.dues.pop(who.id, None)
        model.step_out(who.id)
    for who in play.newcomers:
        model.dues[who.id] = _first_turn(play, who)
    if not model.acting:
        model.count_up(found)
    assert (found, list(play.after.fight.acting), play.after.fight.now) == (model.dues, model.acting, model.now)


def _dues(table):
    dues = {}
    for call in table.fight.agenda.bookings:
        if not call.used and call.step is not CallKind.VACANT:
            assert call.who not in dues, f"{call} is a second turn"
            spell = call.recovery if call.step is CallKind.LANDING else 0
            dues[call.who] = Due(None if call.step is CallKind.HELD else call.at, call.daze, spell, call.readied)
    return dues


def _first_turn(play, who):
    """U5 to U7, U13, P3."""
    waited, clock = play.before.find(who.id), play.before.fight
    if play.verb == "start" and (waited.arrives or 1) == 1:
        base, opens = 0, 1
    elif (arrives := _arrival(play, waited)) > clock.round:
        base, opens = 10 * arrives - 10, 10 * arrives - 9
    else:
        base = opens = clock.now
    if who.event:
        return Due(next(at for at in range(opens, opens + 10) if at % 10 == who.init % 10))
    stats = who.stats[Stats]
    labels = {effect.label.lower() for effect in play.before.effects_on(who)}
    late = int(stats.surprise or 5 * bool(stats.unaware or stats.misses or "surprised" in labels))
    rolls = (each for each in play.step.rolls if each.roll.sides == stats.die and each.roll.who)
    group = (each for each in play.newcomers if each.roller == who.roller and each.stats[Stats].die == stats.die)
    called = who.init or next((each.init for each in group if each.init and each.arrives == who.arrives), None)  # G8
    face = called or next(each.faces[0] for each in rolls if _shares(play, each.roll, who, (opens + 9) // 10))
    down = (waited if waited and play.verb != "set" else who).down
    return Due(base + face + late, readied=stats.readied and not late and not down)


def _arrival(play, waited):
    """The round that it was set to arrive in, or 0 if it joins at once."""
    if waited and not (play.names(waited, "set") and "arrives" in play.command.args):
        return waited.arrives
    return play.field("arrives") or 0


def _shares(play, roll, who, round_):
    return roll.round == round_ and play.after.creature(roll.who).roller == who.roller


class _Model:
    def __init__(self, play):
        self.play, self.dues = play, _dues(play.before)
        self.now, self.acting = max(play.before.fight.now, 1), list(play.before.fight.acting)

    def obey(self):
        play, args = self.play, self.play.args
        match play.verb:
            case "next" | "cast" | "ready" if self.acting:
                self.end_turn(play.after.find(who := self.acting.pop()) or play.before.creature(who))
            case "trigger" | "give":
                self.begin(args["who"].id)
            case "daze":
                self.daze(args["who"].id, args["segments"])
            case "place":  # G9
                self.dues[args["who"].id] = evolve(self.dues[args["who"].id], at=args["to"])
                if args["to"] > self.now:
                    self.step_out(args["who"].id)
            case "remove":  # G7
                self.dues.pop(args["who"].id, None)
                self.step_out(args["who"].id)
            case _:
                for who in play.before.present:
                    if who.id not in self.acting and not who.down and (play.after.find(who.id) or who).down:
                        self.fall(play.after.creature(who.id))

    def end_turn(self, who):
        play, daze = self.play, self.dues[who.id].daze
        if play.verb == "next":
            self.recover(who, play.args["recovery"])
        elif play.verb == "cast":  # U9
            self.dues[who.id] = Due(self.now + play.args["time"], daze, play.args["recovery"])
        else:  # U12
            self.dues[who.id] = Due(None, daze)
        if play.fell(who):
            self.fall(who)
        self.go_back()

    def recover(self, who, given=None):
        """U8 to U10, P3."""
        due = self.dues[who.id]
        if who.event:
            self.dues[who.id] = Due((self.now + 9) // 10 * 10 + who.init)
        else:
            self.dues[who.id] = Due(self.now + (due.spell or given or who.stats[Stats].recovery) + due.daze, due.daze)

    def fall(self, who):
        """U15."""
        if self.dues[who.id].can_be_lost:
            self.dues[who.id] = Due(self.now + who.stats[Stats].recovery)

    def go_back(self):
        """U15: an interrupted turn ends if its owner is down."""
        while self.acting and (who := self.play.before.creature(self.acting[-1])).down:
            self.recover(who)
            self.acting.pop()

    def step_out(self, who):
        if who in self.acting:
            was_acting = who == self.acting[-1]
            self.acting.remove(who)
            if was_acting:
                self.go_back()

    def begin(self, who):
        """U10: a daze is still owed after a spell, a held action or an interruption. Any other was waited out."""
        due = self.dues[who]
        owed = due.spell or due.at is None or who in self.acting
        self.dues[who] = Due(self.now, due.daze if owed else 0, due.spell)
        self.acting = [*(each for each in self.acting if each != who), who]

    def daze(self, who, segments):
        """U10."""
        due = self.dues[who]
        more = max(segments - due.daze, 0)
        if who in self.acting:
            self.dues[who] = evolve(due, daze=due.daze + more)
        elif due.can_be_lost:
            self.dues[who] = Due(self.now + segments + 1, segments)
        else:
            self.dues[who] = Due(due.at + more, due.daze + more)

    def count_up(self, found):
        """U2. Who is down at which segment is the engine's word, since ongoing damage and healing decide that."""
        play, clock = self.play, self.play.after.fight
        if not clock.acting:  # G10
            up = (self.dues[who.id].at for who in play.after.present if not who.passed_over and not _bleeds(play, who))
            assert all(at is None or at > self.now + HUNDRED_ROUNDS for at in up), "somebody could act"
            return
        self.now = clock.now
        for who in play.after.present:
            if who.dead or (who.side != "party" and play.was_down(who)):  # D1, U15
                while (at := self.dues[who.id].at) is not None and at <= self.now and at < found[who.id].at:
                    self.dues[who.id] = Due(at + who.stats[Stats].recovery)
        assert all(due.at is None or due.at >= self.now for due in self.dues.values()), "a turn is passed over"
        called = play.after.creature(clock.acting[-1])
        assert self.dues[called.id].at == self.now, f"{called} is called early"
        assert not called.passed_over
        self.begin(called.id)


def _bleeds(play, who):
    """It may be down by the time that its turn has started."""
    return any(effect.damage for effect in play.after.effects_on(who))
