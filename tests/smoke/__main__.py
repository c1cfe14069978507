"""Play a short fight in browsers other than Chromium: python -m tests.smoke [firefox] [webkit]."""

import argparse
import sys
from shutil import which
from threading import Thread

from pyapp.tools.build import build_site
from pyapp.tools.serve import SiteServer
from tests.smoke.browsers import BROWSERS, NEEDS
from tests.smoke.fight import visit
from tests.transcripts import ROOT

PICTURES = ROOT / "test-results/smoke"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.smoke", description="Play a short fight in other browsers.")
    parser.add_argument("browsers", nargs="*", metavar="BROWSER", help=f"{' or '.join(BROWSERS)}; both by default")
    names = parser.parse_args().browsers or list(BROWSERS)
    if unknown := set(names) - set(BROWSERS):
        parser.error(f"there is no browser {min(unknown)}")
    if missing := [package for name in names for program, package in NEEDS[name].items() if not which(program)]:
        sys.exit(f"Some programs are missing. On Debian: sudo apt-get install {' '.join(missing)}")

    PICTURES.mkdir(parents=True, exist_ok=True)
    with SiteServer(build_site(), base="/segue/") as server:
        Thread(target=server.serve_forever, daemon=True).start()
        for name in names:
            visit(BROWSERS[name], server.url, lambda scene, name=name: PICTURES / f"{name}-{scene}.png")
            print(f"{name}: passed. Its screenshots are in {PICTURES}.", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main()
