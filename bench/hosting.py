"""Serve the site and its baselines on loopback the way GitHub Pages would: gzipped, and cached for ten minutes."""

import gzip
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from threading import Thread
from urllib.parse import urlsplit

from pyapp.tools.build import PYODIDE_FILES, build_site
from pyapp.tools.node import install_packages
from pyapp.tools.serve import CONTENT_TYPES

BASELINES = Path(__file__).parent / "baselines"

_gzipped = cache(lambda content: gzip.compress(content, 6))


class Pages(ThreadingHTTPServer):
    """Has `segue/`, `stock/` and `highlight/`."""

    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        pyodide = install_packages() / "pyodide"
        self.files = {
            **{f"/segue/{name}": content for name, content in build_site().items()},
            **{f"/stock/{name}": (pyodide / name).read_bytes() for name in (*PYODIDE_FILES, "python_stdlib.zip")},
            "/stock/index.html": (BASELINES / "pyodide.html").read_bytes(),
            "/highlight/index.html": (BASELINES / "highlight.html").read_bytes(),
        }
        for content in self.files.values():
            _gzipped(content)

    def url(self, site: str) -> str:
        return f"http://127.0.0.1:{self.server_port}/{site}/"


class _Handler(BaseHTTPRequestHandler):
    server: Pages
    protocol_version = "HTTP/1.1"

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        path += "index.html" * path.endswith("/")
        if path not in self.server.files:
            self.send_error(404)
            return
        body = _gzipped(self.server.files[path])
        self.send_response(200)
        self.send_header(
            "Content-Type", CONTENT_TYPES.get(PurePosixPath(path).suffix) or mimetypes.guess_type(path)[0] or ""
        )
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the report clean."""


@contextmanager
def hosted() -> Iterator[Pages]:
    with Pages() as pages:
        Thread(target=pages.serve_forever, daemon=True).start()
        yield pages
        pages.shutdown()
