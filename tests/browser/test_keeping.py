"""Nothing is ever lost: reloads, tabs, storage that fails, files and parties."""

import json

from playwright.sync_api import expect

from tests.browser.pages import button, starting

DUEL = ("system classic", "title Duel", "add Wren side=party hp=99 init=18", "add Ogre hp=30 init=9", "start")
SAVES = "() => Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.includes(':encounter/')))"
FILL_STORAGE = """() => {
  for (const key of Object.keys(localStorage)) if (/:(reserve|screen)$/.test(key)) localStorage.removeItem(key);
  for (let size = 2 ** 22, count = 0; size >= 1; ) {
    try { localStorage.setItem(`${count++}`, "x".repeat(size)); } catch { size = Math.floor(size / 2); }
  }
}"""
NOTE_REQUESTS = """() => {
  window.asked = {};
  navigator.storage.persist = async () => (asked.persist = true);
  navigator.wakeLock.request = async () => (asked.awake = true) && { release: () => (asked.awake = false) };
}"""
# As a tab does that is frozen in the background.
MISS_THE_NEWS = """addEventListener("storage", (event) => {
  event.stopImmediatePropagation();
  window.missed ||= event.key.endsWith("/head");
})"""
BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
"""


def test_a_reload_changes_nothing_and_fifty_steps_can_be_undone(open_gm, ready):
    gm = open_gm()
    gm.run(*DUEL, *["damage Wren 1"] * 55)
    gm.press("Delay")
    before = [region.aria_snapshot() for region in (gm.track, gm.now, gm.log)]

    gm.page.reload()
    ready(gm.page)
    assert [region.aria_snapshot() for region in (gm.track, gm.now, gm.log)] == before
    expect(gm.banner).to_be_hidden()
    for _ in range(50):
        gm.page.keyboard.press("u")
    expect(gm.hit_points("Wren")).to_have_text("93/99")
    assert all(key.startswith("segue:/games/segue/:") for key in gm.page.evaluate("Object.keys(localStorage)"))

    context = gm.page.context
    gm.press("Next")
    gm.page.close()
    open_gm(context=context).acts("Ogre")


def test_the_browser_is_asked_to_keep_the_saves_and_the_screen_on(open_gm):
    gm = open_gm()
    gm.page.evaluate(NOTE_REQUESTS)
    gm.run(*DUEL)
    gm.page.wait_for_function("() => asked.persist && asked.awake")

    gm.menu("End the fight")
    gm.page.wait_for_function("() => !asked.awake")


def test_an_unreadable_save_is_left_alone_and_offered_as_a_file(open_gm, ready):
    gm = open_gm()
    gm.run(*DUEL)
    base = next(key for key in gm.page.evaluate(SAVES) if key.endswith("/base"))
    gm.page.evaluate("key => localStorage.setItem(key, '{\"cut')", base)
    damaged = gm.page.evaluate(SAVES)

    gm.page.reload()
    ready(gm.page)
    expect(gm.banner).to_contain_text("It stays in the library as it is")
    assert '{"cut' in json.loads(gm.download("Save it as a file").read_text("utf-8"))["items"].values()

    gm.run("add Imp", "system fluid", "add Rat")
    assert damaged.items() <= gm.page.evaluate(SAVES).items()


def test_two_tabs_keep_in_step_or_apart(open_gm):
    first = open_gm()
    first.run(*DUEL)
    first.page.context.add_init_script(MISS_THE_NEWS)
    second = open_gm(context=first.page.context)
    second.damage("Ogre", 4)
    expect(first.hit_points("Ogre")).to_have_text("26/30")
    expect(first.banner).to_contain_text("another tab")

    first.damage("Ogre", 5)
    second.page.wait_for_function("() => window.missed")
    second.damage("Wren", 1)
    expect(second.banner).to_contain_text("its own copy")
    expect(first.hit_points("Ogre")).to_have_text("21/30")
    second.home()
    expect(button(second.page, starting("Duel"))).to_have_count(2)


def test_full_storage_says_so_goes_on_and_offers_the_file(open_gm):
    gm = open_gm()
    gm.page.evaluate(FILL_STORAGE)
    gm.run(*DUEL)
    expect(gm.banner).to_contain_text("storage is full")
    gm.next("Ogre")
    file = gm.download("Save as a file")

    gm.page.evaluate("localStorage.clear()")
    gm.next("Wren", "Round 2")
    expect(gm.banner).to_be_hidden()
    gm.home()
    gm.pick("Open a file or a backup", file)
    gm.acts("Ogre", "Round 1")


def test_blocked_storage_says_so_goes_on_and_offers_the_file(open_gm, ready):
    gm = open_gm(ready=False)
    gm.page.add_init_script(BLOCK_STORAGE)
    gm.page.reload()
    ready(gm.page)
    gm.run(*DUEL)
    gm.next("Ogre")

    expect(gm.banner).to_contain_text("blocks storage")
    assert "Wren" in gm.download("Save as a file").read_text("utf-8")


def test_a_party_carries_its_wounds_and_a_backup_carries_everything(open_gm):
    gm = open_gm()
    gm.run(*DUEL)
    gm.menu("Save the party…")
    gm.press("Save")
    gm.damage("Wren", 9)
    gm.open("Ogre")
    gm.press("Save to library")
    gm.home()
    backup = gm.download("Back up everything")

    elsewhere = open_gm("phone")
    elsewhere.pick("Open a file or a backup", backup)
    expect(elsewhere.banner).to_contain_text("Restored 1 encounter. Parties and creatures added: 2.")
    elsewhere.new("segments")
    elsewhere.press("Add party The party")
    expect(elsewhere.hit_points("Wren")).to_have_text("90/99")
    elsewhere.page.get_by_text("My creatures").click()
    elsewhere.press("Ogre")
    expect(elsewhere.hit_points("Ogre")).to_have_text("30/30")

    elsewhere.home()
    elsewhere.press("Full rest: The party", starting("Untitled"))
    expect(elsewhere.hit_points("Wren")).to_have_text("99/99")
    elsewhere.home()
    elsewhere.press("Delete Duel", "Bring it back", starting("Duel"), "Undo")
    elsewhere.acts("Wren", "Round 1")


def test_a_first_search_of_the_bestiary_works_offline(open_gm, own_server, ready):
    gm = open_gm(url=own_server.url, service_workers="allow")
    gm.page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    gm.run(*DUEL)
    own_server.site = {}
    gm.page.context.set_offline(True)

    gm.page.reload()
    ready(gm.page)
    gm.next("Ogre")
    gm.press("Add")
    gm.page.get_by_role("searchbox").fill("owlb")
    gm.press(starting("Owlbear"))
    expect(gm.hit_points("Owlbear")).to_have_text("59/59")
    gm.share("GM link")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
