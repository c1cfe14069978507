"""From navigation to a page that takes commands, against stock Pyodide."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import evolve
from playwright.sync_api import BrowserContext

from bench.report import Row
from bench.rig import Rig, roster, run

SETTLE_MS = 2500
"""For the browser to finish its own start, and later to write the offline copy and its compiled code."""
VISITS_TO_WARM_UP = 2
"""Chromium takes this many return visits to fill its cache of compiled WebAssembly."""


def measure(rig: Rig) -> Iterator[Row]:
    seen = defaultdict[str, list[float]](list)
    for _ in range(rig.runs):
        for site in ("segue", "stock"):
            with rig.profile() as context:
                context.pages[0].wait_for_timeout(SETTLE_MS)
                _first_visit(rig, context, site, seen)
                seen[f"{site} second"].append(_return_visit(rig, context, site)[0])
                for _ in range(VISITS_TO_WARM_UP - 1):
                    _return_visit(evolve(rig, throttle=1), context, site)
                ready, shown = _return_visit(rig, context, site)
                seen[f"{site} warm"].append(ready)
                seen[f"{site} fight"].append(shown)
    yield Row("Start until commands work, cold", seen["segue cold"], seen["stock cold"], times=0.7)
    yield Row("Start until commands work, second visit", seen["segue second"], seen["stock second"])
    yield Row("Start until commands work, warm, with a saved fight", seen["segue warm"], seen["stock warm"], times=0.6)
    yield Row("Return visit until the fight is on screen", seen["segue fight"], seen["stock warm"], times=0.15)
    yield Row(
        "First visit, bytes before the first command", seen["segue bytes"], seen["stock bytes"], limit=7.0, unit="MB"
    )


def _first_visit(rig: Rig, context: BrowserContext, site: str, seen: dict[str, list[float]]) -> None:
    page = rig.open(context, site)
    seen[f"{site} cold"].append(page.evaluate("probe.ready"))
    loaded = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
    seen[f"{site} bytes"].append(page.evaluate(f"{loaded}.reduce((sum, each) => sum + each.transferSize, 0)") / 1e6)
    if site == "segue":
        run(page, *roster("fluid", 12), "start", *["next"] * 30)
        page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_timeout(SETTLE_MS)
    page.close()


def _return_visit(rig: Rig, context: BrowserContext, site: str) -> tuple[float, float]:
    """Give the times at which the page took commands, and at which Segue's showed the fight."""
    page = rig.open(context, site, "?fight" if site == "segue" else "")
    times = page.evaluate("probe.ready"), page.evaluate("probe.fight")
    page.wait_for_timeout(SETTLE_MS)
    page.close()
    return times
