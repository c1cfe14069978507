"""Next and an attack, from the click to the frame that shows it, saving included."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack

from playwright.sync_api import Page

from bench.report import Row
from bench.rig import Rig, run
from bench.starting import SETTLE_MS

CLICKS_AT_A_TIME = 24
COMMANDS_IN_A_LONG_FIGHT = 5000
TWO_FRAMES_MS = 33

HEAP = """async () => {
  const { pyodide } = await import(new URL("static/interpreter.js", location));
  return pyodide._module.HEAP8.length;
}"""


def interleaved(rig: Rig, pages: Mapping[str, Page], probe: str = "next") -> dict[str, list[float]]:
    """A few clicks on each page in turn, so that a change in the machine's load falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in pages}
    # A first visit leaves the browser compiling the interpreter in the background for some seconds.
    next(iter(pages.values())).wait_for_timeout(SETTLE_MS * len(pages))
    for _ in range(rig.runs):
        for name, page in pages.items():
            with rig.slowed(page):
                times[name] += [page.evaluate(f"probe.{probe}()") for _ in range(CLICKS_AT_A_TIME)]
            page.wait_for_timeout(600)
    return times


def measure(rig: Rig) -> Iterator[Row]:
    for system in ("fluid", "segments", "5e2014"):
        with ExitStack() as stack:
            pages = {str(n): rig.fight(stack.enter_context(rig.profile()), system, n) for n in (12, 100, 300)}
            pages["plain"] = rig.open(stack.enter_context(rig.profile()), "highlight", throttled=False)
            times = interleaved(rig, pages)
            hasty = interleaved(rig, {name: pages[name] for name in ("12", "plain")}, "nextInHaste")
        yield Row(f"Next in `{system}`, 12 creatures, against plain JavaScript", times["12"], times["plain"], above=17)
        yield Row(f"Next in `{system}`, 12 creatures, pressed again at once", hasty["12"], hasty["plain"], above=17)
        yield Row(f"Next in `{system}`, 100 creatures against 12", times["100"], times["12"], times=1.5)
        yield Row(f"Next in `{system}`, 300 creatures against 12", times["300"], times["12"], times=2)


def measure_attack(rig: Rig) -> Iterator[Row]:
    """Time a dragon's multiattack."""
    with ExitStack() as stack:
        pages = {str(n): rig.fight(stack.enter_context(rig.profile()), "5e2014", n) for n in (12, 300)}
        times = interleaved(rig, pages, "attack")
        times |= interleaved(rig, {"plain": rig.open(stack.enter_context(rig.profile()), "highlight", throttled=False)})
    yield Row("A multiattack, 12 creatures, against plain JavaScript", times["12"], times["plain"], above=TWO_FRAMES_MS)
    yield Row("A multiattack, 300 creatures against 12", times["300"], times["12"], times=2)


def measure_long_fight(rig: Rig) -> Iterator[Row]:
    with rig.profile() as first, rig.profile() as second:
        fresh, worn = rig.fight(first, "fluid", 12), rig.fight(second, "fluid", 12)
        before = _megabytes(worn)
        for _ in range(COMMANDS_IN_A_LONG_FIGHT // 50):
            run(worn, *["next", "damage Brand 3", "next", "heal Brand 3", "next"] * 10)
        after = _megabytes(worn)
        times = interleaved(rig, {"fresh": fresh, "worn": worn})
    yield Row("Next after 5,000 commands, against a fresh fight", times["worn"], times["fresh"], times=1.2)
    yield Row("Memory after 5,000 commands, against before", [after], [before], above=20, unit="MB")


def _megabytes(page: Page) -> float:
    """JavaScript's heap and the DOM after a collection, and all of Python's memory."""
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")
    return (heap["usedSize"] + heap["embedderHeapUsedSize"] + page.evaluate(HEAP)) / 1e6
