"""`segue` works away from the checkout, installed from a wheel or from a git URL."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from pyapp.tools.build import build_site
from pyapp.tools.sources import PAGE
from tests.sampling import sampled


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps", "--no-build-isolation")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("docs", "pyapp", "static"):
        shutil.copytree(PAGE / name, folder / name)
    for path in PAGE.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, folder)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="module", params=sampled(["wheel", "git URL"], "git URL"))
def segue(request, repository, tmp_path_factory):
    """The command, in a new environment that borrows this one's libraries but not its checkout."""
    home = tmp_path_factory.mktemp("installed")
    pip("wheel", "--wheel-dir", home, repository if request.param == "wheel" else f"git+{repository.as_uri()}")
    run(sys.executable, "-m", "venv", "--without-pip", home / "venv")
    scripts = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", *home.glob("*.whl"))
    libraries = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    Path(libraries, "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return shutil.which("segue", path=scripts)


def test_build_gives_the_same_site_as_the_checkout(segue, tmp_path):
    run(segue, "build", "site", cwd=tmp_path)

    assert [name for name, content in build_site().items() if (tmp_path / "site" / name).read_bytes() != content] == []


def test_serve_serves_the_site(segue, tmp_path):
    command = [segue, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[3]
            with build_opener(ProxyHandler({})).open(f"{url}runtime/pyodide/pyodide.asm.wasm") as response:
                assert response.headers["Content-Type"] == "application/wasm"
                assert response.read(4) == b"\0asm"
            with build_opener(ProxyHandler({})).open(f"{url}foundry/module.json") as response:
                assert f'"download": "{url}foundry/module.zip"' in response.read().decode()
        finally:
            server.terminate()


def test_play_needs_no_node(segue, tmp_path):
    fight = "> system fluid\n> add Mira\n"

    transcript = run(segue, "play", "-", input=fight, cwd=tmp_path, env={**os.environ, "PATH": str(tmp_path)})

    assert "> add Mira" in transcript
