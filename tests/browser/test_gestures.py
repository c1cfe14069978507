"""Next, keys, taps and small screens, as a hurried GM meets them."""

from playwright.sync_api import expect

from tests.browser.gestures import double_tap
from tests.browser.pages import box, button, starting

TRIO = ("add Wren hp=30 init=18", "add Ogre hp=30 init=14", "add Imp hp=30 init=9", "start")
IS_ON_TOP = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [2, height - 2].every((down) => element.contains(document.elementFromPoint(x + width / 2, y + down)));
}"""


def expect_in_sight(*controls):
    for control in controls:
        expect(control).to_be_in_viewport(ratio=0.99)
        assert control.evaluate(IS_ON_TOP), control


def test_next_and_the_keys(open_gm):
    gm = open_gm()
    keyboard = gm.page.keyboard

    gm.run("system countup", "add Kest init=1", "add Ogre hp=30 init=2", "add Imp init=3", "add Rat init=4", "start")
    gm.fill(gm.now, {"Recovery": 8})
    gm.next("Ogre")
    gm.press("Cast…")
    gm.fill(gm.now, {"Spell": "Web"})
    gm.next("Ogre")
    cast = gm.now.get_by_role("form", name="Cast")
    expect(cast.get_by_role("alert")).to_contain_text("missing")
    cast.locator("[name=time]").fill("5")
    cast.locator("[name=recovery]").fill("2")
    gm.next("Imp")
    gm.hit_points("Ogre").click()
    keyboard.type("7")
    gm.open("Kest")
    gm.hit_points("Ogre").click()
    expect(box(gm.sheet, "Amount")).to_have_value("7")
    gm.next("Rat")
    expect(gm.hit_points("Ogre")).to_have_text("23/30")
    expect(gm.mark("Kest", 9)).to_be_attached()
    expect(gm.log).to_contain_text("Web")

    gm.run("system 5e2024", "add Cleo side=party hp=5", "add Bram side=party", "add Orc hp=30 init=1")
    keyboard.press("Escape")
    expect(gm.now).to_be_focused()
    keyboard.press("Space")
    keyboard.type("17\n")
    gm.page.mouse.click(2, 2)
    expect(gm.dialog.get_by_role("textbox", name=starting("Cleo "))).to_have_value("17")
    gm.dialog.get_by_role("textbox", name=starting("Cleo ")).press("Enter")
    keyboard.type("12\n")
    gm.acts("Cleo", "count 17")
    gm.run("damage Cleo 5", "next", "next", "next")
    gm.press("Fail")
    expect(gm.results).to_contain_text("Cleo fails a death save")
    gm.hit_points("Orc").click()
    keyboard.type("4\n")
    keyboard.press("Space")
    gm.acts("Bram", "count 12")

    gm.run("system segments", "add Brand", "add Orc", "start")
    box(gm.card("Brand"), "Rolls").press_sequentially("11\n")
    expect(box(gm.card("Orc"), "Rolls")).to_be_focused()
    gm.press("Step to segment 1")
    expect(box(gm.card("Brand"), "Rolls")).to_be_focused()
    gm.acts("Declarations")

    gm.press("Menu")
    gm.page.go_back()
    expect(gm.dialog).to_be_hidden()
    gm.page.go_back()
    expect(gm.page.get_by_text("Start a fight")).to_be_visible()


def test_taps_on_a_phone_and_with_its_keyboard_up(open_gm):
    gm = open_gm("phone")
    page = gm.page

    gm.run("system classic", *TRIO)
    double_tap(page, button(page, "Delay"))
    gm.acts("Ogre")
    gm.press("Ready")
    expect_in_sight(button(page, "Trigger"), button(page, "Resume"))
    expect(button(page, "Undo").get_by_text("ready")).to_be_visible()
    gm.press("Ready for…")
    expect_in_sight(button(page, "Confirm"))

    gm.run("system classic", *TRIO)
    double_tap(page, button(page, "Next"))
    gm.acts("Imp")

    gm.run("system countup", "add Kest init=1", "add Ogre init=2", "add Imp init=3", "start")
    double_tap(page, page.locator("button.scale").last)
    gm.acts("Ogre")
    gm.press("Cast…")
    expect_in_sight(button(page, "Confirm"))

    gm.home()
    deletes = button(page, starting("Delete Untitled"))
    expect(deletes).to_have_count(3)
    double_tap(page, deletes.first)
    expect(deletes).to_have_count(2)

    gm.run("system segments", "add Mage caster_level=3", "start")
    gm.press("Spell")
    box(page, "Delay").tap()
    page.keyboard.type("2")
    expect(box(page, "Delay")).to_have_value("2")

    gm.run("system fluid", *TRIO)
    for width, height, name in ((800, 360, "Ogre"), (390, 440, "Imp")):
        page.set_viewport_size({"width": width, "height": height})
        gm.hit_points("Ogre").click()
        page.keyboard.type("8")
        expect_in_sight(box(gm.sheet, "Amount"), button(gm.sheet, "Damage"), gm.sheet.get_by_text("This would happen"))
        gm.close()
        gm.menu("Damage…")
        page.keyboard.type("8")
        expect_in_sight(box(gm.sheet, "Amount"), button(gm.sheet, "Damage"))
        gm.close()
        gm.open(name)
        gm.press("Compress…", within=gm.sheet)
        page.keyboard.type("2")
        expect_in_sight(page.locator(":focus"), button(gm.sheet, "Confirm"))
        gm.press("Edit…")
        expect_in_sight(box(gm.sheet, "Name"), button(gm.sheet, "Save"))
        gm.close()
