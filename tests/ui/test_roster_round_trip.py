"""An exported roster reads back, and a sheet's columns for the fields of `add` are checked."""

from contextlib import suppress
from itertools import combinations

import pytest

from pyapp.catalogue import SYSTEMS, ruleset
from pyapp.engine.commands import Choice, Choices, Flag, Number, Numbers, Other, Refusal, Text, command
from pyapp.engine.commands.combat import Defences, Saves
from pyapp.engine.rules import roster
from pyapp.engine.rules.targets import Names
from pyapp.engine.state.statistics import Challenge
from pyapp.formats.exporters import roster as exporter
from pyapp.systems.custom.cards import CardName
from pyapp.systems.custom.fields import Quarters
from pyapp.systems.custom.recipe import ScoreDice
from tests.ui.tabs import Tab

NAMES = ["# 1 Fan", "=x", "'=x", "Gob 2", "Total", "Zoë, the Bold", "Name", "-"]


def samples(param):
    """Give values of a field by its kind, so that a new field is covered as soon as it is declared."""
    match param.kind:
        case Flag():
            return [True]
        case Choices(options=options):
            return [*zip(options), *combinations(options, 2)]
        case Choice(options=options):
            return options
        case Challenge():
            return ["0", "1/3", "1/8", "12"]
        case Quarters():
            return ["5.75", "-0.25", "-2", "300"]
        case ScoreDice():
            return ["3d6", "1d10+2"]
        case CardName():
            return ["10♥", "Joker", "7"]
        case Numbers():
            return [(3, 7)]
        case Number(least=least):
            return [3, *([-2] if least < 0 else [0] if least == 0 and "hp" not in param.key else [])]
        case Saves():
            return [("dex:5", "will:-1")]
        case Defences(numbered=numbered):
            return [("fire", "physical/cold iron/magic"), *([("cold:5",)] if numbered else [])]
        case Names():
            return [NAMES[:2], NAMES[-3:-2]]
        case Saves():
            return [("dex:5", "con:-1"), ("fort:0",)]
        case Defences():
            return [("fire", "physical/magic/cold iron"), ("cold:5",)]
        case Other():
            return [NAMES[0]]
        case Text():
            return ['Owes "Bo", 5 gp;\n\n=1+1\n - a list\n\'@home', "-", "# 1"]
    raise AssertionError(f"Give {param.key} some values.")


def imported(system, text):
    tab = Tab(f"system {system}")
    tab.send("pasted", {"text": text})
    preview = tab.text("dialog")
    tab.submit("import_these")
    return tab, preview


def rows(session):
    return [roster.written(session.rules, each) | {"group": each.group} for each in session.encounter.creatures]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_field_reads_back(system):
    session = Tab(f"system {system}", "add Rat x3 group").session
    cases = [{param.key: value} for param in roster.creature_fields(ruleset(system)) for value in samples(param)]
    names = [*(f"Case{number}" for number in range(len(cases))), *NAMES]
    for name in names:
        session.do(command("add", name=name, hp=19, level=2))
    covered = set()
    for name, fields in zip(names, cases, strict=False):
        # Not every value of a field's kind is allowed, as with a feat that needs others.
        with suppress(Refusal):
            session.do(command("set", who=name, **fields))
            covered |= fields.keys()
    assert covered == {param.key for param in roster.creature_fields(session.rules)}
    tab, _ = imported(system, exporter.write(session.rules, session.history))
    assert rows(tab.session) == rows(session)


def test_a_roster_keeps_its_whole_bonuses_in_another_system():
    session = Tab("system pf2", "add Ezren mod=7 dex=16").session
    tab, preview = imported("5e2024", exporter.write(session.rules, session.history))
    assert tab.ask("show Ezren bonus") == "7"
    assert "Init is +7, so mod is 4 here, not 7." in preview


def test_a_column_of_modifiers_needs_no_init():
    tab, preview = imported("fluid", "Name,HP,AC,Dex,mod,feats\nAsh,5,10,14,1,improved\nBo,5,10,14,,improved")
    assert (tab.ask("show Ash bonus"), tab.ask("show Bo bonus")) == ("7", "6")
    assert "could be read" not in preview


def test_a_bad_cell_is_pointed_out_and_left_blank():
    tab, preview = imported("countup", "Name,HP,Dex,Usual recovery,reductions,Notes\nAsh,5,12,slow,1d2,Limps")
    assert "Usual recovery: “slow” is not a whole number" in preview
    assert ("recovery" in tab.creature("Ash").origin.blanks, tab.creature("Ash").note) == (True, "Limps")
