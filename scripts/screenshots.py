"""Renew the pictures of the manual, from the built site: `.venv/bin/python scripts/screenshots.py`."""

import shutil
from pathlib import Path
from threading import Thread

from playwright.sync_api import expect, sync_playwright

from pyapp.tools.build import build_site
from pyapp.tools.serve import SiteServer

IMAGES = Path(__file__).parent.parent / "docs/images"
PICTURES = {"lanes": (1280, 800, "Segments"), "strip": (1280, 720, "5e (2024)"), "phone": (390, 844, "Fluid")}
PLAYED = {"strip": ("dice 14 3 4 2 4 6", "use Cinder Multiattack Maren")}

with SiteServer(build_site()) as server, sync_playwright() as playwright:
    Thread(target=server.serve_forever, daemon=True).start()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for name, (width, height, system) in PICTURES.items():
        page = browser.new_page(viewport={"width": width, "height": height}, color_scheme="dark")
        page.goto(server.url)
        page.get_by_role("button", name=f"Example fight: {system}").click()
        page.get_by_role("region", name="Now").get_by_role("heading", level=2).wait_for()
        for line in PLAYED.get(name, ()):
            page.get_by_role("textbox", name="Command").fill(line)
            page.keyboard.press("Enter")
            expect(page.get_by_role("textbox", name="Command")).to_be_empty()
        page.get_by_role("textbox", name="Command").blur()
        page.mouse.move(0, 0)
        page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
    server.shutdown()
