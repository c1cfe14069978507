"""The importers, the live table, QR codes and each game are downloaded when they are first used."""

import pytest
from playwright.sync_api import expect

from pyapp.catalogue import GAMES
from pyapp.formats import links
from pyapp.tools.parts import PARTS
from tests.browser.live_table import expect_live, go_live
from tests.browser.pages import Gm, box, button, starting
from tests.browser.test_keeping import written
from tests.browser.test_live import broker  # noqa: F401
from tests.ui.tabs import Tab

ROSTER = "Name,HP,AC\nKobold,5,12"
OBSIDIAN = "```encounter\ncreatures:\n  - Kobold, 5, 12, 2\n```"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
NOTE_SCREENS = """
window.screens = new Set();
new MutationObserver(() => {
  const page = document.getElementById("gm");
  if (page) screens.add(page.dataset.mode ?? "blank");
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
FAILED = "Could not download parts/"


def parts_in(paths):
    return [path.removeprefix("parts/").rpartition("-")[0] for path in paths if path.startswith("parts/")]


def without_parts(site):
    return {path: content for path, content in site.items() if not path.startswith("parts/")}


@pytest.fixture(scope="module")
def fifth():
    """This gives one 5e fight as a link, as a file and as a backup."""
    tab = Tab("system 5e2024", "add Kobold hp=5", "start")
    tab.send("download")
    (file,) = tab.platform.downloads.values()
    return {"link": links.gm_fragment(tab.state.encounter), "file": file, "backup": tab.library.backup()}


def paste(gm, text):
    gm.press("Import…")
    gm.dialog.get_by_role("textbox").fill(text)
    gm.dialog.locator("form button[type=submit]").first.click()


def expect_qr_code(gm):
    expect(gm.dialog.get_by_role("img", name="The link as a QR code")).to_be_visible()


def test_each_game_but_the_plain_one_is_a_part(site):
    games = {f"game-{home.partition(':')[0]}" for name, home in GAMES.items() if name != "plain"}

    assert sorted(parts_in(site)) == sorted({*PARTS, *games})


def test_each_part_is_downloaded_once_and_only_when_it_is_used(open_gm, own_server, broker):  # noqa: F811
    gm = open_gm(url=own_server.url)
    gm.run("system classic", "add Ogre hp=30", "start", "next")
    assert parts_in(own_server.requested) == []

    gm.ask("system 5e2024")
    expect(gm.page.get_by_role("banner")).to_contain_text("5e (2024)")
    assert parts_in(own_server.requested) == ["game-fifth"]

    paste(gm, OBSIDIAN)
    expect(gm.dialog).to_contain_text("Kobold")
    gm.close()
    # An encounter from Obsidian may name monsters, which are looked up.
    assert parts_in(own_server.requested) == ["game-fifth", "importers", "bestiaries"]

    go_live(gm, broker)
    gm.press("Live")
    expect_qr_code(gm)
    assert parts_in(own_server.requested) == ["game-fifth", "importers", "bestiaries", "live-table", "qr-codes"]


def test_every_part_works_offline_after_a_visit_that_used_none(open_gm, own_server, ready, broker):  # noqa: F811
    gm = open_gm(url=own_server.url, service_workers="allow")
    gm.page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    # The site is gone, and the relay stays in reach, as one on the GM's own computer does.
    own_server.site = {}
    gm.page.context.new_cdp_session(gm.page).send("Network.clearBrowserCache")
    gm.page.reload()
    ready(gm.page)
    go_live(gm, broker)
    gm.press("Live")
    expect_qr_code(gm)
    gm.close()

    gm.page.context.set_offline(True)
    for system in ("pf2", "d20", "5e2024"):
        gm.home()
        gm.example(system)
        expect(button(gm.page, "Next")).to_be_visible()
    gm.run("monster goblin warrior", "system 5e2024", "add Mira side=party init=3", "start")
    gm.open("Mira")
    gm.press("Cast a spell…")
    gm.sheet.get_by_role("searchbox").fill("sorcerous")
    expect(button(gm.sheet, starting("Sorcerous Burst"))).to_be_visible()
    gm.run("system custom", "recipe cards", "add Imp", "start")
    gm.home()
    gm.press("Learn: Fluid")
    expect(button(gm.page, "Do it for me")).to_be_visible()
    gm.page.evaluate(DROP, ["roster.csv", ROSTER])
    expect(gm.dialog).to_contain_text("Kobold")
    gm.page.goto(f"{own_server.url}manual/index.html")
    gm.page.get_by_role("searchbox").fill("rapid assault")
    expect(gm.page.locator("#found a").first).to_be_visible()


def test_a_game_opens_from_a_link_and_again_with_no_other_screen_before_it(open_page, own_server, ready, fifth):
    page = open_page(url=f"{own_server.url}licenses/segue.txt", ready=False)
    page.add_init_script(NOTE_SCREENS)
    for address in (f"{own_server.url}#{fifth['link']}", f"{own_server.url}?again"):
        page.goto(address)
        ready(page)
        Gm(page).acts("Kobold")
        assert page.evaluate("() => [...screens]") == ["running"]

    Gm(page).home()
    own_server.requested.clear()
    page.reload()
    ready(page)
    expect(page.locator("#home")).to_contain_text("Kobold")
    assert parts_in(own_server.requested) == []


@pytest.mark.parametrize("kind", ["file", "backup"])
def test_a_file_waits_for_its_game_and_is_not_taken_for_damaged(open_gm, own_server, site, fifth, kind):
    gm = open_gm(url=own_server.url)
    own_server.site = without_parts(site)
    gm.page.evaluate(DROP, ["fight.json", fifth[kind]])
    expect(gm.answer).to_contain_text(FAILED)
    assert written(gm) == {}

    own_server.site = site
    gm.page.evaluate(DROP, ["fight.json", fifth[kind]])
    if kind == "backup":
        expect(gm.banner).to_contain_text("Restored 1 encounter.")
    else:
        gm.acts("Kobold")


def test_a_failed_download_keeps_what_was_typed_and_can_be_tried_again(open_gm, own_server, site):
    gm = open_gm(url=own_server.url)
    gm.run("system classic", "add Ogre hp=30")
    own_server.site = without_parts(site)

    gm.share("Player link")
    expect(gm.dialog).to_contain_text(FAILED)
    assert "#" in box(gm.dialog, "Link").input_value()
    gm.close()
    paste(gm, ROSTER)
    expect(gm.dialog).to_contain_text(FAILED)
    expect(gm.dialog.get_by_role("textbox")).to_have_value(ROSTER)
    gm.close()
    assert FAILED in gm.ask("system 5e2024")
    expect(gm.command).to_have_value("system 5e2024")
    expect(gm.track).to_contain_text("Ogre")

    own_server.site = site
    gm.command.press("Enter")
    expect(gm.page.get_by_role("banner")).to_contain_text("5e (2024)")


def test_a_start_that_lacks_its_game_says_so_and_keeps_the_link(
    open_page, own_server, site, page_problems, ready, fifth
):
    own_server.site = without_parts(site)
    page = open_page(url=own_server.url, fragment=fifth["link"], ready=False)
    expect(page.get_by_role("alert")).to_contain_text(FAILED, timeout=60_000)
    page_problems.clear()

    own_server.site = site
    with page.expect_event("load"):
        button(page, "Try again").click()
    ready(page)
    Gm(page).acts("Kobold")


def test_a_player_downloads_the_live_table_and_no_game(open_gm, open_page, own_server, broker):  # noqa: F811
    gm = open_gm()
    gm.example("5e2024")
    expect_live(open_page("phone", go_live(gm, broker), url=own_server.url))

    assert parts_in(own_server.requested) == ["live-table"]
