"""Firefox and WebKitGTK behind the same few WebDriver commands. Each start is a fresh profile."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE = 120
"""Seconds. It only bounds a failure, and a busy machine is slow to start Python."""


class DriverError(Exception):
    pass


def eventually(attempt, what):
    """The first true result."""
    end, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < end:
        try:
            if last := attempt():
                return last
        except (OSError, DriverError) as error:
            last = error
        time.sleep(0.2)
    raise AssertionError(f"Waited in vain for {what}: {last}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **{"stdout": subprocess.DEVNULL} | options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Marionette:
    """Firefox's own form of WebDriver, which needs no geckodriver: JSON behind its length, over a socket."""

    def __init__(self, stream):
        self._stream = stream
        self._read()

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def __call__(self, command, **given):
        message = json.dumps([0, 1, f"WebDriver:{command}", given]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        if error:
            raise DriverError(error["message"])
        return (result or {}).get("value")


class WebDriver:
    """The standard form, over HTTP, under Marionette's names."""

    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}/session"
        capabilities = {"webkitgtk:browserOptions": {"args": ["--automation"]}}
        self._address += "/" + self._send("POST", "", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]

    def __call__(self, command, id=None, **given):
        method, path = {
            "Navigate": ("POST", "/url"),
            "Refresh": ("POST", "/refresh"),
            "SetWindowRect": ("POST", "/window/rect"),
            "FindElement": ("POST", "/element"),
            "ElementClick": ("POST", f"/element/{id}/click"),
            "ElementSendKeys": ("POST", f"/element/{id}/value"),
            "ExecuteScript": ("POST", "/execute/sync"),
            "TakeScreenshot": ("GET", "/screenshot"),
            "DeleteSession": ("DELETE", ""),
        }[command]
        return self._send(method, path, given)

    def _send(self, method, path, given):
        request = Request(self._address + path, json.dumps(given).encode() if method == "POST" else None, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
                return json.load(response)["value"]
        except HTTPError as error:
            raise DriverError(json.load(error)["value"]) from None


@contextmanager
def firefox():
    port = free_port()
    # With no name lookups, Firefox cannot call home.
    preferences = {"marionette.port": port, "network.dns.disabled": True}
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
        Path(profile, "user.js").write_text("".join(lines))
        with (
            running("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile),
            eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE), "Firefox") as connection,
        ):
            driver = Marionette(connection.makefile("rwb"))
            driver("NewSession")
            yield driver


@contextmanager
def webkit():
    port = free_port()
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", stdout=subprocess.PIPE) as screen:
        display = f"DISPLAY=:{int(screen.stdout.readline())}"
        with running("env", display, "GDK_BACKEND=x11", "WebKitWebDriver", f"--port={port}"):
            driver = eventually(lambda: WebDriver(port), "WebKit")
            try:
                yield driver
            finally:
                with suppress(DriverError):
                    driver("DeleteSession")


BROWSERS = {"firefox": firefox, "webkit": webkit}
NEEDS = {"firefox": {"firefox-esr": "firefox-esr"}, "webkit": {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}}
"""Programs, each with the Debian package that has it."""
