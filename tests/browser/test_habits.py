"""How the page treats what is typed into it."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import box, button, starting

HOSTILE = ["<img src=x onerror=alert(1)>", "\"Mira\", 'the' & </b>", "🐉 שלום", "W" * 100]
STANDS_EARLIER = "(each) => document.activeElement.compareDocumentPosition(each) === Node.DOCUMENT_POSITION_PRECEDING"


@pytest.fixture
def gm(open_gm):
    gm = open_gm()
    gm.run("system classic", "add Wren hp=20 init=18", 'add "Orc captain" hp=30 init=9', "start")
    return gm


def test_the_command_bar_completes_recalls_and_helps(gm):
    keyboard = gm.page.keyboard
    gm.type("dam\t")
    gm.type("o\t")
    expect(gm.command).to_have_value('damage "Orc captain" ')
    keyboard.type("4\n")
    expect(gm.hit_points("Orc captain")).to_have_text("26/30")
    expect(gm.command).to_have_value("")

    keyboard.press("ArrowUp")
    expect(gm.command).to_have_value('damage "Orc captain" 4')
    keyboard.press("ArrowUp")
    expect(gm.command).to_have_value("start")
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(gm.hit_points("Orc captain")).to_have_text("22/30")

    gm.command.fill("show w")
    gm.page.get_by_role("contentinfo").get_by_role("button", name="Wren", exact=True).click()
    expect(gm.command).to_have_value("show Wren ")
    assert "delay" in gm.ask("help")
    assert "half=" in gm.ask("help damage")
    assert gm.ask("shift Wren 2") == "refused: classic has no “shift”: that is a rule of fluid."
    expect(button(gm.page, "Shift…")).to_have_count(0)


def test_a_refusal_keeps_what_was_typed(gm):
    assert "Did you mean Wren?" in gm.ask("damage Wern 3")
    expect(gm.command).to_have_value("damage Wern 3")

    gm.damage("Wren", "lots")
    expect(gm.sheet.get_by_role("alert")).to_contain_text("lots")
    expect(box(gm.sheet, "Amount")).to_have_value("lots")

    gm.press("Add")
    gm.fill(gm.sheet, {"Name": "Wren", "Hit points": 7})
    gm.press("Add creature")
    expect(box(gm.sheet, "Hit points")).to_have_value("7")
    gm.press("Number them")
    assert gm.ask("roster") == "Wren 1, Orc captain, Wren 2"

    gm.run("system segments", "add Brand", "start")
    gm.fill(gm.card("Brand"), {"Rolls": 11})
    gm.press("Next")
    gm.acts("Declarations")
    expect(gm.card("Brand").get_by_role("alert")).to_contain_text("from 1 to 10")
    expect(box(gm.card("Brand"), "Rolls")).to_have_value("11")
    gm.press(starting("Attack:"), "Nothing", "Attack")
    gm.fill(gm.card("Brand"), {"Rolls": 7})
    gm.next("Brand", "segment 7")


def test_drawing_again_takes_neither_the_focus_nor_the_text(gm, open_gm):
    other = open_gm(context=gm.page.context)
    gm.press("Add")
    gm.page.keyboard.type("Under")

    other.press("Next")
    expect(gm.banner).to_contain_text("caught up")
    gm.page.set_viewport_size({"width": 500, "height": 800})
    expect(gm.page.locator(".timeline")).to_be_attached()
    # Each of these letters is a shortcut outside a field.
    gm.page.keyboard.type("mander\n")

    assert gm.ask("roster") == "Wren, Orc captain, Undermander"


def test_hostile_names_stay_text(open_gm):
    gm = open_gm()
    gm.new("classic")
    for name in HOSTILE:
        gm.add(name, {"Hit points": 9, "Private note": name})
    gm.press("Start")

    for name in HOSTILE:
        gm.press(f"+ Effect on {name}")
        gm.fill(gm.sheet, {"Effect": name})
        gm.press("1 round")
        gm.press(f"9/9: damage or heal {name}")
        gm.page.keyboard.type("2\n")
        gm.open(name)
        expect(gm.sheet.get_by_role("heading", level=2)).to_have_text(name)
        expect(gm.sheet).to_contain_text("7/9 hit points")
        expect(button(gm.sheet, f"End {name}")).to_be_visible()
        expect(gm.page.locator("#app img")).to_have_count(0)

    players = open_gm(fragment=gm.ask("link player").partition("#")[2])
    for name in HOSTILE:
        expect(players.track).to_contain_text(name)
    expect(players.page.locator("#app img")).to_have_count(0)


def test_an_unexpected_exception_leaves_the_last_good_state(gm, run_python, page_problems):
    run_python(gm.page, "from pyapp.ui import drawing\ndrawing.good = drawing.clock\nNone")
    run_python(
        gm.page,
        "from pyapp.ui import drawing\ndrawing.clock = lambda now: 1 / 0 if now.at == 9 else drawing.good(now)\nNone",
    )
    gm.press("Next")
    expect(gm.banner).to_contain_text("Something went wrong")
    gm.acts("Wren")

    gm.press("Dismiss")
    gm.damage("Wren", 3)
    expect(gm.hit_points("Wren")).to_have_text("17/20")
    page_problems[:] = [problem for problem in page_problems if "Traceback" not in problem]


def tab_to(gm, control):
    """Press Tab, or Shift+Tab if it stands earlier in the page, until it has the focus."""
    target = control.element_handle()
    key = "Shift+Tab" if target.evaluate(STANDS_EARLIER) else "Tab"
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        gm.page.keyboard.press(key)
    pytest.fail(f"Tab does not reach {control}")


def test_a_whole_fight_by_keyboard_alone(open_gm):
    gm = open_gm()
    keyboard = gm.page.keyboard

    def press(name, within=gm.page):
        tab_to(gm, button(within, name).first)
        keyboard.press("Enter")

    press("New encounter: Classic")
    keyboard.press("a")
    gm.type("Ogre\t\t20\n")
    tab_to(gm, box(gm.sheet, "Several at once, one to a line"))
    gm.type("Mira hp 20 party\t\n")
    keyboard.press("Escape")
    tab_to(gm, box(gm.track, "Initiative of Ogre"))
    gm.type("9\t")
    keyboard.press("n")
    keyboard.type("15\n")
    gm.acts("Mira", "count 15")

    press("Delay")
    gm.acts("Ogre")
    press("Resume first")
    gm.acts("Mira")
    keyboard.press("e")
    keyboard.type("prone")
    tab_to(gm, gm.sheet.get_by_role("checkbox", name="Ogre"))
    keyboard.press("Space")
    press("1 round")
    expect(gm.track).to_contain_text("prone · 1 rd")
    keyboard.press("d")
    keyboard.type("10")
    tab_to(gm, gm.sheet.get_by_role("radiogroup", name="Ogre").get_by_role("radio", name="None"))
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect(gm.hit_points("Ogre")).to_have_text("0/20")
    keyboard.press("Control+z")
    expect(gm.hit_points("Ogre")).to_have_text("20/20")
    keyboard.press("r")
    keyboard.press("n")
    gm.acts("Mira", "Round 2")
    expect(gm.page.locator("#announcer")).to_contain_text(starting("Round 2"))

    keyboard.press("a")
    tab_to(gm, gm.sheet.get_by_role("searchbox"))
    keyboard.type("mage")
    press("Add Mage")
    expect(gm.hit_points("Mage")).to_be_visible()
    keyboard.press("Escape")
    while gm.now.get_by_role("heading", level=2).inner_text() != "Mage":
        keyboard.press("n")
    press(starting("Dagger"), within=gm.now)
    press(starting("Mira"), within=gm.results)
    press("Crit", within=gm.line("Dagger at Mira"))
    expect(gm.hit_points("Mira")).not_to_have_text("20/20")
    press(starting("Fireball"), within=gm.now)
    press(starting("Mira"), within=gm.results)
    press("Roll for 1")
    expect(gm.results).to_contain_text("Mage: Fireball")

    keyboard.press("?")
    expect(gm.dialog).to_contain_text("Shortcuts")
    keyboard.press("Escape")
    keyboard.press("m")
    press("End the fight", within=gm.dialog)
    gm.acts("The fight is over")


def test_on_a_phone_adding_says_what_it_did_and_keeps_the_field_in_sight(open_gm):
    gm = open_gm("phone")
    gm.new("5e2024")
    gm.fill(gm.now, {"Name": "Mira"})
    expect(button(gm.now, "Add to the party")).to_be_in_viewport(ratio=1)
    gm.press("Add to the party")
    expect(gm.now.get_by_text("Added Mira.")).to_be_in_viewport()
    expect(gm.track).to_contain_text("party")

    search = gm.page.get_by_label("Search the bestiary")
    search.fill("12 goblins")
    gm.press("Add Goblin Warrior ×12")
    expect(gm.now.get_by_text("Added Goblin Warrior 1")).to_be_in_viewport()
    expect(search).to_be_in_viewport()
    expect(gm.now).not_to_contain_text("Added Mira.")

    gm.home()
    gm.new("pf2")
    expect(box(gm.page, "Title")).to_be_in_viewport()
    gm.home()
    expect(button(gm.page, starting("Next prepared"))).to_be_in_viewport()
