"""Where the time of a click goes, by Chromium's own counters."""

from collections.abc import Iterator

from playwright.sync_api import Page

from bench.report import Row
from bench.rig import Rig
from bench.starting import SETTLE_MS
from bench.turns import CLICKS_AT_A_TIME

SHARES = {
    "ScriptDuration": "Python and its glue",
    "RecalcStyleDuration": "style",
    "LayoutDuration": "layout",
    "TaskOtherDuration": "painting and the rest",
}


def measure(rig: Rig) -> Iterator[Row]:
    for system in ("segments", "5e2014"):
        with rig.profile() as context:
            page = rig.fight(context, system, 12)
            page.wait_for_timeout(SETTLE_MS)
            with rig.slowed(page):
                runs = [_per_click(page) for _ in range(rig.runs)]
        for counter, share in SHARES.items():
            yield Row(f"Next in `{system}`: {share}", [each[counter] for each in runs], [])


def _per_click(page: Page) -> dict[str, float]:
    """Give the main thread's milliseconds for each click, with what follows its paint: saving and animation."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def read() -> dict[str, float]:
        return {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}

    before = read()
    for _ in range(CLICKS_AT_A_TIME):
        page.evaluate("probe.next()")
    return {name: (value - before[name]) * 1000 / CLICKS_AT_A_TIME for name, value in read().items()}
