"""A GM who last used a released Segue finds everything again in the page."""

import json

from playwright.sync_api import expect

from tests.browser.pages import button, starting
from tests.transcripts import ROOT

FIXTURES = ROOT / "tests/fixtures/v1/browser"


def test_released_storage_opens_with_its_fights_parties_and_creatures(open_gm, own_server, ready):
    items, expected = (json.loads((FIXTURES / name).read_text("utf-8")) for name in ("storage.json", "expected.json"))
    # Keys begin with the site's path, and these were written by a site at the root.
    own_server.base = "/"
    origin = f"http://127.0.0.1:{own_server.server_port}"
    stored = {"origin": origin, "localStorage": [{"name": name, "value": value} for name, value in items.items()]}
    gm = open_gm(url=f"{origin}/", storage_state={"cookies": [], "origins": [stored]})
    gm.acts("Troll", "Round 11")
    gm.page.wait_for_function("() => !Object.keys(localStorage).some((key) => /:(encounter|party|creature)/.test(key))")
    gm.page.reload()
    ready(gm.page)

    for fight in expected["encounters"].values():
        gm.home()
        gm.press(starting(fight["listed"].partition(" | ")[0]))
        assert not gm.differences("\n".join(fight["now"]))
        gm.press(*["Redo"] * fight["redo steps"])
        assert not gm.differences("\n".join(fight["all redone"]))

    gm.home()
    for name in (*expected["parties"], *expected["creatures"]):
        expect(button(gm.page, f"Delete {name}")).to_be_visible()
    gm.run("system 5e2024")
    gm.press("Add party Lamp/lighters")
    expect(gm.hit_points("Maren")).to_have_text("57/68")
    gm.page.get_by_text("My creatures").click()
    gm.press("Add Gutter Heron")
    expect(gm.hit_points("Gutter Heron")).to_have_text("27/27")
