"""The live table, with eight players on a mosquitto of this machine."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.report import Row
from bench.rig import Rig, run
from bench.turns import CLICKS_AT_A_TIME
from tests.browser.live_table import Broker, go_live, seat
from tests.browser.pages import Gm

PLAYERS = ("Brand", "Mira", "Oswin", "Tamsin", "Kest", "Dorn", "Pell", "Wren")
FIGHT = (
    "system classic",
    *(f"add {name} side=party hp=30 ac=15 init={20 - n}" for n, name in enumerate(PLAYERS)),
    "add Orc x4 hp=15 ac=13 init=5 group",
    "start",
)
BETWEEN_CLICKS_MS = 400


def measure(rig: Rig) -> Iterator[Row]:
    """Only the GM's pages are throttled."""
    with ExitStack() as stack:
        broker = stack.enter_context(Broker(Path(stack.enter_context(TemporaryDirectory()))))
        alone, hosting = (rig.open(stack.enter_context(rig.profile()), "segue", throttled=False) for _ in range(2))
        run(alone, *FIGHT)
        run(hosting, *FIGHT)
        link, phones = go_live(Gm(hosting), broker), []
        for name in PLAYERS:
            phones.append(rig.open(stack.enter_context(rig.profile()), "segue", f"#{link}", throttled=False))
            phones[-1].set_viewport_size({"width": 390, "height": 844})
            seat(Gm(hosting), phones[-1], name)

        without, with_players, lags = [], [], []
        for _ in range(rig.runs * CLICKS_AT_A_TIME):
            with rig.slowed(alone):
                without.append(alone.evaluate("probe.next()"))
            for phone in phones:
                phone.evaluate("probe.watchTheTurn()")
            with rig.slowed(hosting):
                with_players.append(hosting.evaluate("probe.next()"))
                hosting.wait_for_timeout(BETWEEN_CLICKS_MS)
            clicked = hosting.evaluate("probe.acted")
            lags.append(max(phone.evaluate("probe.turned") for phone in phones) - clicked)
    yield Row("Next with 8 players, against none", with_players, without, times=1.2)
    yield Row("From that click until the last of the 8 screens shows it", lags, [], limit=150)
