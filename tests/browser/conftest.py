"""Fixtures that build the site once, serve it under a sub-path and open it in Chromium."""

import json
import os
import pickle
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from pyapp.tools.build import gather
from pyapp.tools.release import stamp
from pyapp.tools.serve import SiteServer
from tests.browser.pages import Gm

SIZES = {"desktop": (1280, 800), "phone": (390, 844)}
# Generous, because these only bound a failure, and a busy machine is slow to start Python.
BOOT_TIMEOUT_MS = 120_000
expect.set_options(timeout=15_000)
UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"

REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`)));
"""
RUN_PYTHON = """
async ([code, variables]) => {
  const { pyodide } = await import(new URL("static/interpreter.js", location));
  const run = pyodide.runPython(`
    import json
    from pyodide.code import eval_code
    lambda code, variables: json.dumps(eval_code(code, json.loads(variables)))
  `, { globals: pyodide.toPy({}) });
  for (;;) {
    try {
      return run(code, variables);
    } catch (error) {
      if (error.type !== "Loading") throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}
"""


class RecordingServer(SiteServer):
    """Notes the path of each request in `requested`."""

    def __init__(self, site):
        super().__init__(site, base="/games/segue/")
        self.requested = []

    def find(self, path):
        self.requested.append(path.removeprefix(self.base))
        return super().find(path)


@contextmanager
def serving(site):
    with RecordingServer(site) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def playwright():
    """Playwright stops after each file of tests, in place of pytest-playwright's, which lasts for the whole run.

    For as long as it lives, its event loop counts as running in this thread, and no other test could run one.
    """
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright, browser_name, browser_type_launch_args):
    """Use the system's Chromium when there is one, and Playwright's own otherwise."""
    options = dict(browser_type_launch_args)
    if browser_name == "chromium":
        # The shell draws no toolbar, and a page lives too briefly to gain from optimised WebAssembly.
        # Together, these halve the processor time of a test.
        shell = options.get("headless", True) and shutil.which("chromium-headless-shell")
        options |= {"executable_path": shell or shutil.which("chromium"), "args": [UNOPTIMISED]}
    with playwright[browser_name].launch(**options) as launched:
        yield launched


@pytest.fixture(scope="session")
def site_parts(tmp_path_factory):
    """The site's files before they are stamped as a release. Parallel workers share one build."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        return gather()
    shared = Path(tmp_path_factory.getbasetemp().parent, "site.pickle")
    with FileLock(f"{shared}.lock"):
        if not shared.exists():
            shared.write_bytes(pickle.dumps(gather()))
    return pickle.loads(shared.read_bytes())


@pytest.fixture(scope="session")
def site(site_parts):
    """The built site: contents by path."""
    return stamp(site_parts)


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as server:
        yield server.url


@pytest.fixture
def own_server(site):
    """A server for this test alone. Set its `site` to publish something else."""
    with serving(site) as server:
        yield server


@pytest.fixture
def page_problems():
    """Page errors, CSP violations and requests to other origins. Any that are left in the list fail the test."""
    problems = []
    yield problems
    assert not problems


@pytest.fixture
def open_page(browser, site_url, page_problems):
    """Open the site and wait until it takes commands.

    The page gets a fresh profile, unless `context` is that of an earlier page. Other options go to Playwright's
    `new_context`, such as `color_scheme="dark"` or `service_workers="allow"`.
    """

    def new_context(size, url, options):
        width, height = SIZES.get(size, size)
        defaults = {
            "viewport": {"width": width, "height": height},
            "has_touch": size == "phone",
            "is_mobile": size == "phone",
            "service_workers": "block",
        }
        context = contexts.enter_context(browser.new_context(**defaults | options))
        watch(context, urlsplit(url).netloc, page_problems)
        return context

    def open_page(size="desktop", fragment="", context=None, *, url=site_url, ready=True, **context_options):
        page = (context or new_context(size, url, context_options)).new_page()
        page.goto(f"{url}#{fragment.removeprefix('#')}" if fragment else url)
        if ready:
            wait_until_ready(page)
        return page

    with ExitStack() as contexts:
        yield open_page


@pytest.fixture(scope="session")
def run_python():
    """`run_python(page, code, **variables)` runs code in the page's Pyodide, and returns its last expression.

    The variables and the result travel as JSON. Code that imports a part runs again when that has come.
    """
    return lambda page, code, **variables: json.loads(page.evaluate(RUN_PYTHON, [code, json.dumps(variables)]))


@pytest.fixture(scope="session")
def ready():
    """`ready(page)` waits until a page takes commands again, after a reload."""
    return wait_until_ready


def wait_until_ready(page):
    page.wait_for_selector("html[data-ready], #boot-failed:not([hidden])", state="attached", timeout=BOOT_TIMEOUT_MS)
    if reason := page.locator("#boot-reason").text_content():
        pytest.fail(f"The page did not start: {reason}")


def watch(context, host, problems):
    def check_origin(request):
        address = urlsplit(request.url)
        if address.scheme not in {"blob", "data", "file"} and address.netloc != host:
            problems.append(f"Request to another origin: {request.url}")

    def check_console(message):
        # Pyodide only prints an exception that escapes from a task or from a PyScript handler.
        if message.type == "error" and "Traceback (most recent call last)" in message.text:
            problems.append(message.text)

    context.add_init_script(REPORT_VIOLATIONS)
    context.on("weberror", lambda event: problems.append(f"Page error: {event.error}"))
    context.on("console", check_console)
    context.on("request", check_origin)


@pytest.fixture
def open_gm(open_page):
    """As `open_page`, for the GM's page."""
    return lambda *args, **options: Gm(open_page(*args, **options))
