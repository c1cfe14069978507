"""Nothing is ever lost: reloads, tabs, storage that fails, files and parties."""

import json

from playwright.sync_api import expect

from tests.browser.pages import Gm, button, starting

DUEL = ("system classic", "title Duel", "add Wren side=party hp=99 init=18", "add Ogre hp=30 init=9", "start")
IN_DATABASE = """async (changes) => {
  const database = await import(new URL("static/storage/database.js", location));
  const { items } = JSON.parse(await database.read('["encounter/"]'));
  if (changes) await database.commit(JSON.stringify([items.revision, {}, changes]));
  return Object.fromEntries(Object.entries(items).filter(([key]) => key.startsWith("encounter/")));
}"""
ALL_WRITTEN = "() => !Object.keys(localStorage).some((key) => key.includes(':outbox/'))"
# Until this is undone, the tab's writes fail as they do in a full database.
FILL_DATABASE = """
window.realPut = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; 0
"""
# Both tabs run their command in one task, so neither can have heard of the other's.
DAMAGE_IN_BOTH = """() => [window, other].forEach(({ document }, index) => {
  Object.assign(document.getElementById("command"), { value: `damage Ogre ${5 + index}` }).form.requestSubmit();
})"""
COUNT_WRITES = """() => {
  window.writes = 0;
  addEventListener("storage", () => writes++);
  new BroadcastChannel("segue:/games/segue/:library").onmessage = () => writes++;
}"""
FILL_STORAGE = """() => {
  for (const key of Object.keys(localStorage)) if (key.endsWith(":screen")) localStorage.removeItem(key);
  for (let size = 2 ** 22, count = 0; size >= 1; ) {
    try { localStorage.setItem(`${count++}`, "x".repeat(size)); } catch { size = Math.floor(size / 2); }
  }
}"""
NOTE_REQUESTS = """() => {
  window.asked = {};
  navigator.storage.persist = async () => (asked.persist = true);
  navigator.wakeLock.request = async () => (asked.awake = true) && { release: () => (asked.awake = false) };
}"""
BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException("", "SecurityError"); } });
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


def written(gm):
    gm.page.wait_for_function(ALL_WRITTEN)
    return gm.page.evaluate(IN_DATABASE)


def test_an_open_tab_mends_its_save_and_a_later_one_leaves_an_unreadable_save_alone(open_gm, ready):
    gm = open_gm()
    gm.run(*DUEL)
    base = next(key for key in written(gm) if key.endswith("/base"))
    gm.page.evaluate(IN_DATABASE, {base: '{"cut'})
    gm.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(gm.banner).to_contain_text("It has been saved again")
    assert written(gm)[base] != '{"cut'

    gm.page.evaluate("() => void indexedDB.deleteDatabase('segue:/games/segue/:library')")
    expect(gm.banner).to_contain_text("storage was cleared")
    assert base in written(gm)

    gm.home()
    written(gm)
    gm.page.evaluate(IN_DATABASE, {base: '{"cut'})
    damaged = written(gm)
    gm.page.reload()
    ready(gm.page)
    gm.press(starting("Duel"))
    expect(gm.banner).to_contain_text("It stays in the library as it is")
    assert '{"cut' in json.loads(gm.download("Save it as a file").read_text("utf-8"))["items"].values()

    gm.run("add Imp", "system fluid", "add Rat")
    assert damaged.items() <= written(gm).items()


def test_two_tabs_keep_in_step_stay_idle_and_lose_no_command(open_gm, ready):
    first = open_gm()
    first.run(*DUEL)
    written(first)
    with first.page.expect_popup() as popup:
        first.page.evaluate("() => void (window.other = open(location.href))")
    ready(popup.value)
    second = Gm(popup.value)
    second.damage("Ogre", 4)
    expect(first.hit_points("Ogre")).to_have_text("26/30")
    expect(first.banner).to_contain_text("has caught up")
    first.press("Dismiss")

    # The copy of the last screen is written once more, and then nothing is.
    first.page.wait_for_timeout(1500)
    first.page.evaluate(COUNT_WRITES)
    first.page.wait_for_timeout(1500)
    assert first.page.evaluate("writes") == 0

    first.page.evaluate(DAMAGE_IN_BOTH)
    first.page.wait_for_function("() => [window, other].some((tab) => tab.banner.textContent.includes('own copy'))")
    expect(first.hit_points("Ogre")).to_have_text("21/30")
    expect(second.hit_points("Ogre")).to_have_text("20/30")
    second.home()
    expect(button(second.page, starting("Duel"))).to_have_count(2)


def test_each_store_covers_for_the_other_and_when_both_are_full_the_page_says_so(open_gm, ready):
    gm = open_gm()
    gm.page.evaluate(FILL_DATABASE)
    gm.run(*DUEL)
    expect(gm.banner).to_contain_text("spare store")
    gm.page.reload()
    ready(gm.page)
    gm.acts("Wren")

    written(gm)
    gm.page.evaluate(FILL_STORAGE)
    gm.next("Ogre")
    expect(gm.banner).to_be_hidden()

    gm.page.evaluate(FILL_DATABASE)
    gm.next("Wren", "Round 2")
    expect(gm.banner).to_contain_text("storage is full. The fight goes on, but a reload would lose it")
    assert "Wren" in gm.download("Save as a file").read_text("utf-8")
    with gm.page.expect_event("dialog") as asked:
        gm.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()

    gm.page.evaluate("IDBObjectStore.prototype.put = realPut; 0")
    gm.next("Ogre", "Round 2")
    expect(gm.banner).to_be_hidden()
    gm.page.wait_for_function("() => dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    gm.page.evaluate("localStorage.clear()")
    gm.page.reload()
    ready(gm.page)
    gm.acts("Ogre", "Round 2")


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
    elsewhere.press("Add Ogre")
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
    gm.press("Add Owlbear")
    expect(gm.hit_points("Owlbear")).to_have_text("59/59")
    gm.share("GM link")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
