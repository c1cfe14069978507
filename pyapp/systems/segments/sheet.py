"""The declaration sheet: casters first, and then one line for each other creature or group (S1)."""

from collections import Counter
from collections.abc import Hashable, Set

from attrs import evolve, frozen

from pyapp.engine.commands import Command, Offer, Style, words
from pyapp.engine.state import Creature, Side
from pyapp.engine.text import counted, listed
from pyapp.systems.segments.booking import book, fixed_segments, no_dice
from pyapp.systems.segments.declaring import standing
from pyapp.systems.segments.grappling import restrained
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.spells import known_spells
from pyapp.systems.segments.state import ActionKind, Declaration, Intention, Options, SegmentsTable, Stats

MOST_NUMBERS = 4


@frozen
class Line:
    """One creature on the sheet, or several copies that declare as one."""

    members: tuple[Creature, ...]
    declared: Declaration
    casts: bool
    """It is a caster, and so has a real choice to make."""
    copies: int
    """This many copies of its kind declare, on all lines together."""

    @property
    def first(self) -> Creature:
        return self.members[0]

    @property
    def title(self) -> str:
        if len(self.members) == 1:
            return self.first.name
        if len(self.members) < self.copies and len(self.members) <= MOST_NUMBERS:
            return f"{self.first.kind} {listed(who.copy for who in self.members)}"
        return f"{self.first.kind} ×{len(self.members)}"

    @property
    def shares_dice(self) -> bool:
        return all(who.roller == self.first.roller for who in self.members)


def lines(table: SegmentsTable, apart: Set[str]) -> list[Line]:
    """Put copies in the same position on one line, unless their kind is in `apart`. Players each keep their own."""
    declarations, holds = standing(table), restrained(table)
    busy = {action.who for action in table.fight.agenda.bookings} | holds.keys()
    alike: dict[Hashable, list[Creature]] = {}
    copies = Counter[str]()
    for who in map(table.creature, declarations):
        copies[who.kind] += 1
        alone = who.copy is None or who.side is Side.PARTY or who.kind in apart or who.id in busy
        alike.setdefault(who.id if alone else _likeness(table, who, declarations[who.id]), []).append(who)
    found = [
        Line((who, *others), declarations[who.id], _casts(table, who), copies[who.kind])
        for who, *others in alike.values()
    ]
    return sorted(found, key=lambda line: (not line.casts, line.first.side is not Side.PARTY))


def _likeness(table: SegmentsTable, who: Creature, declared: Declaration) -> Hashable:
    return who.kind, who.side, who.group, who.stats[Stats], _casts(table, who), evolve(declared, who=0)


def _casts(table: SegmentsTable, who: Creature) -> bool:
    return bool(who.stats[Stats].caster_level or who.id in table.fight.casters or known_spells(table, who))


def for_all(line: Line, offer: Offer) -> Offer:
    """Turn an offer to the first member of a line into one to all of them."""
    if len(line.members) == 1:
        return offer
    everyone = Command(offer.command.verb, {**offer.command.args, "who": words(line.members)})
    offer = evolve(offer, command=everyone)
    # Copies that roll for themselves must not be given one roll by mistake.
    if offer.style is Style.LIVE and not (line.shares_dice or line.declared.at):
        return without(offer, "at")
    return offer


def without(form: Offer, key: str) -> Offer:
    return evolve(form, asks=tuple(ask for ask in form.asks if key != (ask if isinstance(ask, str) else ask.key)))


def outlook(table: SegmentsTable, line: Line) -> str:
    """Say in a few words what a declaration comes to, such as `2 attacks` or `lands on segment 5`."""
    who, declared, options = line.first, line.declared, table.options[Options]
    stats, each = who.stats[Stats], " each" if len(line.members) > 1 else ""
    match declared.choice:
        case Intention.ATTACK if not declared.at and (segments := fixed_segments(who, options)):
            return f"attacks on {listed(segments)}"
        case Intention.ATTACK:
            return counted(max(stats.attacks_a_round, len(declared.at)), "attack") + each
        case Intention.CANTRIPS:
            return counted(max(stats.cantrips_a_round, 1 + len(declared.at)), "cantrip") + each
        case Intention.UNDECIDED:
            return counted(max(stats.general_a_round, len(declared.at)), "general action") + each
        case Intention.NOTHING:
            return "sits out"
    plan = Plan.of(table, who)
    book(plan, declared, options, no_dice(table))
    spells = [action for action in plan.to_come if action.kind is ActionKind.SPELL and not action.carried]
    return f"lands on {listed(plan.spoken(spell.at) for spell in spells)}" if spells else "the spell is lost"
