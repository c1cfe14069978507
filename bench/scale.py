"""A library of 10,000 creatures and 300 encounters, against an empty one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import cache
from itertools import cycle

from attrs import evolve
from playwright.sync_api import BrowserContext, Page

from bench.report import Row
from bench.rig import Rig, roster, run
from bench.starting import SETTLE_MS, VISITS_TO_WARM_UP
from bench.turns import CLICKS_AT_A_TIME, interleaved
from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.library import Library, parties
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from pyapp.tools import bestiary
from tests.browser.pages import Gm
from tests.collections.homemade import keep_copies, names

COLLECTED, SAVED, ENCOUNTERS = 9700, 300, 300
"""Of the 10,000 creatures, most are in a collection, and the rest were saved one by one."""
STARTS_IN_A_RUN = 3
TYPED = ("g", "go", "gob", "gobl", "o", "og", "ogr", "ogre", "d", "dr", "dra", "drag")

TIMED_CLICK = "button => probe.timed(() => button.click())"
TIMED_KEY = """(box, value) => probe.timed(() => {
  Object.assign(box, { value }).dispatchEvent(new Event("input", { bubbles: true }));
})"""

Times = dict[str, list[float]]


@cache
def large_backup() -> bytes:
    """Make encounters in five campaigns, of which most have ended, and a party."""
    library, monsters = Library(MemoryStorage(), ""), Bestiary.load(bestiary.packed()).monsters
    keep_copies(library, "Everything", monsters, count=COLLECTED)
    for name in names(SAVED):
        session = Session()
        session.run(f'add "{name} the Elder" hp=30 ac=14')
        parties.save_creature(library, session.table(), session.encounter.creatures[0])
    for number, system in zip(range(ENCOUNTERS), cycle(("fluid", "fluid", "segments"))):
        session = Session()
        played = ["start", "next", "next", "end"] if number % 10 else []
        for line in (*roster(system, 12), f"title Room {number}", f"campaign Season {number % 5}", *played):
            session.do(session.parse(line))
        library.save(f"scale{number}", session)
    parties.save_party(library, session, "Heroes")
    return library.backup().encode()


def measure(rig: Rig) -> Iterator[Row]:
    with ExitStack() as stack:
        profiles = {size: stack.enter_context(rig.profile()) for size in ("large", "empty")}
        for size, context in profiles.items():
            _fill(rig, context, large_backup() if size == "large" else None)
        seen = {"Start into a fight": _starts(rig, profiles)}
        pages = {size: rig.open(context, "segue", throttled=False) for size, context in profiles.items()}
        seen["Next"] = interleaved(rig, pages)
        seen["Opening Add"] = _in_turn(rig, pages, _open_add)
        seen["A keystroke in the search for a monster"] = _in_turn(rig, pages, _search)
        seen["Opening the first screen"] = _in_turn(rig, pages, _open_home)
        for page in pages.values():
            Gm(page).home()
            page.wait_for_timeout(SETTLE_MS)
            page.close()
        seen["Start on the first screen"] = _starts(rig, profiles)
    for job, times in seen.items():
        target = 1.1 if job.startswith(("Start", "Next")) else 2
        yield Row(f"{job}, with a large library against an empty one", times["large"], times["empty"], times=target)


def _fill(rig: Rig, context: BrowserContext, backup: bytes | None) -> None:
    """Give a profile its library, and the fight that both have."""
    page = rig.open(context, "segue", throttled=False)
    if backup:
        Gm(page).pick("Open a file or a backup", {"name": "large.json", "mimeType": "text/plain", "buffer": backup})
        page.get_by_text(f"Restored {ENCOUNTERS} encounters").wait_for()
    Gm(page).run("system fluid", "option game=5e2014")
    run(page, *roster("fluid", 12)[1:], "start")
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_timeout(SETTLE_MS * 2)
    page.close()
    for _ in range(VISITS_TO_WARM_UP):
        _start(evolve(rig, throttle=1), context)


def _start(rig: Rig, context: BrowserContext) -> float:
    page = rig.open(context, "segue")
    ready = page.evaluate("probe.ready")
    page.wait_for_timeout(SETTLE_MS)
    page.close()
    return ready


def _starts(rig: Rig, profiles: Mapping[str, BrowserContext]) -> Times:
    times = defaultdict[str, list[float]](list)
    for _ in range(rig.runs * STARTS_IN_A_RUN):
        for size, context in profiles.items():
            times[size].append(_start(rig, context))
    return times


def _in_turn(rig: Rig, pages: Mapping[str, Page], job: Callable[[Page], list[float]]) -> Times:
    """Time a job on each page in turn, so that a change in the machine's load falls on both alike."""
    times = defaultdict[str, list[float]](list)
    for _ in range(rig.runs):
        for size, page in pages.items():
            with rig.slowed(page):
                times[size] += job(page)
    return times


def _open_add(page: Page) -> list[float]:
    times = []
    for _ in range(CLICKS_AT_A_TIME):
        times.append(page.get_by_role("button", name="Add", exact=True).evaluate(TIMED_CLICK))
        Gm(page).close()
    return times


def _search(page: Page) -> list[float]:
    """The first search downloads the bestiary and reads each index, which is not timed."""
    gm = Gm(page)
    gm.press("Add")
    box = gm.sheet.get_by_role("searchbox")
    box.fill("aboleth")
    gm.sheet.get_by_role("button", name="Aboleth").first.wait_for()
    times = [box.evaluate(TIMED_KEY, typed) for typed in TYPED]
    box.fill("")
    gm.close()
    return times


def _open_home(page: Page) -> list[float]:
    """Each time follows a turn, so that the library has changed since the first screen was last drawn."""
    times = []
    for _ in range(CLICKS_AT_A_TIME):
        page.evaluate("probe.next()")
        times.append(page.get_by_role("button", name="Segue", exact=True).evaluate(TIMED_CLICK))
        page.get_by_role("button", name="Go on with the fight").evaluate(TIMED_CLICK)
    return times
