"""The initiative check: a d20 and a bonus, and the ability scores that it can come from (C1, F1, G8)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

from attrs import evolve, frozen

from pyapp.engine.commands import Trait, Words, words
from pyapp.engine.core import Stat, queries
from pyapp.engine.rules.common_fields import number_in
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import IMPROVED_INITIATIVE, StatBlock
from pyapp.engine.state.encounter import MODIFIER, Creature, modifier
from pyapp.engine.state.statistics import Scores
from pyapp.engine.text import Check, Phrase, Term, summed
from pyapp.systems.turns import TieBreak, TurnFeature, Turns

INITIATIVE = Phrase("initiative", "Initiative {check}.")
FIXED = Phrase("fixed", "Fixed on {count}.", "P3")
ENTERS = Phrase("enters", "{who}: {reason}")
HIGHER_BONUS = Phrase("higher-bonus", "higher bonus, {winner:+} over {loser:+}")


class Ability(NamedTuple):
    name: str
    score: int

    @property
    def modifier(self) -> int:
        return modifier(self.score)


def dexterity(creature: Creature) -> Ability:
    return Ability("Dex", creature.stats[Scores].dex)


def better_first(creature: Creature) -> tuple[Ability, Ability]:
    """Give Dexterity and Intelligence, the better first."""
    dex, intelligence = dexterity(creature), Ability("Int", creature.stats[Scores].int_)
    return (intelligence, dex) if intelligence.score > dex.score else (dex, intelligence)


@frozen
class Modifier:
    mod: Annotated[int, MODIFIER, "Initiative modifier", "Other than from abilities", Trait.MAIN, Trait.BONUS] = 0


def bonus(table: Turns, creature: Creature) -> int:
    return queries.bonus(table, creature, Stat.INITIATIVE)


@frozen
class InitiativeCheck(TurnFeature):
    """Each creature's count is a d20 plus the terms that `bonus_terms` makes from its `fields`."""

    fields: tuple[type, ...]
    bonus_terms: Callable[[Creature], list[Term]]
    rule: str = ""
    main_fields: tuple[str, ...] = ()
    """The terms come from these ability scores too."""
    printed_in: tuple[str, ...] = ()
    """These games print this very bonus in their stat blocks."""
    improved_as: tuple[str, str] | None = None
    """Improved Initiative is imported as this field and value, and not as part of the modifier."""

    facts = {"bonus": bonus}

    def terms(self, table: Turns, creature: Creature, stat: Stat) -> list[Term]:
        return self.bonus_terms(creature) if stat is Stat.INITIATIVE else []

    def describe(self, table: Turns, creature: Creature) -> str:
        return summed(20, queries.terms(table, creature, Stat.INITIATIVE)).text

    def new_turns(self, table: Turns, creatures: Sequence[Creature]) -> Iterator[Turn]:
        """Roll for each creature or group. A total that was called for one of a group serves the others too."""
        checks = {c.roller: Check(c.init) for c in reversed(creatures) if c.init is not None}
        for who in creatures:
            if who.roller not in checks:
                keep = queries.keep(queries.leanings(table, who, Stat.INITIATIVE))
                checks[who.roller] = table.check(who, "Initiative", bonus(table, who), keep)
            check = checks[who.roller] if who.init is None else Check(who.init)
            if check.face is not None:
                check = evolve(check, total=check.face + bonus(table, who))
            explained = check.explain(queries.terms(table, who, Stat.INITIATIVE))
            reason = FIXED(check.total) if who.event else INITIATIVE(explained, rule=self.rule)
            table.say(ENTERS(who, reason, rule=reason.rule))
            yield Turn(who.id, check.total, who.id, why=(reason,))

    def import_fields(self, table: Turns, block: StatBlock, creature: Creature, fields: dict[str, object]) -> None:
        """Take a printed bonus as it is if it is meant for this check. Otherwise the check's own formula adds to it."""
        improved = IMPROVED_INITIATIVE if block.improved_initiative else 0
        if block.initiative is None:
            doubted = any(doubt.field == "initiative" for doubt in block.doubts)
            unsettled = doubted or block.modifiers.dexterity is None or "dex" not in self.main_fields
            fields["mod"] = None if unsettled else improved
        elif block.game is None or block.game in self.printed_in:
            # A GM's own list names no game, and gives the bonus for the one being played.
            fields["mod"] = block.initiative - bonus(table, creature)
        else:
            fields["mod"] = (block.other_initiative or 0) + improved
        if block.rolled is not None:
            fields["init"] = block.rolled
        if improved and self.improved_as and isinstance(mod := fields["mod"], int):
            fields.update([("mod", mod - improved), self.improved_as])

    def to_common(self, table: Turns, creature: Creature, fields: dict[str, Words]) -> None:
        """Turn `mod`, whose meaning differs among checks, into fields that mean one thing.

        `extra` comes on top of Dexterity and Improved Initiative, and `perception` is the bonus in Pathfinder 2.
        `bonus` is a whole bonus that was given for any system. It holds until the creature's own has been changed.
        """
        if fields.get("bonus") != words(bonus(table, creature)):
            fields.pop("bonus", None)
        mod, is_blank = number_in(fields, "mod"), fields.pop("mod", None) == ()
        extra = () if is_blank else words(mod - self._folded_into_mod(fields))
        if "dex" in self.main_fields:
            fields["extra"] = extra
        elif fields.setdefault("extra", extra) != extra or "perception" in fields:
            fields["perception"] = () if is_blank else words(mod)

    def from_common(self, table: Turns, creature: Creature, fields: dict[str, Words]) -> None:
        """Work out `mod`. A member of a party saved in format 1 has only that, and it stands."""
        if "dex" not in self.main_fields and fields.get("perception"):
            fields["mod"] = fields["perception"]
        elif fields.get("bonus"):
            fields["mod"] = words(number_in(fields, "bonus") - bonus(table, creature))
        elif fields.get("extra") == ():
            fields["mod"] = ()
        elif "extra" in fields or "mod" not in fields:
            fields["mod"] = words(number_in(fields, "extra") + self._folded_into_mod(fields))
        if "dex" in self.main_fields:
            fields.pop("extra", None)

    def _folded_into_mod(self, fields: Mapping[str, Words]) -> int:
        """Give the part of the bonus that this check holds in `mod`, and that another has a field of its own for."""
        feat = IMPROVED_INITIATIVE if "improved" in fields.get("feats", ()) and not self.improved_as else 0
        return feat if "dex" in self.main_fields else feat + modifier(number_in(fields, "dex", 10))


class HigherBonus(TurnFeature):
    """The higher initiative bonus wins a tie."""

    def tie_breaks(self, table: Turns, creature: Creature, turn_id: int) -> list[TieBreak]:
        total = bonus(table, creature)
        return [TieBreak(total, HIGHER_BONUS, (total,))]


DEXTERITY_CHECK = InitiativeCheck(
    (Modifier,),
    lambda who: [Term(dexterity(who).modifier, "Dex"), Term(who.stats[Modifier].mod, "modifier")],
    main_fields=("dex",),
    printed_in=("3.5", "pf1", "5e2014", "5e2024"),
)
