"""The form that defines a custom turn order, and the page of a fight that is played by one."""

import json
import re
from random import Random

import pytest

from pyapp.formats.exporters import order
from pyapp.systems.custom.recipe import Recipe, recipe_of
from pyapp.systems.recipes import RECIPES
from pyapp.ui.intents.outcomes import Status
from tests.ui.tabs import Tab, filled, text_of

CAST = ("add Ana side=party hp=9", "add Bo side=party hp=9", "add Orc x2 group hp=9")


def recipe(tab):
    return recipe_of(tab.state.table())


def form(tab):
    return tab.drawn().find(".//*[@id='recipe']")


def questions(tab):
    return {
        text_of(each[0]): [text_of(button) for button in each.iter("button")] for each in form(tab).iter("fieldset")
    }


def outcome(tab):
    return text_of(form(tab).find(".//p"))


def sample(tab):
    return [[text_of(turn) for turn in turns] for turns in form(tab).iter("ol")]


def steps(tab):
    return [text_of(step) for step in tab.drawn("steps")]


def test_the_sentence_and_the_sample_follow_each_tap():
    tab = Tab("system custom")
    assert sample(tab) == [["19Orc", "14Bo", "10Ana", "7Wolf"]]

    tab.press("The lowest")
    assert sample(tab) == [["7Wolf", "10Ana", "14Bo", "19Orc"]]

    tab.press("Each side")
    tab.press("Every round")
    tab.press("A roll-off")
    tab.press("The party")
    assert outcome(tab) == (
        "Each side rolls 1d20 in every round. The lowest goes first, all its members together. "
        "A tie goes to the higher modifier, then to the party, then to a roll-off. A round is 6 seconds."
    )
    assert sample(tab) == [["7Ana", "7Bo", "18Orc", "18Wolf"], ["3Orc", "3Wolf", "12Ana", "12Bo"]]


def test_no_tap_leads_to_an_impossible_pairing():
    tab, random, seen = Tab("system custom"), Random(0), set()
    for _ in range(120):
        buttons = list(random.choice(list(form(tab).iter("fieldset"))).iter("button"))
        assert tab.use(random.choice(buttons)) is Status.DONE
        assert list(recipe(tab).faults()) == []
        assert sample(tab)
        seen.add(recipe(tab))
    assert len(seen) > 30


def test_a_choice_takes_away_the_questions_that_it_rules_out():
    tab = Tab("system custom", "recipe passes")
    assert "Who goes first?" in questions(tab)

    tab.press("A playing card")
    assert list(questions(tab)) == ["Start from", "Who is next?", "What gives a score?"]
    assert recipe(tab).passes is None

    tab.press("Round the table")
    assert questions(tab)["What gives a score?"] == ["Dice", "A fixed number"]


def test_a_pairing_that_was_typed_shows_its_reason_and_can_be_tapped_away():
    tab = Tab("system custom", "option roll=cards order=pick")
    assert "Cards say who is next" in outcome(tab)

    tab.press("Whoever is picked")
    assert recipe(tab) == Recipe(order="pick")


def test_bad_dice_are_refused_in_the_form():
    tab = Tab("system custom")
    box = next(each for each in form(tab).iter("form") if "roll" in filled(each))
    assert tab.use(box, {"roll": "3x6"}) is Status.REFUSED
    assert "“3x6” is not dice" in tab.reply


@pytest.mark.parametrize("name", RECIPES)
def test_a_ready_made_recipe_is_one_tap_and_names_its_games(name):
    tab = Tab("system custom", "option first=low holding=yes")
    tab.press(RECIPES[name].title)
    assert recipe(tab) == recipe(Tab("system custom", f"recipe {name}"))
    assert f"Like {RECIPES[name].like}." in text_of(form(tab))


@pytest.mark.parametrize("name", ["popcorn", "alternating"])
def test_picking_shows_no_number_but_the_round(name):
    tab = Tab("system custom", f"recipe {name}", "add Ana side=party", "add Bo side=party", "add Orc", "event Lair 20")
    assert "Initiative" not in tab.text("lanes")
    tab.run("start")
    assert tab.press("Bo") is Status.DONE

    for track in ("lanes", "strip"):
        tab.send("reshape", shape=track)
        shown = "".join(tab.text(slot) for slot in ("now", "steps", "axis", "lanes", "upcoming", "latest"))
        assert set(re.findall(r"(?:Round |R)?\d+", shown)) <= {"Round 1", "Round 2", "R6"}


