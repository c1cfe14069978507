"""What has to be in sight without scrolling: at a desk, on a phone and on a TV."""

from playwright.sync_api import expect

from tests.browser.pages import starting
from tests.browser.test_access import OVERFLOWING
from tests.browser.test_track import TRIO, centre, drag_by_mouse

PARTY = [f"add {name} side=party hp=40 ac=15" for name in ("Mira", "Wren", "Brand", "Cora")]
CONDITIONS = ("effect Mira blessed rounds=10 concentration=Cora", "effect Wren frightened", "effect Brand prone")
SPILL = "(element) => element.scrollHeight - element.clientHeight"
LINES = """(element) => {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getClientRects().length;
}"""


def test_fourteen_creatures_fit_and_the_strip_explains_and_moves_them(open_gm):
    gm = open_gm()
    gm.run("system 5e2024", *PARTY, "add Skeleton x10 hp=13 ac=13", "start", *CONDITIONS)
    expect(gm.track.get_by_role("listitem")).to_have_count(14)
    assert gm.track.evaluate(SPILL) == 0
    assert gm.page.evaluate("document.fonts.ready.then((fonts) => [...fonts].map((each) => each.status))") == ["loaded"]

    gm.run("system pf2", *TRIO)
    strip = gm.page.get_by_role("region", name="Order")
    imp, ogre = (strip.get_by_role("button", name=starting(f"{name}:")) for name in ("Imp", "Ogre"))
    target = centre(ogre, down=6)
    drag_by_mouse(gm, centre(imp), target | {"x": target["x"] - 6})
    assert gm.ask("order") == "Wren 18, Imp 14, Ogre 14"
    ogre.click()
    expect(gm.sheet).to_contain_text("14, as called")

    gm.press("Show the track as lanes")
    expect(strip).to_be_hidden()
    expect(gm.track.locator(".lane")).to_have_count(3)


def test_a_small_window_keeps_the_clock_whole_and_the_first_action_in_sight(open_gm):
    gm = open_gm("phone")
    gm.run("system 5e2024", *PARTY, "add Dragon hp=200 init=40", "action Dragon Bite hit=10 damage=2d10+6", "start")

    for width, height in ((390, 844), (360, 640), (480, 800), (800, 360)):
        gm.page.set_viewport_size({"width": width, "height": height})
        for words in ("Round 1", "count 40"):
            part = gm.page.locator("#clock").get_by_text(words)
            assert part.evaluate(LINES) == 1
            expect(part).to_be_in_viewport(ratio=1)
        expect(gm.now.get_by_role("button", name=starting("Bite"))).to_be_in_viewport(ratio=1)
        assert gm.page.evaluate(OVERFLOWING) == []


def test_everyone_fits_on_a_tv(open_gm):
    gm = open_gm()
    with gm.page.context.expect_page() as opened:
        gm.run("system segments", *PARTY)
        gm.share("Player screen")
    tv = opened.value
    tv.set_viewport_size({"width": 1280, "height": 720})
    track = tv.get_by_role("region", name="Track")

    for system, size in (("segments", 9), ("5e2024", 14), ("segments", 30)):
        gm.run(f"system {system}", *PARTY, f"add Skeleton x{size - 4} hp=13", "start", *CONDITIONS[1:], "next")
        gm.run('action "Skeleton 1" Wail save="wis 12" damage=1', 'use "Skeleton 1" Wail Mira,Wren,Brand,Cora')
        expect(tv.get_by_role("region", name="Results").get_by_role("listitem")).to_have_count(4, timeout=120_000)
        expect(track.get_by_role("listitem")).to_have_count(size, timeout=120_000)
        expect(track.locator("[aria-current=true]").first).to_be_visible()
        assert track.evaluate(SPILL) == 0, (system, size)
        assert track.locator(".name").first.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)") >= 18
