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
from tests.browser.pages import Gm

PATIENCE_MS = 600_000
PARTY = ("Brand", "Mira", "Oswin", "Tamsin")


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
        """Start a fight of four heroes against a dragon, a mage, trolls and gnolls, with their whole stat blocks."""
        page, trolls = self.open(context, "segue", throttled=False), (creatures - 6) // 3
        heroes = [f"add {name} side=party hp=200 ac=16" for name in PARTY]
        # These wait for the game and the bestiary to be downloaded.
        Gm(page).run(f"system {system}", "option game=5e2014", *heroes, "monster mage")
        first = " init=40" if system == "5e2014" else ""
        foes = [f'"adult red dragon"{first}', f"troll x{trolls}", f"gnoll x{creatures - 6 - trolls}"]
        run(page, *(f"monster {foe}" for foe in foes), "effect Mira,Brand blessed rounds=9999", "start")
        assert len(run(page, "roster").split(", ")) == creatures
        return page


def _throttle(page: Page, rate: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def run(page: Page, *lines: str) -> str:
    return page.evaluate("lines => lines.map(probe.run).at(-1)", lines)


def roster(system: str, creatures: int) -> list[str]:
    """Give the commands for four party members and foes of four kinds, without stat blocks."""
    random = Random(creatures)

    def fields() -> str:
        own = f"bab={random.randint(1, 9)}" + (f" dex={random.randint(8, 18)} level=4" if system == "fluid" else "")
        return f"hp={random.randint(20, 90)} ac={random.randint(12, 20)} {own}"

    party = [f"add {name} side=party {fields()}" for name in PARTY]
    each, spare = divmod(creatures - 4, 4)
    foes = [f"add {kind} x{each + (n < spare)} {fields()}" for n, kind in enumerate(("Goblin", "Orc", "Wolf", "Ghoul"))]
    return [f"system {system}", *party, *foes, "effect Mira,Brand blessed rounds=9999"]