def test_the_strip_has_a_card_for_each_turn():
    tab = Tab("system custom", "recipe cards", "add Ana", "add Hydra turns=2", "dice 8 1 52", "start")
    assert steps(tab) == ["JokerHydra", "K♥Ana", "2♣Hydra", "Round 2a new order"]
    looks = [mark.get("class").split()[3] for mark in tab.drawn("steps").iter("button")]
    assert looks == ["black-card", "red-card", "black-card"]


def test_passes_have_their_zones_on_a_wide_screen_and_a_narrow_one():
    tab = Tab("system custom", "option roll=none passes=10", "add Sam mod=21", "add Guard mod=12", "start")
    assert tab.text("axis") == "pass 1pass 2pass 3"

    tab.platform.narrow = True
    tab.send("redraw")
    rows = [text_of(row).removesuffix("HP").strip() for row in tab.drawn("lanes")]
    assert rows == ["pass 1", "21Sam", "12Guard", "pass 2", "11Sam", "2Guard", "pass 3", "1Sam"]


def answer_the_dialog(tab, *results):
    keys = [rolled.key for rolled in tab.state.dice_call.asked]
    return tab.submit("called", dict(zip(keys, results, strict=True)))


def test_a_reroll_asks_for_the_partys_totals_and_adds_their_quarters():
    tab = Tab(
        "system custom", "option roll=2d6+1d4 reroll=yes", "add Ana side=party mod=2.5", "add Orc", "start", "next"
    )
    tab.load_dice(1)
    assert tab.press("Next") is Status.ASKING
    assert "Ana 2d6+1d4 + 2" in tab.text("dialog")

    answer_the_dialog(tab, "11")
    assert tab.ask("order") == "Ana 11.5, Orc 3"


def test_a_side_is_asked_for_one_face():
    tab = Tab("system custom", "recipe sides", *CAST)
    tab.load_dice(1, 2)
    tab.press("Start")
    assert answer_the_dialog(tab, "7") is Status.REFUSED

    answer_the_dialog(tab, "5")
    assert tab.ask("order") == "Ana 5, Bo 5, Orc 1 2, Orc 2 2"


def test_a_card_that_the_table_drew_is_not_dealt_again_and_outlasts_an_undo():
    tab = Tab("system custom", "recipe cards", "add Orc", "add Ana side=party", "add Bo side=party")
    tab.load_dice(3)
    tab.press("Start")
    ace = next(option.get("value") for option in tab.drawn("dialog").iter("option") if option.text == "A♠")

    answer_the_dialog(tab, "", ace)
    assert tab.ask("order") == "Bo A♠, Orc A♥, Ana A♦"

    tab.run("undo")
    tab.press("Start")
    tab.submit("called")
    assert tab.reloaded().ask("order") == "Bo A♠, Orc A♥, Ana A♦"


@pytest.mark.parametrize("crowd", [1, 12])
def test_a_swap_is_made_from_a_creatures_sheet(crowd):
    tab = Tab("system custom", "add Ana init=20", "add Bo init=10", f"add Rat x{crowd} init=1", "start")
    tab.send("sheet", name="creature", who=tab.creature("Ana").id)
    if crowd == 1:
        tab.press("Swap with Bo")
    else:
        tab.use(tab.drawn("sheet").find(".//form[@aria-label='Swap with']"), {"other": "Bo"})
    assert tab.ask("now") == "round 1 at 20: Bo"


@pytest.mark.parametrize("name", RECIPES)
def test_a_tabletop_is_sent_falling_numbers_in_the_order_of_the_turns(name):
    tab = Tab("system custom", f"recipe {name}", *CAST, "set Bo mod=15 turns=2", "start")
    if tab.ask("now").endswith("pick"):
        tab.run("pick Bo")
    data = json.loads(order.as_json(tab.session.rules, tab.session.history))
    turns = sorted(((number, who["name"]) for who in data["creatures"] for number in who["turns"]), reverse=True)

    assert len({number for number, _ in turns}) == len(turns)
    assert (data["active"], tab.ask("now").rpartition(": ")[2]) == turns[0]
    if not recipe(tab).picks:
        assert [who for _, who in turns] == [each.rpartition(" ")[0] for each in tab.ask("order").split(", ")]


@pytest.mark.parametrize("recipe", ["cards", "ten-cards", "popcorn", "around"])
def test_an_event_asks_for_no_count_where_no_number_sorts_the_turns(recipe):
    tab = Tab("system custom", "recipe passes", "add Orc")
    assert "at" in filled(tab.drawn().find(".//form[@aria-label='Event']"))

    tab.run(f"recipe {recipe}")
    form = tab.drawn().find(".//form[@aria-label='Event']")
    assert "at" not in filled(form)
    tab.use(form, filled(form) | {"name": "Flood"})
    assert "last in the round" in tab.text("lanes")
    tab.run("start")
