"""A session is one encounter being played: its history, its dice, and the commands that are about those."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pyapp.catalogue import GAMES, SYSTEMS, SystemName, game_of, load_everything, rules_of, ruleset
from pyapp.engine import gate
from pyapp.engine.commands import (
    Command,
    Number,
    Numbers,
    ParseError,
    Refusal,
    Text,
    Verb,
    When,
    Words,
    unknown,
    verb,
    words,
)
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.rules.roster import creature_fields
from pyapp.engine.state import Dice, Encounter, History, Rolled, Step, at_random
from pyapp.engine.text import Phrase, listed
from pyapp.formats import notation
from pyapp.formats.notation import manual
from pyapp.formats.saves import Save
from pyapp.session import monsters, overruling

UNDONE_ROLLS_KEPT = 5000

NEW_ENCOUNTER = Phrase("new-encounter", "A new {system} encounter.")
FROM_PLAYER = Phrase("from-player", "From {character}'s player, on device {device}: {line}")
"""The live table says this. It is declared here so that a log can be read without loading that."""


def new_history(rules: Ruleset) -> History:
    return History((Step(rules.new_encounter()),))


def own_verbs(**rules: Callable[..., Any]) -> Mapping[str, Verb]:
    """Declare commands that need more than the table, such as the history or a file."""
    return {name: verb(name, when=When.ALWAYS)(rule) for name, rule in rules.items()}


class Session:
    """A session plays commands one after another. It is to a frozen `Save` what a `Table` is to an encounter."""

    def __init__(self, history: History | None = None, chance: Callable[[int], int] = at_random) -> None:
        self.history = history or new_history(ruleset(next(iter(SYSTEMS))))
        self.chance = chance
        self.queue: list[int] = []
        self.undone_rolls: list[Rolled] = []
        self.find_monster: monsters.Lookup = monsters.no_library
        self.read_rulebook: Callable[[], bytes] = lambda: b"{}"
        """The page and the terminal set this, since each gets the manual in its own way."""
        self._own: Mapping[str, Verb] = _OWN_VERBS

    @staticmethod
    def of(save: Save, chance: Callable[[int], int] = at_random) -> "Session":
        session = Session(save.history, chance)
        session.queue, session.undone_rolls = list(save.queue), list(save.undone_rolls)
        return session

    @property
    def save(self) -> Save:
        return Save(self.history, tuple(self.queue), tuple(self.undone_rolls))

    def teach(self, verbs: Mapping[str, Verb]) -> "Session":
        """Add commands made by `own_verbs`. `do` passes the session to their rules first."""
        self._own = {**self._own, **verbs}
        return self

    @property
    def encounter(self) -> Encounter:
        return self.history.present.encounter

    @property
    def rules(self) -> Ruleset:
        return rules_of(self.encounter)

    @property
    def verbs(self) -> dict[str, Verb]:
        return {**gate.verbs_of(self.rules), **self._own}

    def table(self, dice: Dice | None = None) -> Table:
        return Table(self.rules, self.encounter, dice)

    def dice(self, called: Mapping[str, int] | None = None) -> Dice:
        """Make the dice for one try. Nothing is used up until its table is kept."""
        return Dice(self.chance, list(self.queue), list(self.undone_rolls), called or {})

    def verb(self, name: str) -> Verb:
        if found := self._own.get(name) or gate.verbs_of(self.rules).get(name):
            return found
        system = self.encounter.system
        if games := [game for game in GAMES if name in gate.verbs_of(ruleset(system, game))]:
            raise Refusal(f"{system} has no “{name}” with this game: it takes {listed(games, 'or')}.", "A1")
        if owners := [rules.name for rules in load_everything() if name in gate.verbs_of(rules)]:
            raise Refusal(f"{self.rules.name} has no “{name}”: that is a rule of {listed(owners)}.")
        raise unknown("command", name, self.verbs) if name else ParseError("Type a command. “help” lists them.")

    def parse(self, line: str) -> Command:
        name, rest = notation.split_verb(line)
        return notation.parse(name, rest, self.verb(name).params_in(self.rules))

    def write(self, command: Command) -> str:
        return notation.write(command, self.verb(command.verb).params_in(self.rules))

    def run(self, line: str) -> str:
        """Run a typed line, and return its answer as a transcript has it."""
        try:
            return self.do(self.parse(line)) or ""
        except Refusal as refusal:
            return f"refused: {refusal}"

    def do(self, command: Command, label: str = "") -> str | None:
        """Carry a command out, or raise a `Refusal`. A question gives its answer. Data needs a `label`."""
        table = self.table(self.dice())
        if command.data is None and (found := self.verb(command.verb)) and self.is_own(command):
            return found.rule(self, **found.read(table, command))
        answer = gate.play(table, command)
        if answer is None:
            self.keep(table, label or self.write(command))
        else:
            self.queue = table.dice.queue
        return answer

    def is_own(self, command: Command) -> bool:
        """Tell whether a command is about the session, and is not played on the table."""
        return command.verb in self._own

    def keep(self, table: Table, label: str) -> None:
        """Make what was played on a table the next step, unless it changed nothing and has no result."""
        self.queue, self.undone_rolls = table.dice.queue, table.dice.undone
        if table.results or table.encounter != self.encounter:
            step = Step(table.encounter, label, tuple(table.log), tuple(table.dice.made), gate.played_on(table))
            self.history = self.history.then(step)

    def begin(self, name: SystemName) -> None:
        """Start a new encounter."""
        step = Step(ruleset(name).new_encounter(), f"system {name}", (NEW_ENCOUNTER(name),))
        self.history = self.history.then(step)

    def queue_dice(self, faces: Annotated[tuple[int, ...], Numbers(Number(1, 1000), 5000), "Faces"] = ()) -> None:
        """Queue faces for the next rolls. With none, empty the queue."""
        self.queue = [*self.queue, *faces] if faces else []
        if faces:
            # Faces typed in after an undo are meant to replace what was rolled.
            self.undone_rolls = []

    def undo(self) -> None:
        """Take back the last command that changed something."""
        step = self.history.present
        self.history = self.history.undo()
        self.undone_rolls = [*step.rolls, *self.undone_rolls][:UNDONE_ROLLS_KEPT]

    def redo(self) -> None:
        """Give an undone command again."""
        self.history = self.history.redo()
        dice = self.dice()
        for rolled in self.history.present.rolls:
            dice.recall(rolled.key)
        self.undone_rolls = dice.undone

    def results(self) -> str:
        """List the last command's rolls, by the numbers that overrule takes."""
        return "\n".join(f"{n}. {each.sentence}" for n, (_, each) in enumerate(self.history.results, 1)) or "none"

    def overrule(
        self,
        line: overruling.Line,
        word: overruling.Word = "",
        *,
        to: overruling.NewTarget = None,
        settled: Sequence[Rolled] = (),
    ) -> None:
        """Overrule a line of the last result, or move a blow. The command is played again, with the same faces."""
        index, overruled = overruling.overruled(self.history, line, word, to)
        earlier, later = self.history.steps[:index], self.history.steps[index + 1 :]
        trial = Session.of(Save(History(earlier, (), self.history.old_log), tuple(self.queue)), self.chance)
        trial._play_again(overruled, settled)
        for step in later:
            # A check that no longer arises is refused, and so left out.
            with suppress(Refusal):
                trial._play_again(step, settled)
        self.history, self.queue = trial.history, trial.queue

    def _play_again(self, step: Step, settled: Sequence[Rolled]) -> None:
        """Play a step with its own faces. A roll that it did not make before may be among `settled`."""
        assert step.played
        table = self.table(Dice(self.chance, list(self.queue), [*step.rolls, *settled]))
        table.rulings.update(step.played.rulings)
        gate.play(table, Command(step.played.verb, step.played.args))
        # Faces that are not needed now stay with the step, in case the GM's word changes again.
        needed = {rolled.key for rolled in table.dice.made}
        table.dice.made += [rolled for rolled in step.rolls if rolled.key not in needed]
        self.keep(table, step.label)

    def monster(
        self,
        name: monsters.Wanted,
        copies: monsters.HowMany = "",
        *,
        rolled: monsters.Rolled = False,
        from_: monsters.FromGame = "",
        fields: Mapping[str, Words],
    ) -> None:
        """Add a monster from your library or the game's bestiary. It takes the fields of add."""
        fields = {**fields, **({"copies": (copies,)} if copies else {}), "rolled": words(rolled)}
        self.do(self.find_monster(self.table(), game_of(self.encounter), name, from_, fields), f"monster {name}")

    def help(self, command: Annotated[str, Text(), "Command", "Or a rule's number"] = "") -> str:
        """List the commands, or explain a command or a rule."""
        if number := manual.rule_number(command):
            return manual.quote_rule(number, self.read_rulebook(), self.encounter.system)
        return manual.explain(self.verb(command.lower()), self.table()) if command else manual.overview(self.verbs)


_OWN_VERBS = own_verbs(
    system=Session.begin,
    dice=Session.queue_dice,
    undo=Session.undo,
    redo=Session.redo,
    help=Session.help,
    results=Session.results,
    overrule=Session.overrule,
)
_OWN_VERBS = {**_OWN_VERBS, "monster": verb(when=When.ALWAYS, fields=creature_fields)(Session.monster)}
