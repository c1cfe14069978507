"""Whole fights, played by taps. The command bar only sets the scene and loads the dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SIZES, button, starting


@pytest.fixture(params=SIZES)
def gm(request, open_gm):
    return open_gm(request.param)


def load_dice(gm, *faces):
    gm.run(f"dice {' '.join(map(str, faces))}")
    gm.command.blur()


def test_a_dragon_fight(gm, ready):
    gm.run("system 5e2014", "add Brand side=party hp=90 ac=18 init=12 resist=fire")
    gm.run("add Mira side=party hp=60 ac=13 init=10")
    gm.monster("adult red dragon")
    gm.run("set Adult init=20")
    gm.press("Start")
    expect(button(gm.now, starting("Multiattack"))).to_be_in_viewport(ratio=1)

    load_dice(gm, 10, 1, 1, 1, 1, 2, 10, 1, 1)
    gm.act("Multiattack", "Brand")
    gm.has("Brand", 90 - 11 - 10)
    expect(button(gm.line("Bite at Brand"), "Hit")).to_be_in_viewport()
    load_dice(gm, 2, 2)
    gm.press("Move", within=gm.results.get_by_role("listitem").nth(1))
    gm.press(starting("Mira"), within=gm.results)
    gm.has("Mira", 60 - 12)

    # Targets that have been picked outlast Next and a reload.
    gm.act("Fire Breath", "Brand", "Mira")
    gm.press("Next")
    expect(gm.answer).to_contain_text("Fire Breath is still waiting")
    gm.page.reload()
    ready(gm.page)
    expect(gm.track.locator("[data-picked]")).to_have_count(2)
    load_dice(gm, *[2] * 18, 20, 1)
    gm.press("Roll for 2")
    gm.has("Brand", 69 - 18)
    gm.has("Mira", 48 - 36)

    gm.next("Brand")
    gm.hit_points("Adult Red Dragon").click()
    gm.fill(gm.sheet, {"Amount": "40 cold", "Save for half": "con 30"})
    gm.page.keyboard.press("Enter")
    gm.results.get_by_role("listitem").wait_for()
    gm.press("Fail", within=gm.results)
    gm.press("Legendary resistance", within=gm.results)
    gm.has("Adult Red Dragon", 256 - 20)

    load_dice(gm, 10, 8, 8)
    gm.act("Tail", "Mira")
    gm.next("Mira")
    gm.press("Pass", within=gm.card("Mira has a death save to make"))
    load_dice(gm, 6)
    gm.next("Adult Red Dragon")
    expect(gm.now.get_by_text("Fire Breath recharges")).to_be_in_viewport()
    expect(button(gm.now, starting("Multiattack"))).to_be_in_viewport(ratio=1)

    gm.act("Bite")
    gm.page.go_back()
    gm.next("Brand")


def test_a_pathfinder_2_fight_through_dying(gm):
    gm.run("system pf2", "add Lio side=party hp=20 ac=18 init=10", "add Oskar side=party hp=50 ac=20 init=15")
    gm.run("add Ogre hp=50 ac=17 init=20", "action Ogre Hook hit=12 damage=1d10+7:piercing")
    gm.press("Start")

    # The second attack of the turn takes -5, and the first is critical by 10.
    load_dice(gm, 16, 5, 10)
    gm.act("Hook", "Lio")
    expect(button(gm.line("Hook at Lio"), "Crit")).to_have_attribute("aria-pressed", "true")
    expect(gm.track).to_contain_text("dying (2)")
    gm.press("Hit", within=gm.line("Hook at Lio"))
    gm.has("Lio", 8)
    gm.press("Crit", within=gm.line("Hook at Lio"))
    gm.act("Hook", "Oskar")
    expect(gm.results).to_contain_text("17 vs AC 20")

    gm.next("Oskar")
    gm.next("Lio")
    check = gm.card("Lio has a recovery check to make")
    expect(check).to_contain_text("DC 12")
    expect(button(check, "Fail")).to_be_in_viewport()
    load_dice(gm, 5)
    gm.press("Roll", within=check)
    expect(gm.track).to_contain_text("dying (3)")
    gm.press("Pass", within=gm.results)
    expect(gm.track).to_contain_text("dying (1)")

    gm.damage("Lio", 6, "Heal")
    gm.has("Lio", 6)
    expect(gm.track).to_contain_text("wounded (1)")
    expect(gm.track).not_to_contain_text("dying")


def test_5e_on_the_segments_track(gm):
    gm.run("system segments", "option game=5e2014", "add Brand side=party hp=60 ac=15")
    gm.monster("owlbear")
    gm.press("Start")
    load_dice(gm, 5, 2, 5)

    gm.next("Owlbear")
    expect(button(gm.now, starting("Multiattack due now Beak"))).to_be_in_viewport(ratio=1)
    load_dice(gm, 20, 3, 4)
    gm.act("Multiattack", "Brand")
    gm.has("Brand", 60 - 12)

    gm.next("Brand and Owlbear")
    gm.damage("Owlbear", 59)
    load_dice(gm, 10, 1, 1)
    gm.act("Multiattack due now Claws", "Brand", within=gm.card("Owlbear"))
    gm.has("Brand", 48 - 7)
    gm.press("Next")
    expect(gm.now).to_contain_text("Every foe is down")
