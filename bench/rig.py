"""Chromium, and pages in it that are ready to be timed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import frozen
from playwright.sync_api import BrowserContext, Page, Playwright

from bench.hosting import Pages

PATIENCE_MS = 600_000


@frozen
class Rig:
    playwright: Playwright
    pages: Pages
    throttle: int
    """How many times slower the page's CPU is made."""
    runs: int

    @contextmanager
    def profile(self) -> Iterator[BrowserContext]:
        """A browser of its own with an empty profile on disk, where caches work as they do for a user."""
        with TemporaryDirectory() as folder:
            context = self.playwright.chromium.launch_persistent_context(
                folder, executable_path=shutil.which("chromium"), viewport={"width": 1280, "height": 800}
            )
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(path=Path(__file__).parent / "probes.js")
            try:
                yield context
            finally:
                context.close()

    def open(self, context: BrowserContext, site: str, suffix: str = "", *, throttled: bool = True) -> Page:
        page = context.new_page()
        if throttled:
            self.slow_down(page)
        page.goto(self.pages.url(site) + suffix)
        page.evaluate("probe.ready")
        return page

    def slow_down(self, page: Page) -> None:
        _throttle(page, self.throttle)

    @contextmanager
    def slowed(self, page: Page) -> Iterator[None]:
        """Only meanwhile, because a throttled page keeps a core busy even when it is idle."""
        self.slow_down(page)
        yield
        _throttle(page, 1)

    def fight(self, context: BrowserContext, system: str, creatures: int) -> Page:
        """At full speed."""
        page = self.open(context, "segue", throttled=False)
        run(page, *roster(system, creatures), "start")
        return page


def _throttle(page: Page, rate: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def run(page: Page, *lines: str) -> str:
    return page.evaluate("lines => lines.map(probe.run).at(-1)", lines)


def roster(system: str, creatures: int) -> list[str]:
    """Four party members, and foes of four kinds."""
    random = Random(creatures)

    def fields() -> str:
        own = f"bab={random.randint(1, 9)}" + (f" dex={random.randint(8, 18)} level=4" if system == "fluid" else "")
        return f"hp={random.randint(20, 90)} ac={random.randint(12, 20)} {own}"

    party = [f"add {name} side=party {fields()}" for name in ("Brand", "Mira", "Oswin", "Tamsin")]
    each, spare = divmod(creatures - 4, 4)
    foes = [f"add {kind} x{each + (n < spare)} {fields()}" for n, kind in enumerate(("Goblin", "Orc", "Wolf", "Ghoul"))]
    return [f"system {system}", *party, *foes, "effect Mira,Brand blessed rounds=9999"]
