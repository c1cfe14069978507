"""An evening in one tab: two encounters are built, rated, played and rested through, with few inputs."""

from playwright.sync_api import expect

from tests.browser.pages import box, button
from tests.browser.test_effort import COUNT_INPUTS, taking

HEROES = ("Brand", "Cora", "Mira", "Wren")


def test_two_encounters_are_built_rated_played_and_rested_through(open_gm):
    gm = open_gm()
    gm.page.evaluate(COUNT_INPUTS)
    search = gm.page.get_by_role("searchbox", name="Search the bestiary")
    difficulty = gm.page.get_by_role("group", name="Difficulty")
    gm.run("system 5e2024", *(f"add {name} side=party hp=40 ac=14 level=4" for name in HEROES))
    gm.run("counter Mira wild 2 rest=short")
    gm.press("Save the party…", "Save")
    gm.home()

    with taking(gm, taps=5, keys=2) as keyboard:
        gm.new("5e2024")
        gm.press("Add party The party")
        search.click()
        keyboard.type("6 goblins")
        expect(button(gm.now, "Add Goblin Warrior ×6")).to_be_visible()
        keyboard.type("\n2 ogres\n")
        expect(difficulty).to_contain_text("Moderate 1,200 of 1,500 XP")
        gm.press("Start", "Roll the rest")
        expect(gm.track.locator("[aria-current=true]")).to_have_count(1)

    while not gm.ask("now").endswith("Mira"):
        gm.run("next")
    with taking(gm, taps=3) as keyboard:
        gm.press("Add")
        search.click()
        keyboard.type("wolf")
        gm.press("Summon Wolf for Mira")
    gm.next("Wolf")
    gm.damage("Brand", 25)
    gm.run("release Mira", "spend Mira wild", 'damage "Ogre 1","Ogre 2" 99', "end")
    expect(gm.now).to_contain_text("1,200 XP in all, and 300 for each of 4 characters.")
    gm.press("Short rest…")
    gm.fill(gm.dialog, {"Regains: Brand": 10})
    gm.press("Rest", within=gm.dialog)

    gm.home()
    gm.new("5e2024")
    gm.press("Add party The party")
    gm.has("Brand", 25)
    assert gm.ask("show Mira counters") == "wild 2/2"
    search.fill("undead cr 1-3")
    gm.now.get_by_role("button", name="Stat block: Wight").click()
    expect(gm.now.get_by_role("group", name="Preview")).to_contain_text("Life Drain")
    gm.press("Add Wight", "Add Ghoul", "One more Wight", "One more Wight", "One more Wight")
    expect(difficulty).to_contain_text("Beyond high 3,000 XP")
    box(difficulty, "Party level").fill("5")
    gm.press("One fewer Wight")
    expect(difficulty).to_contain_text("Moderate 2,300 of 3,000 XP")
    gm.press("Start", "Roll the rest")
    gm.damage("Wren", 30)
    gm.run("end")
    expect(gm.now).to_contain_text("2,300 XP in all, and 575 for each of 4 characters.")
    gm.press("Long rest…")
    gm.press("Rest", within=gm.dialog)
    gm.has("Wren", 40)
    gm.has("Brand", 40)
