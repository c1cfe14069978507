"""How many inputs the usual jobs take. The page itself counts them, so that nothing can help unseen."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SIZES, box, button, starting, tap

COUNT_INPUTS = """() => {
  window.inputs = { taps: 0, keys: 0 };
  const outsideText = ({ target, key }) => key.length > 1 || !target.matches("input, textarea");
  addEventListener("pointerdown", () => inputs.taps++, true);
  addEventListener("keydown", (event) => (inputs.keys += outsideText(event)), true);
}"""


@pytest.fixture(params=SIZES)
def gm(request, open_gm):
    gm = open_gm(request.param)
    gm.page.evaluate(COUNT_INPUTS)
    return gm


@contextmanager
def taking(gm, taps=0, keys=0):
    """Words and numbers that are typed into a field are not counted."""
    gm.page.evaluate("() => void (window.inputs = { taps: 0, keys: 0 })")
    yield gm.page.keyboard
    assert gm.page.evaluate("inputs") == {"taps": taps, "keys": keys}


def test_the_jobs_of_a_fight(gm):
    with taking(gm, taps=1):
        gm.example("classic")
        gm.acts("Bandit chief")
    gm.run("system classic", "add Mira hp=30 init=20", "add Ogre hp=30 init=15", "add Imp hp=30 init=10")
    gm.run("add Rat hp=30 init=5", "start")
    gm.command.blur()

    with taking(gm, keys=1) as keyboard:
        keyboard.press("n")
        gm.acts("Ogre")
    with taking(gm, keys=1) as keyboard:
        keyboard.press("u")
        gm.acts("Mira")
    with taking(gm, taps=1, keys=1) as keyboard:
        gm.hit_points("Ogre").click()
        keyboard.type("8\n")
        expect(gm.hit_points("Ogre")).to_have_text("22/30")
    with taking(gm, taps=3):
        gm.press("+ Effect on Ogre", "stunned", "2 rounds")
        expect(gm.track).to_contain_text("stunned · 2 rd")
    for name, then in (
        ("Delay", "Ogre"),
        ("Ready", "Imp"),
        ("Trigger", "Ogre"),
        ("Next", "Imp"),
        ("Resume first", "Mira"),
    ):
        with taking(gm, taps=1):
            gm.press(name)
            gm.acts(then)

    shares = {"Ogre": "Full", "Imp": "Half", "Rat": "Half"}
    with taking(gm, taps=6) as keyboard:
        gm.hit_points("Mira").click()
        keyboard.type("15")
        gm.sheet.get_by_text("Half, double, and more targets").click()
        for name, share in shares.items():
            gm.give_share(name, share)
        gm.press("Damage", within=gm.sheet)
    assert [gm.hit_points(name).inner_text() for name in ("Mira", *shares)] == ["15/30", "7/30", "23/30", "23/30"]
    gm.press("Undo")
    assert [gm.hit_points(name).inner_text() for name in ("Mira", *shares)] == ["30/30", "22/30", "30/30", "30/30"]

    gm.run("system segments", "add Brand side=party", "add Orc x3", "start")
    gm.command.blur()
    with taking(gm, keys=1) as keyboard:
        keyboard.press("n")
        expect(gm.now).to_contain_text("Attack 1 of 1")


def test_a_saved_party_and_monsters_from_the_bestiary(gm):
    gm.run("system 5e2014", "add Mira side=party hp=20", "add Bram side=party hp=30")
    gm.press("Save the party…", "Save")
    gm.home()

    with taking(gm, taps=5, keys=2) as keyboard:
        gm.new("5e2014")
        gm.press("Add party The party")
        gm.page.get_by_role("searchbox", name="Search the bestiary").click()
        keyboard.type("6 goblins\n")
        expect(button(gm.track, "Goblin 6")).to_be_attached()
        keyboard.type("2 ogres\n")
        gm.press("Start", "Roll the rest")
        expect(gm.track.locator("[aria-current=true]")).to_have_count(1)

    assert gm.ask("roster") == f"Mira, Bram, {', '.join(f'Goblin {n}' for n in range(1, 7))}, Ogre 1, Ogre 2"
    assert [gm.ask(f'show "Ogre 2" {fact}') for fact in ("hp", "ac", "bonus")] == ["59", "11", "-1"]


def test_the_jobs_of_a_stat_block(gm):
    party = ("Brand", "Mira", "Wren", "Cora")
    gm.run("system 5e2014", *(f"add {name} side=party hp=200 ac=12 init=10" for name in party))
    gm.run("add Shadow x8 hp=16 group init=5 resist=fire")
    gm.monster("adult red dragon")
    gm.monster("mage")
    gm.run("set Adult init=20", "set Mage init=9", "start")
    gm.run("dice 10 1 1" + " 10 1 1 1 1" + " 10 1 1" * 2 + " 1" * (18 + 4) + " 1 20" * 4 + " 10 1 1")
    gm.command.blur()

    with taking(gm, taps=2):
        gm.act("Claw", "Brand")
        gm.has("Brand", 190)
    with taking(gm, taps=2):
        gm.act("Multiattack", "Mira")
        gm.has("Mira", 168)
    with taking(gm, taps=1):
        gm.press("Miss", within=gm.line("Bite at Mira"))
        gm.has("Mira", 180)
    with taking(gm, taps=6):
        gm.act("Fire Breath", *party)
        gm.press("Roll for 4")
        gm.has("Cora", 182)
    gm.next("Brand")
    # The two fields that are filled make it six inputs.
    with taking(gm, taps=4) as keyboard:
        tap(gm.hit_points("Shadow 1"))
        keyboard.type("28 fire")
        tap(box(gm.sheet, "Save for half"))
        keyboard.type("dex 15")
        gm.press("Shadow × 8", "Damage", within=gm.sheet)
        gm.has("Shadow 7", 2)
        gm.has("Shadow 8", 9)
    with taking(gm, taps=1):
        gm.press("Pass", within=gm.line("Shadow 1"))
        gm.has("Shadow 1", 9)
    with taking(gm, taps=2):
        gm.act("Tail", "Wren")
        gm.has("Wren", 172)
    with taking(gm):
        expect(button(gm.track, re.compile("slots"))).to_have_count(5)

    gm.run("option game=pf2")
    with taking(gm, taps=3):
        gm.press("+ Effect on Wren", "frightened 2", "Add effect")
    # The first of these taps reads the condition, and the second ends it.
    with taking(gm, taps=2):
        gm.press(starting("frightened (2)"), within=gm.track)
        expect(gm.sheet).to_contain_text("It drops by 1 as its turn ends")
        gm.press(starting("End"), within=gm.sheet)
        expect(gm.track).not_to_contain_text("frightened")
