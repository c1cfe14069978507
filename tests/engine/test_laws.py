"""Laws that hold in every system, whatever the GM does. `SEGUE_FIGHTS=2000` plays that many fights of each."""

import os
from collections import Counter
from copy import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from pyapp.catalogue import SYSTEMS
from pyapp.engine import gate
from pyapp.engine.commands.base import Command
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core import queries
from pyapp.engine.rules import validation
from pyapp.engine.state.encounter import Stage
from pyapp.engine.state.history import History, Step
from pyapp.formats import links
from pyapp.formats.saves import snapshot
from tests import strategies
from tests.engine import effect_laws
from tests.engine.plays import Play, by_the_laws

FIGHTS = int(os.environ.get("SEGUE_FIGHTS", "20"))
NEXT = Command("next")


def fork(encounter):
    """A session of its own, with dice that fall as in any other fork."""
    twin = strategies.seeded()
    twin.history = History((Step(encounter),))
    return twin


def outcome(session, command):
    try:
        answer = session.do(command)
    except Refusal as refusal:
        answer = f"refused: {refusal}"
    return answer, session.history.present.log, session.encounter


def without_reasons(data):
    if isinstance(data, dict):
        return {key: without_reasons(value) for key, value in data.items() if key != "why"}
    return [without_reasons(item) for item in data] if isinstance(data, list) else data


def now(session):
    return session.rules.scheduler.now(session.table())


