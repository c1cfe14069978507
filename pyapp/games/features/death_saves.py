"""Death saves of a party member who is down."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import evolve, field, frozen

from pyapp.engine.commands import Card, NumberOr, Offer, Refusal, Style, command, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.health import heal
from pyapp.engine.rules.targets import Who
from pyapp.engine.state import Creature, Side, without
from pyapp.engine.text import Phrase, Sentence, Tone

TALLY = Phrase("death-tally", "{successes} passed, {failures} failed")
SETTLED = Phrase("death-settled", "{dead:stable|dead}")
SAVES = Phrase("death-save", "{who} {passed:fails|passes} a death save[ with {face}]: {standing}.")
HURT = Phrase("hurt-while-down", "{who} is hurt while down: {standing}.")
TENDED = Phrase("tended", "{who} is tended: {standing}.")
FROM_A_TWENTY = Phrase("from-a-twenty", "from a 20 on a death save")

Face = Annotated[int | str | None, NumberOr(1, 20, ("pass", "fail", "stable")), "Die"]


@frozen
class Tally:
    successes: int = 0
    failures: int = 0
    rolled_in: int = 0
    """The last save was made in this round."""

    @property
    def settled(self) -> bool:
        return max(self.successes, self.failures) >= 3

    @property
    def standing(self) -> Sentence:
        return SETTLED(self.failures >= 3) if self.settled else TALLY(self.successes, self.failures)


@frozen
class Tallies:
    death_saves: Mapping[int, Tally] = field(factory=dict)


def _tally(table: Table, creature: Creature) -> Tally | None:
    """Give a creature's tally, or None if it is not dying."""
    if creature.down and creature.side is Side.PARTY:
        return table.state(Tallies).death_saves.get(creature.id, Tally())
    return None


def _record(table: Table, who: Creature, tally: Tally, phrase: Phrase, *details: object) -> None:
    table.change_state(Tallies, death_saves={**table.state(Tallies).death_saves, who.id: tally})
    table.say(phrase(who, *details, tally.standing, tone=Tone.NOTICE if tally.settled else Tone.PLAIN))


@verb("deathsave")
def death_save(table: Table, who: Who, face: Face = None) -> None:
    """A death save: the d20's face, pass, fail, or stable. With none, it is rolled."""
    tally = _tally(table, who)
    if tally is None:
        raise Refusal(f"{who} is not a party member who is down.")
    if tally.settled:
        raise Refusal(f"{who} is {tally.standing}.")
    face = table.roll(20, who, "Death save") if face is None else face
    if face == 20:
        heal(table, who, 1 - (who.current_hp or 0), FROM_A_TWENTY())
    elif face == "stable":
        _record(table, who, Tally(successes=3), TENDED)
    else:
        passed = face == "pass" if isinstance(face, str) else face >= 10
        failures = 0 if passed else 2 if face == 1 else 1
        tally = Tally(tally.successes + passed, tally.failures + failures, table.scheduler.round(table))
        _record(table, who, tally, SAVES, passed, face if isinstance(face, int) else None)


class DeathSaves(Feature):
    """A party member who is down makes death saves, until three have passed or three have failed."""

    verbs = (death_save,)
    state = Tallies
    facts = {"death-saves": lambda table, who: str(tally.standing) if (tally := _tally(table, who)) else "none"}

    def on_wounded(self, table: Table, before: Creature, damage: int) -> None:
        """Count one failure. A creature that was stable starts dying again."""
        tally = _tally(table, before)
        if tally and tally.failures < 3:
            tally = Tally(rolled_in=tally.rolled_in) if tally.settled else tally
            _record(table, before, evolve(tally, failures=tally.failures + 1), HURT)

    def on_rose(self, table: Table, creature: Creature) -> None:
        table.change_state(Tallies, death_saves=without(table.state(Tallies).death_saves, creature.id))

    def badges(self, table: Table) -> Iterator[tuple[int, str]]:
        return ((who.id, str(tally.standing)) for who in table.everyone if (tally := _tally(table, who)))

    def turn_card(self, table: Table, creature: Creature, card: Card) -> Card:
        tally = _tally(table, creature)
        if tally is None:
            return card
        card = evolve(card, lines=(f"Down. Death saves: {tally.standing}.",))
        if tally.settled or tally.rolled_in == table.scheduler.round(table):
            return card
        save = command("deathsave", who=creature)
        offers = Offer("Death save", save, ("face",), Style.INLINE), Offer("Roll", save)
        return evolve(card, offers=offers, urgent=True)

    def offers(self, table: Table, creature: Creature) -> Iterator[Offer]:
        tally = _tally(table, creature)
        if tally and not tally.settled:
            for label, face in (("Passed death save", "pass"), ("Failed death save", "fail"), ("Stabilize", "stable")):
                yield Offer(label, command("deathsave", who=creature, face=face))
