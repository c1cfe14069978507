"""Reading the track, and overriding it (G9)."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button

TRIO = ("add Wren init=18", "add Ogre init=14", "add Imp init=9", "start")


def centre(locator, down=0):
    locator.hover()  # Waits until it has stopped moving.
    shape = locator.bounding_box()
    return {"x": shape["x"] + shape["width"] / 2, "y": shape["y"] + shape["height"] / 2 + down}


def drag_by_mouse(gm, start, end):
    mouse = gm.page.mouse
    mouse.move(**start)
    mouse.down()
    mouse.move(**end, steps=4)
    mouse.up()


def drag_by_touch(gm, start, end, *, long_press=True):
    browser = gm.page.context.new_cdp_session(gm.page)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in start}
    for kind, points in (("touchStart", [start]), ("touchMove", [halfway]), ("touchMove", [end]), ("touchEnd", [])):
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        if long_press and kind == "touchStart":
            expect(gm.page.locator(".lifted")).to_be_attached()


def tick(gm, value):
    shape = gm.page.locator(f'[data-to="{value}"]').bounding_box()
    return shape["x"] + shape["width"] / 2


@pytest.mark.parametrize(("size", "drag"), [("desktop", drag_by_mouse), ("phone", drag_by_touch)])
def test_dragging_onto_another_mark(open_gm, size, drag):
    gm = open_gm(size)
    gm.run("system classic", *TRIO)

    drag(gm, centre(gm.mark("Imp", 9)), centre(gm.mark("Ogre", 14), down=-6))
    expect(gm.mark("Imp", 14)).to_be_visible()
    expect(gm.sheet).to_be_hidden()
    assert gm.ask("order") == "Wren 18, Imp 14, Ogre 14"

    gm.run("system countup", "add Kest init=2", "add Ghoul init=4", "add Wight init=8", "start")
    drag(gm, centre(gm.mark("Ghoul", 4)), centre(gm.mark("Wight", 8)))
    expect(gm.mark("Ghoul", 8)).to_be_visible()


def test_a_swipe_that_starts_on_a_mark_scrolls_and_moves_nothing(open_gm):
    gm = open_gm("phone", reduced_motion="reduce")
    gm.run("system classic", "add Rat x12 init=2", *TRIO)
    order = gm.ask("order")

    drag_by_touch(gm, centre(gm.mark("Imp", 9)), centre(gm.mark("Wren", 18)), long_press=False)
    expect(gm.track).not_to_have_js_property("scrollTop", 0)
    assert gm.ask("order") == order


def test_dragging_to_a_count_and_its_equivalents(open_gm):
    gm = open_gm()
    gm.run("system fluid", *TRIO)

    start = centre(gm.mark("Imp", 9))
    drag_by_mouse(gm, start, start | {"x": tick(gm, 16)})
    assert gm.ask("order") == "Wren 18, Imp 16, Ogre 14"
    expect(gm.log).to_contain_text("Override")

    gm.mark("Imp", 16).press("ArrowRight")
    expect(gm.mark("Imp", 14)).to_be_focused()
    gm.page.keyboard.press("ArrowLeft")
    assert gm.ask("order") == "Wren 18, Imp 14, Ogre 14"

    gm.mark("Imp", 14).click()
    gm.offer(gm.sheet, "Set count", {"Count": 3})
    assert gm.ask("order") == "Wren 18, Ogre 14, Imp 3"

    gm.run("system segments", "add Brand", "add Orc", "start", "dice 2 6", "next")
    gm.mark("Orc", 6).press("ArrowRight")
    gm.page.keyboard.press("ArrowRight")
    start = centre(gm.mark("Orc", 8))
    drag_by_mouse(gm, start, start | {"x": tick(gm, "1:4")})
    assert gm.ask("order") == "Brand 1:2, Orc 1:4"


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_mark_explains_itself_and_a_form_shows_where_it_would_land(open_gm, size):
    gm = open_gm(size)
    gm.run("system fluid", "add Wren dex=16 level=4", "add Ogre init=3", "dice 12", "start")
    expect(gm.track.locator("[aria-current=true]")).to_contain_text("Wren")

    gm.open("Ogre")
    gm.press("Shift…", within=gm.sheet)
    gm.fill(gm.sheet, {"Shift by": "+7"})
    expect(gm.sheet.get_by_role("form", name="Shift").get_by_role("listitem")).to_contain_text(["10"])
    expect(gm.track.locator(".ghost")).to_have_text("10")
    expect(gm.mark("Ogre", 3)).to_be_attached()

    gm.press("Confirm", within=gm.sheet)
    expect(gm.track.locator(".ghost")).to_have_count(0)
    gm.close()
    gm.mark("Ogre", 10).click()
    expect(gm.sheet.get_by_role("listitem")).to_contain_text(["3, as called", "+7"])
    gm.close()
    gm.mark("Wren", 17).click()
    expect(gm.sheet).to_contain_text("17 = d20 12 + 2 half level + 3 Dex")
    expect(button(gm.sheet, "Later")).to_be_visible()


def test_the_acting_row_lands_in_sight_when_the_timeline_is_reordered(open_gm):
    gm = open_gm("phone")
    gm.run("system countup", "add Orc x6 init=2", "add Imp x6 init=6", "start")

    for _ in range(14):
        gm.press("Next")
        gm.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
        expect(gm.track.locator("[aria-current=true]")).to_be_in_viewport(ratio=0.9, timeout=2000)


def test_marks_in_one_segment_stand_in_it_and_their_captions_apart(open_gm):
    gm = open_gm("desktop")
    gm.run("system segments", "add Mira general=4", "add Orc fixed=2", "add Zed", "start")
    gm.run("declare Mira undecided at=4,4,4,5", "declare Zed cast start=1", "next")
    marks = gm.track.get_by_role("button", name="Mira: action on 1:4").all()
    assert [centre(mark)["x"] for mark in marks] == pytest.approx([tick(gm, "1:4")] * 3, abs=2)
    gm.run("damage Zed 1")
    gm.track.get_by_role("button", name="Zed: spell on 1:7").hover()
    first, second = (caption.bounding_box() for caption in gm.track.locator(".caption", has_text="on a ").all())
    assert first["x"] + first["width"] <= second["x"]
