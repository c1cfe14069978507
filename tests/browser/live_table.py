"""A real mosquitto on a free loopback port, and the steps that seat players at a live table."""

import getpass
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.pages import button, tap

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")

# Mosquitto 2.0 does not start with a WebSocket listener alone.
CONFIG = """
allow_anonymous {anonymous}
listener {plain} 127.0.0.1
listener {websocket} 127.0.0.1
protocol websockets
socket_domain ipv4
"""


PASSWORD = "op@n: sesame/1"
# Started by root, mosquitto would become a user who cannot read these files.
SECURE_CONFIG = """
certfile {folder}/certificate.pem
keyfile {folder}/key.pem
password_file {folder}/passwords
user {user}
"""
MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=127.0.0.1 "
    "-keyout key.pem -out certificate.pem"
)


class Broker:
    """`with Broker(folder) as broker:` runs one at `broker.url`. It keeps nothing over a restart."""

    def __init__(self, folder, *, secure=False):
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            plain, self.port = one.getsockname()[1], other.getsockname()[1]
        self.url = self.address = f"ws://127.0.0.1:{self.port}"
        self.login = {}
        self._config, self._log = folder / "mosquitto.conf", folder / "mosquitto.log"
        config = CONFIG.format(plain=plain, websocket=self.port, anonymous=str(not secure).lower())
        if secure:
            for command in (MAKE_CERTIFICATE.split(), ["mosquitto_passwd", "-b", "-c", "passwords", "gm", PASSWORD]):
                subprocess.run(command, cwd=folder, check=True, capture_output=True)
            config += SECURE_CONFIG.format(folder=folder, user=getpass.getuser())
            self.address, self.login = f"wss://127.0.0.1:{self.port}", {"username": "gm", "password": PASSWORD}
            self.url = f"wss://gm:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}"
        self._config.write_text(config)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with self._log.open("a") as log:
            self._process = subprocess.Popen([MOSQUITTO, "-c", self._config], stdout=log, stderr=log)
        while self._process.poll() is None:
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        raise RuntimeError(f"mosquitto did not start:\n{self._log.read_text()}")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def freeze(self):
        """Its connections stay open, and nothing moves on them."""
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)


def go_live(gm, broker):
    """The fragment of the players' link. `gm` is a `Gm`."""
    gm.run(f"live {broker.url}")
    expect(gm.answer).to_contain_text("#live.")
    expect(button(gm.page, "Live")).to_be_visible()
    return gm.answer.text_content().partition("#")[2]


def expect_live(*players):
    for player in players:
        expect(player.locator("#status")).to_have_text("Live", timeout=30_000)


def seat(gm, player, character):
    """`player` is a page that has opened the link, in a browser profile of its own."""
    expect_live(player)
    tap(button(player, character))
    tap(button(gm.dialog if gm.dialog.is_visible() else gm.page, f"Approve {character}"))
    expect(player.locator("#seat")).to_contain_text(f"You play {character}")
