"""Effects that last while their caster concentrates (P2)."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from attrs import field, frozen

from pyapp.engine.commands import Card, Offer, Param, Refusal, When, command, require, verb
from pyapp.engine.core import Stat, Table, queries
from pyapp.engine.rules import effects
from pyapp.engine.rules.concentrating import ConcentrationChecks, check_offers, concentrate
from pyapp.engine.rules.targets import Name, Who
from pyapp.engine.state import MODIFIER, Creature, Effect, without
from pyapp.engine.text import Check, Phrase, Term, Tone, listed

ALSO = Phrase("also-concentrating", "{who} is also concentrating on {effects}.", "P2", Tone.NOTICE)
OWES = Phrase("owes-save", "{who} needs a Constitution save against DC {dc} to keep concentrating.", "P2", Tone.NOTICE)
SAVES = Phrase("concentration-save", "{who} {kept:loses|keeps} concentration: {check}, against DC {dc}.", "P2")
RELEASES = Phrase("releases", "{who} stops concentrating.", "P2")


@frozen
class ConstitutionSave:
    con_save: Annotated[int, MODIFIER, "Constitution save", "For concentration"] = 0


@frozen
class OwedSave:
    creature: int
    dc: int


@frozen
class Casters:
    concentration: Mapping[int, int] = field(factory=dict)
    """This gives the caster who keeps up each effect, by the effect's id."""
    saves: tuple[OwedSave, ...] = ()


def _kept_up(table: Table, caster: Creature) -> list[Effect]:
    tied = table.state(Casters).concentration
    return [effect for effect in table.encounter.effects if tied.get(effect.id) == caster.id]


def _lose(table: Table, caster: Creature) -> None:
    for effect in _kept_up(table, caster):
        effects.end(table, effect, "P2")


@verb(when=When.ALWAYS)
def release(table: Table, who: Who) -> None:
    """A creature stops concentrating."""
    if not _kept_up(table, who):
        raise Refusal(f"{who} is not concentrating.", "P2")
    table.say(RELEASES(who))
    _lose(table, who)


@frozen
class Concentration(ConcentrationChecks):
    """An effect can depend on a caster, who must make a Constitution save when hurt to keep it up (P2)."""

    highest_dc: int | None = None

    verbs = (concentrate, release)
    fields = (ConstitutionSave,)
    state = Casters
    effect_fields = (Param("concentration", Name(), "Concentration of"),)

    def on_effect_began(self, table: Table, effect: Effect, given: Mapping[str, Any]) -> None:
        if not (caster := given.get("concentration")):
            return
        if caster.down:
            raise Refusal(f"{caster} is down, and cannot concentrate.", "P2")
        if others := {each.label for each in _kept_up(table, caster)} - {effect.label}:
            table.say(ALSO(caster, sorted(others)))
        table.change_state(Casters, concentration={**table.state(Casters).concentration, effect.id: caster.id})

    def on_effect_ended(self, table: Table, effect: Effect) -> None:
        # Saves are owed only while there is something to lose.
        tied = without(table.state(Casters).concentration, effect.id)
        saves = tuple(save for save in table.state(Casters).saves if save.creature in tied.values())
        table.change_state(Casters, concentration=tied, saves=saves)

    def on_wounded(self, table: Table, before: Creature, damage: int) -> None:
        if _kept_up(table, before) and not table.creature(before.id).down:
            dc = max(10, min(damage // 2, self.highest_dc or damage))
            table.change_state(Casters, saves=(*table.state(Casters).saves, OwedSave(before.id, dc)))
            table.say(OWES(before, dc))

    def on_fell(self, table: Table, creature: Creature) -> None:
        _lose(table, creature)

    on_removed = on_fell

    def oldest_dc(self, table: Table, who: Creature) -> int | None:
        return next((save.dc for save in table.state(Casters).saves if save.creature == who.id), None)

    def settle_oldest(self, table: Table, who: Creature, total: int | None) -> None:
        owed = list(table.state(Casters).saves)
        dc = owed.pop([save.creature for save in owed].index(who.id)).dc
        table.change_state(Casters, saves=tuple(owed))
        bonus = queries.bonus(table, who, Stat.CON_SAVE)
        check = table.check(who, "Concentration", bonus) if total is None else Check(total)
        table.say(SAVES(who, check.total >= dc, check.explain(queries.terms(table, who, Stat.CON_SAVE)), dc))
        if check.total < dc:
            _lose(table, who)

    def none_open(self, who: Creature) -> Refusal:
        return Refusal(f"{who} owes no concentration save.", "P2")

    def terms(self, table: Table, creature: Creature, stat: Stat) -> list[Term]:
        return [Term(creature.stats[ConstitutionSave].con_save, "Con")] if stat is Stat.CON_SAVE else []

    def badges(self, table: Table) -> Iterator[tuple[int, str]]:
        return ((caster, "concentrating") for caster in set(table.state(Casters).concentration.values()))

    def open_checks(self, table: Table) -> Iterator[Card]:
        for who in map(table.creature, dict.fromkeys(save.creature for save in table.state(Casters).saves)):
            at_stake = listed(dict.fromkeys(effect.label for effect in _kept_up(table, who)))
            lines = (f"Constitution save, DC {self.oldest_dc(table, who)}. A failure ends {at_stake}.",)
            offers = check_offers(who, "Save", queries.bonus(table, who, Stat.CON_SAVE))
            yield Card(f"{who} is hurt while concentrating", who.id, lines, offers, urgent=True)

    def offers(self, table: Table, creature: Creature) -> Iterator[Offer]:
        if _kept_up(table, creature):
            yield Offer("Stop concentrating", command("release", who=creature))

    def validate(self, table: Table) -> None:
        state = table.state(Casters)
        casters = {*state.concentration.values(), *(save.creature for save in state.saves)}
        require(all(map(table.find, casters)), "an unknown creature is concentrating")
