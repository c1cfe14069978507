"""The service worker: offline use, and updates that arrive whole and only when asked for."""

import pytest
from playwright.sync_api import expect

from pyapp.tools.release import stamp

LAZY_FILE = "static/loaded-on-first-use.txt"
READ_LAZY_FILE = f"async () => (await fetch('{LAZY_FILE}')).text()"
CHECK_FOR_UPDATE = "() => dispatchEvent(new Event('focus'))"
CACHE_NAMES = "() => caches.keys()"


@pytest.fixture
def publish(own_server, site_parts):
    """Put a release on the server, told from the others by the text of one file."""

    def publish(text):
        own_server.site = stamp({**site_parts, LAZY_FILE: text.encode()})
        own_server.requested.clear()

    return publish


@pytest.fixture
def installed(open_page, own_server, publish):
    """A first visit, once the offline copy is complete."""
    publish("one")
    page = open_page(url=own_server.url, service_workers="allow")
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    return page


def release_of(page):
    return page.locator("html").get_attribute("data-release")


def update_bar(page):
    return page.get_by_role("complementary", name="Update")


def accept_update(page):
    page.evaluate(CHECK_FOR_UPDATE)
    with page.expect_event("load"):
        update_bar(page).get_by_role("button", name="Reload").click()


def test_one_visit_is_enough_to_work_offline(installed, own_server, ready):
    expect(update_bar(installed)).to_be_hidden()
    own_server.site = {}
    installed.context.set_offline(True)

    installed.goto(f"{own_server.url}?from=chat")
    ready(installed)

    assert installed.evaluate(READ_LAZY_FILE) == "one"


def test_the_browser_finds_the_app_installable(installed, own_server):
    answer = installed.context.new_cdp_session(installed).send("Page.getAppManifest")

    assert answer["errors"] == []
    assert answer["manifest"]["scope"] == answer["manifest"]["startUrl"] == own_server.url
    icons = {icon["url"].removeprefix(own_server.url) for icon in answer["manifest"]["icons"]}
    assert {"static/icons/icon-192.png", "static/icons/icon-512.png"} <= icons <= own_server.site.keys()


def test_an_update_waits_until_it_is_asked_for(installed, publish, ready):
    first = release_of(installed)
    publish("two")
    installed.evaluate(CHECK_FOR_UPDATE)
    expect(update_bar(installed)).to_contain_text("A new version is ready.")

    update_bar(installed).get_by_role("button", name="Later").click()
    expect(update_bar(installed)).to_be_hidden()
    installed.reload()
    ready(installed)

    assert release_of(installed) == first
    assert installed.evaluate(READ_LAZY_FILE) == "one"
    expect(update_bar(installed)).to_be_visible()


def test_an_update_arrives_whole_and_downloads_only_what_changed(installed, own_server, publish, ready):
    first = release_of(installed)
    publish("two")
    accept_update(installed)
    ready(installed)

    assert release_of(installed) != first
    assert installed.evaluate(READ_LAZY_FILE) == "two"
    assert set(own_server.requested) == {"service-worker.js", "index.html", LAZY_FILE}


def test_a_half_published_release_is_refused(installed, own_server, publish):
    publish("two")
    own_server.site = {**own_server.site, LAZY_FILE: b"one"}

    state = installed.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        while (!registration.installing) await registration.update();
        const worker = registration.installing;
        return new Promise((resolve) => (worker.onstatechange = () => resolve(worker.state)));
    }""")

    assert state == "redundant"
    expect(update_bar(installed)).to_be_hidden()


def test_another_tab_keeps_its_release(installed, open_page, own_server, publish, ready):
    other = open_page(url=own_server.url, context=installed.context)
    first = release_of(other)
    publish("two")
    accept_update(installed)
    ready(installed)

    assert installed.evaluate(READ_LAZY_FILE) == "two"
    assert release_of(other) == first
    assert other.evaluate(READ_LAZY_FILE) == "one"

    accept_update(other)
    assert release_of(other) == release_of(installed)


def test_only_our_own_old_caches_are_removed(installed, own_server, publish, ready):
    first = release_of(installed)
    foreign = ["another-project", f"segue {own_server.url}fork/ release {first}"]
    installed.evaluate(
        """async (names) => {
            for (const name of names) await (await caches.open(name)).put("index.html", new Response("not ours"));
        }""",
        foreign,
    )
    for text in ("two", "three"):
        publish(text)
        accept_update(installed)
        ready(installed)

    names = installed.evaluate(CACHE_NAMES)
    assert set(foreign) <= set(names)
    assert f"segue {own_server.url} release {first}" not in names
    assert f"segue {own_server.url} release {release_of(installed)}" in names


def test_an_emptied_cache_fills_again(installed, own_server, ready):
    installed.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
    installed.reload()
    ready(installed)

    stored = installed.evaluate(
        """async (wanted) => {
            const count = async () => (await (await caches.open((await caches.keys())[0])).keys()).length;
            for (let tries = 0; tries < 600 && (await count()) < wanted; tries++) {
                await new Promise((resolve) => setTimeout(resolve, 100));
            }
            return count();
        }""",
        len(own_server.site) - 1,
    )
    assert stored == len(own_server.site) - 1  # Everything but the worker itself.
