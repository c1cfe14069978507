"""Print the figures of docs/contributing/performance.md."""

import argparse

from playwright.sync_api import sync_playwright

from bench import crowds, live, profile, scale, starting, turns
from bench.hosting import hosted
from bench.report import HEADER
from bench.rig import Rig

PARTS = {
    "start": starting.measure,
    "next": turns.measure,
    "attack": turns.measure_attack,
    "profile": profile.measure,
    "long": turns.measure_long_fight,
    "crowds": crowds.measure,
    "live": live.measure,
    "scale": scale.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--throttle", nargs="+", type=int, default=[1, 4], help="default: 1 4")
    parser.add_argument("--runs", type=int, default=3, help="default: 3")
    arguments = parser.parse_args()
    with hosted() as pages, sync_playwright() as playwright:
        for throttle in arguments.throttle:
            print(f"\nCPU throttle {throttle}×\n\n{HEADER}", flush=True)
            for part in arguments.only:
                for row in PARTS[part](Rig(playwright, pages, throttle, arguments.runs)):
                    print(row, flush=True)


main()
