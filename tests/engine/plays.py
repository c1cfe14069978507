"""One accepted command, and the laws of turns and effects that it must keep."""

from functools import cached_property

from attrs import frozen

from pyapp.engine import gate
from pyapp.engine.commands.base import Command
from pyapp.engine.core.table import Table
from pyapp.engine.state.dice import Dice
from pyapp.engine.state.history import Step
from tests.engine import effect_laws, turn_laws


@frozen(slots=False)
class Play:
    before: Table
    command: Command
    step: Step

    @property
    def verb(self):
        return self.command.verb

    @cached_property
    def after(self):
        return Table(self.before.rules, self.step.encounter)

    @cached_property
    def args(self):
        return gate.verbs_of(self.before.rules)[self.verb].read(self._with_its_dice(), self.command)

    def field(self, key):
        """An argument that the verb leaves to the system, or to the creature, to read."""
        params = gate.verbs_of(self.before.rules)[self.verb].params_in(self.before.rules)
        param = next((param for param in params if param.key == key), None)
        return param and param.read(self.command.args.get(key, ()), self._with_its_dice())

    def _with_its_dice(self):
        return Table(self.before.rules, self.before.encounter, Dice(undone=list(self.step.rolls)))

    def names(self, who, *verbs):
        """Whether it is one of these commands, given about this creature."""
        return self.verb in verbs and self.args["who"].id == who.id

    def fell(self, who):
        """Even if it was healed again before the command was over."""
        return turn_laws.fell(who, self.step.log)

    def was_down(self, who):
        """At any time during the command."""
        earlier = self.before.find(who.id)
        return who.down or bool(earlier and earlier.down) or self.fell(who)

    @cached_property
    def newcomers(self):
        known = {who.id for who in self.before.present} if self.before.started else set()
        return [who for who in self.after.present if who.id not in known]

    @cached_property
    def dismissed(self):
        """The summons that left because nothing sustained them any more (E2)."""
        return [who for who in self.before.everyone if who.sustained_by and not self.after.find(who.id)]

    def faces(self, who, purpose):
        """Its own, or its group's (G8)."""
        rolls = (each for each in self.step.rolls if each.roll.purpose == purpose)
        return [each.faces[0] for each in rolls if self.after.creature(each.roll.who).roller == who.roller]


def by_the_laws(terms, play):
    """Check one command. The terms of effects are all that the laws remember from one to the next."""
    if not play.after.started:
        return terms
    turn_laws.check(play)
    return effect_laws.follow(terms, play)
