"""How attacks, saves and checks came out, as the players may hear it. The GM's sentences are never read here."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from pyapp.engine.commands.combat import SAVES
from pyapp.engine.core import Table
from pyapp.engine.player_view.censor import UNSEEN, Censor
from pyapp.engine.rules.secrecy import is_in_view
from pyapp.engine.state import Side, Step
from pyapp.engine.state.results import Degree, Result, ResultKind

MOST_RESULTS = 8

_ATTACKS = ("misses", "misses", "hits", "critically hits")
_SAVES = ("critically fails", "fails", "passes", "critically passes")


@frozen
class PlayerResult:
    """This is an attack on anyone in view, or a party member's save or check."""

    who: str
    """This names the target of an attack, or whoever made the save or the check."""
    degree: Degree
    round: int
    """This tells it from a like result of another round."""
    by: str = ""
    """This is empty, and so is `action`, if the players do not see who acted."""
    action: str = ""
    purpose: str = ""
    """This names a save or a check, and is empty for an attack."""
    dc: int | None = None
    total: int | None = None
    damage: int | None = None

    @property
    def text(self) -> str:
        """Word it briefly, for the whole table."""
        damage = "" if self.damage is None else f": {self.damage or 'no'} damage"
        if not self.purpose:
            return f"{self._source or UNSEEN.capitalize()} {_ATTACKS[self.degree.rank]} {self.who}{damage}."
        what = f"against {self._source}" if self.by else f"the {_in_a_sentence(self.purpose)}"
        return f"{self.who} {_SAVES[self.degree.rank]} {what}{damage}."

    @property
    def full_text(self) -> str:
        """Word it with the DC and the total, for the player whose save or check it was."""
        if not self.purpose:
            return self.text
        dc = "" if self.dc is None else f"DC {self.dc} "
        what = f"the {dc}{_in_a_sentence(self.purpose)}" + (f" against {self._source}" if self.by else "")
        total = "" if self.total is None else f" with {self.total}"
        damage = "" if self.damage is None else f", and takes {self.damage or 'no'} damage"
        return f"{self.who} {_SAVES[self.degree.rank]} {what}{total}{damage}."

    @property
    def _source(self) -> str:
        return f"{self.by}'s {self.action}" if self.by else ""


def _in_a_sentence(purpose: str) -> str:
    """Turn `Death save` into `death save` and `Concentration` into `concentration check`, but keep `Dex save`."""
    named = purpose if purpose.endswith((" save", " check")) else f"{purpose} check"
    return named if named.split()[0].casefold() in SAVES else named.lower()


@frozen
class Telling:
    """This copies what the players may know of the results that led up to a public moment."""

    table: Table
    steps: Sequence[Step]
    """The last of these is that moment."""
    names: Mapping[int, str]
    censor: Censor
    reveals_hp: bool

    def latest(self, about: int | None = None) -> tuple[PlayerResult, ...]:
        """Give the last results that the players may hear, with the checks since. `about` keeps one creature's.

        They outlast other commands, because their going would show that the GM had done something secret.
        """
        told: list[PlayerResult] = []
        for then, step in self._recent():
            assert step.played
            wanted = [each for each in step.played.results if about in (None, each.who)]
            public = [each for each in (self._public(result, then) for result in wanted) if each]
            told[:0] = public
            if public and not step.played.settles:
                break
        return tuple(told[-MOST_RESULTS:])

    def _recent(self) -> Iterator[tuple[Table, Step]]:
        """Go back through the steps of this round and the last that have results."""
        for step in reversed(self.steps):
            # Only a new encounter has given out no id.
            if not step.encounter.last_id:
                return
            if step.played and step.played.results:
                then = Table(self.table.rules, step.encounter)
                if _round(then) < _round(self.table) - 1:
                    return
                yield then, step

    def _public(self, result: Result, then: Table) -> PlayerResult | None:
        who, by = self._name(result.who, then), self._name(result.by, then)
        if not who or result.degree is None or result.secret:
            return None
        party = then.creature(result.who).side is Side.PARTY
        damage = result.damage if party or self.reveals_hp else None
        told = PlayerResult(
            who, result.degree, _round(then), by, self.censor(result.action) if by else "", damage=damage
        )
        # An unseen creature's miss would give it away.
        if result.kind is ResultKind.ATTACK and (by or (party and result.degree.succeeds)):
            return told
        # A foe's save would show its legendary resistance, as the failure turned into a pass.
        if result.kind in (ResultKind.SAVE, ResultKind.CHECK) and party:
            dc = result.dc if result.kind is ResultKind.SAVE else None
            return evolve(told, purpose=result.purpose, dc=dc, total=result.total)
        return None

    def _name(self, creature_id: int | None, then: Table) -> str:
        """Name a creature that the players saw then and see now."""
        creature = then.find(creature_id)
        return self.names.get(creature.id, "") if creature and is_in_view(then, creature) else ""


def _round(table: Table) -> int:
    return table.scheduler.now(table).round if table.started else -1