class Fight(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.terms = system, {}

    @initialize(data=st.data())
    def prepare(self, data):
        self.session = data.draw(strategies.rosters(self.system))
        for _ in range(data.draw(st.integers(0, 2))):
            self.play(data.draw(strategies.commands(self.session)))
        self.play(Command("start"))

    @rule(times=st.integers(1, 3))
    def press_next(self, times):
        for _ in range(times):
            _, foreseen = next(gate.play_ahead(self.session.table()), (None, None))
            self.play(NEXT)
            assert foreseen in (None, now(self.session))

    @rule(data=st.data())
    def press_buttons_of_the_panel(self, data):
        for _ in range(3):
            self.play(data.draw(strategies.offered_commands(self.session, strategies.card_offers)))

    @rule(data=st.data())
    def press_any_button(self, data):
        self.play(data.draw(strategies.offered_commands(self.session)))

    @rule(data=st.data())
    def play_on(self, data):
        for _ in range(3):
            self.play(data.draw(strategies.commands(self.session)))

    @rule(data=st.data())
    def use_a_table_tool(self, data):
        self.play(data.draw(strategies.table_commands(self.session)))

    @rule(data=st.data())
    def give_odd_input(self, data):
        self.play(data.draw(strategies.odd_commands(self.session)))

    @rule(data=st.data())
    def a_snapshot_and_a_link_play_on_alike(self, data):
        encounter = self.session.encounter
        saved, linked = snapshot.read(snapshot.write(encounter)), links.read_gm(links.gm_fragment(encounter))
        twins = [fork(each) for each in (encounter, saved, linked)]
        for command in (data.draw(strategies.commands(self.session)), NEXT, NEXT):
            original, from_snapshot, from_link = (outcome(twin, command) for twin in twins)
            assert from_snapshot == original
            # A link keeps fewer of the reasons for each mark.
            if command.verb != "why":
                assert from_link[:2] == original[:2]
            assert without_reasons(snapshot.write(twins[2].encounter)) == without_reasons(snapshot.write(original[2]))

    def play(self, command):
        session = self.session
        before, table = copy(session), session.table()
        try:
            session.do(command)
        except Refusal:
            assert vars(session) == vars(before)
        if session.history is not before.history:
            self.undo_restores_and_repeats(before.encounter)
            if table.started:
                assert now(session).round >= now(before).round
                assert now(session).seconds >= now(before).seconds
            self.terms = by_the_laws(self.terms, Play(table, command, session.history.present))
            self.the_state_holds_together()
        # A fight that has ended would refuse nearly all the rest.
        if session.encounter.stage is Stage.FINISHED:
            session.do(Command("reopen"))

    def undo_restores_and_repeats(self, earlier):
        session, step = self.session, self.session.history.present
        session.undo()
        assert session.encounter == earlier
        # By the step's label, which must be the notation for the same command.
        assert session.run(step.label) == ""
        again = session.history.present
        assert (again.encounter, again.log, again.rolls) == (step.encounter, step.log, step.rolls)

    def the_state_holds_together(self):
        table = self.session.table()
        assert snapshot.read(snapshot.write(table.encounter)) == table.encounter
        validation.validate(table)
        assert all(queries.describe(table, creature) for creature in table.everyone)
        if table.started:
            self.the_track_can_be_drawn(table)
        for offer in strategies.all_offers(table):
            strategies.asked(offer, self.session)
            if not offer.asks:
                answer, *_ = outcome(fork(table.encounter), offer.command)
                # A button that is a Next is refused when Next is: if ending the turn would leave nobody to act.
                assert answer is None or (offer.command.verb == "next" and answer.endswith("(G10)"))

    def the_track_can_be_drawn(self, table):
        lanes = table.scheduler.lanes(table)
        axis = table.scheduler.axis(table, lanes)
        keys = Counter(mark.key for lane in lanes for mark in lane.marks)
        assert axis.first < axis.last
        assert [key for key, times in keys.items() if times > 1] == []
        assert Counter(lane.owner for lane in lanes if lane.owner in table.everyone) == Counter(table.present)
        assert set(table.scheduler.now(table).acting) <= {creature.id for creature in table.present}

    @rule()
    def timed_effects_run_out(self):
        """Four rounds are played on a fork, with one more creature who is always there to act."""
        ahead, terms = fork(self.session.encounter), self.terms
        timed = any(each.rounds or each.segments or each.turn_of for each in ahead.encounter.effects)
        if not timed or ahead.encounter.stage is not Stage.RUNNING:
            return

        def play(command):
            table, history = ahead.table(), ahead.history
            ahead.do(command)
            if ahead.history is history:
                return terms
            return by_the_laws(terms, Play(table, command, ahead.history.present))

        terms = play(Command("add", {"name": ("Witness",)}))
        terms, began = effect_laws.if_only_time_passes(terms, ahead.table()), now(ahead).round
        while terms and now(ahead).round <= began + 3:
            wounded = [ahead.table().creature(wound.who) for wound in getattr(ahead.table().fight, "wounds", ())]
            terms = play(Command("concentrate", {"who": (wounded[0].name,)}) if wounded else NEXT)

    @rule(data=st.data())
    def leave_an_effect_waiting(self, data):
        """Chance alone seldom removes the very creature that an effect waits on."""
        names = [who.name for who in self.session.table().everyone]
        if len(names) > 2:
            owner, target = data.draw(st.permutations(names))[:2]
            edge = data.draw(st.sampled_from(("start", "end")))
            self.play(Command("effect", {"targets": (target,), "label": ("marked",), "until": (f"{edge}:{owner}",)}))
            self.play(data.draw(strategies.commands(self.session)))
            self.play(Command("remove", {"who": (owner,)}))
            self.timed_effects_run_out()


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=FIGHTS, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_roster_can_be_taken_to_any_other_system(system, data):
    prepared = data.draw(strategies.rosters(system))
    strategies.attempt(prepared, data.draw(strategies.table_commands(prepared)))
    for other in SYSTEMS:
        session = fork(prepared.encounter)
        session.do(Command("switch", {"name": (other,)}))
        assert session.run("roster") == prepared.run("roster")
        assert snapshot.read(snapshot.write(session.encounter)).system == other


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_laws_hold(system):
    budget = settings(
        max_examples=FIGHTS,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Fight(system), settings=budget)
