"""The Foundry module, as a build gives it."""

import json
import re
from importlib.metadata import version

import pytest

from pyapp.tools import cli, foundry_module
from tests.vtt.linking import module_files

ADDRESS = "https://you.example/segue/"


def test_the_manifest_is_in_the_zip_and_beside_it_and_names_only_what_is_there():
    built, files = foundry_module.module(ADDRESS), module_files(ADDRESS)
    manifest = json.loads(built["foundry/module.json"])
    assert files["module.json"] == built["foundry/module.json"]
    assert {manifest["manifest"], manifest["download"]} == {ADDRESS + name for name in built}
    imported = re.findall(r'from "\./(.+?)"', b"".join(files.values()).decode())
    assert {*manifest["esmodules"], *manifest["styles"], *imported} == files.keys() - {"module.json", "LICENSE"}
    assert f'ADDRESS = "{ADDRESS}"' in files["address.js"].decode()
    assert manifest["version"] == version("segue")


def test_with_no_address_the_manifest_names_none():
    assert "http" not in module_files("")["module.json"].decode()


@pytest.mark.parametrize("typed", [ADDRESS, ADDRESS[:-1], f"{ADDRESS}index.html"])
def test_build_hands_its_address_to_the_module(typed, tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "build_site", foundry_module.module)
    assert cli.main(["build", str(tmp_path), "--address", typed]) == 0
    assert json.loads((tmp_path / "foundry/module.json").read_text())["url"] == ADDRESS


@pytest.mark.parametrize("typed", ["you.example/segue", "javascript:alert(1)", "https://you.example/#gm"])
def test_an_address_that_is_none_is_refused(typed, tmp_path, capsys):
    with pytest.raises(SystemExit):
        cli.main(["build", str(tmp_path), "--address", typed])
    assert "is not a web address" in capsys.readouterr().err
