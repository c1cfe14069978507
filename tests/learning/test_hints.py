"""Each feat, option and field says what it does, in the form where it is chosen and not only on a hover."""

import pytest

from pyapp.catalogue import GAMES, SYSTEMS, ruleset
from pyapp.engine.commands import Choices, Trait
from pyapp.engine.gate import params_of
from pyapp.ui.views.editing import SCORES
from pyapp.ui.views.manual_links import PUBLISHED
from tests.ui.tabs import Tab, text_of

# These only name a thing, or pick one.
PLAIN = {"name", "who", "targets", "label"}
PLAIN_LABELS = {"Name", "Title", "Effect", "Amount"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_field_of_a_creature_an_effect_or_an_action_and_no_option_lacks_its_hint(system):
    verbs = ("add", "set", "effect", "action", "option", "reveal")
    params = {each for game in GAMES for verb in verbs for each in params_of(ruleset(system, game), verb).values()}
    listed = [each for each in params if each.key not in PLAIN and Trait.UNLISTED not in each.traits]

    assert {each.label for each in listed if not each.hint} == set()
    choices = [each.kind for each in listed if isinstance(each.kind, Choices)]
    assert [option for kind in choices for option in kind.options if not kind.hints.get(option)] == []


def unexplained(forms):
    """Name the fields that are drawn with no small print. The six scores share one line."""
    for form in forms:
        # A list of boxes to tick is explained as a whole.
        listed = {id(each) for each in form.iterfind(".//fieldset//label")}
        for field in (each for each in form.iterfind(".//*[@class]") if id(each) not in listed):
            key = next((each.get("name") for each in field.iterfind(".//*[@name]")), None)
            is_field = {"field", "check"} & set(field.get("class").split())
            if is_field and key not in (*PLAIN, *SCORES) and field.find(".//small") is None:
                yield text_of(field.find(".//span"))


@pytest.mark.parametrize("system", [*PUBLISHED, "5e2024", "pf2", "d20", "custom"])
def test_the_forms_show_those_hints(system):
    tab = Tab(f"system {system}")
    forms = [tab.form("add_one"), *tab.drawn("axis").iter("form")]
    tab.send("example", system=system)
    forms += tab.drawn("now").iter("form")
    for name in ("creature", "edit", "effect", "action", "hit"):
        tab.send("sheet", name=name, who=tab.state.encounter.creatures[0].id)
        forms += tab.drawn("sheet").iter("form")
    tab.press("Menu")
    forms += tab.drawn("dialog").iter("form")

    assert set(unexplained(forms)) - PLAIN_LABELS == set()


def test_a_feat_says_what_it_does_where_it_is_taken_and_where_it_is_used():
    tab = Tab("system fluid", "add Wren bab=6 feats=improved,rapid")
    assert "Rapid Assault Lowers its AC" in text_of(tab.form("add_one"))

    tab.run("start")
    assert "Lowers its AC, for half as much on its count" in tab.text("now")
