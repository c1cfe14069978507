"""Serve a site from memory, to this machine only."""

import errno
import mimetypes
import sys
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from pyapp.tools.build import build_site
from pyapp.tools.errors import ToolError
from pyapp.tools.sources import Files

# Not 8000: saved fights and the offline copy belong to an address, which other projects should not share.
DEFAULT_PORT = 8620

# Browsers insist on these, and a system's own table may lack them or have them wrong.
CONTENT_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class SiteServer(ThreadingHTTPServer):
    """This serves `site` under the path `base`. Port 0 picks a free port."""

    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, site: Files, port: int = 0, base: str = "/") -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.site = site
        self.base = base
        self.url = f"http://127.0.0.1:{self.server_port}{base}"

    def find(self, path: str) -> bytes | None:
        return self.site.get(path.removeprefix(self.base)) if path.startswith(self.base) else None


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab was closed in mid-download.
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def _send_headers(self) -> bytes:
        """Start the response, and return its body."""
        path = unquote(urlsplit(self.path).path)
        if path.endswith("/"):
            path += "index.html"
        content = self.server.find(path)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        content_type = CONTENT_TYPES.get(PurePosixPath(path).suffix) or mimetypes.guess_type(path)[0]
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        return content

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


def serve(port: int, *, open_browser: bool) -> None:
    # Take the port first, so that a busy one is reported before the wait for a build.
    with _listen(port) as server:
        server.site = build_site(server.url)
        print(f"Segue is at {server.url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            webbrowser.open(server.url)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _listen(port: int) -> SiteServer:
    try:
        return SiteServer({}, port)
    except OSError as error:
        problem = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise ToolError(f"Port {port} {problem}. Choose another with --port N.") from error
