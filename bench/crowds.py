"""The jobs that touch every creature, with 300 of them against 30, and a large import."""

import json
from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page

from bench.report import Row
from bench.rig import Rig, roster, run
from tests.browser.pages import Gm

LARGE_EXPORT = 2000

TIMED_LINE = "line => probe.timed(() => probe.run(line))"
TIMED_CLICK = "button => probe.timed(() => button.click())"


def measure(rig: Rig) -> Iterator[Row]:
    seen = defaultdict[tuple[str, int], list[float]](list)
    with rig.profile() as context:
        page = rig.open(context, "segue")
        # The game and the importers are downloaded on first use, which is not timed.
        Gm(page).run("system 5e2024")
        _preview(page, _export(1))
        Gm(page).wait_for_downloads()
        page.keyboard.press("Escape")
        for _ in range(rig.runs):
            for creatures in (30, 300):
                for job, time in _jobs(page, creatures):
                    seen[job, creatures].append(time)
            seen["export", 0].append(_preview(page, _export(LARGE_EXPORT)))
            page.keyboard.press("Escape")
    for job in dict.fromkeys(job for job, creatures in seen if creatures):
        yield Row(f"{job}, 300 creatures against 30", seen[job, 300], seen[job, 30], times=12)
    yield Row(f"Preview of an export of {LARGE_EXPORT:,} creatures", seen["export", 0], [], limit=2000)


def _jobs(page: Page, creatures: int) -> Iterator[tuple[str, float]]:
    run(page, *roster("fluid", creatures))
    yield "Start in `fluid`", page.evaluate(TIMED_LINE, "start")
    yield "GM link", page.evaluate(TIMED_LINE, "link gm")
    yield "Round change in `fluid`", _round_change(page)
    run(page, *roster("segments", creatures), "start")
    yield "Start of a round in `segments`", page.evaluate(TIMED_LINE, "next")
    yield "Round change in `segments`", _round_change(page)
    run(page, "system 5e2024")
    preview = _preview(page, _export(creatures))
    yield "Import", preview + page.get_by_role("button", name=f"Add {creatures} chosen").evaluate(TIMED_CLICK)


def _round_change(page: Page) -> float:
    page.evaluate("() => { while (!probe.run('now').startsWith('round 2')) probe.run('next'); probe.run('undo') }")
    return page.evaluate(TIMED_LINE, "next")


def _preview(page: Page, text: str) -> float:
    run(page, "system 5e2024")
    page.get_by_role("button", name="Import…").click()
    page.get_by_label("Paste here").evaluate("(box, text) => { box.hidden = true; box.value = text }", text)
    return page.get_by_role("button", name="Preview").evaluate(TIMED_CLICK)


def _export(creatures: int) -> str:
    """As Improved Initiative writes one."""
    attack = {"Name": "Bite", "Content": "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 7 (2d4 + 2) piercing. " * 3}
    block = {
        "HP": {"Value": 11, "Notes": "(2d8+2)"},
        "AC": {"Value": 13, "Notes": ""},
        "Abilities": {"Str": 12, "Dex": 15, "Con": 12, "Int": 3, "Wis": 12, "Cha": 6},
        "InitiativeModifier": 0,
        "Challenge": "1/4",
        "Actions": [attack] * 3,
    }
    return json.dumps({f"Creatures.{n}": {"Name": f"Beast no{n}", **block} for n in range(creatures)})
