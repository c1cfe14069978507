"""Make the Foundry module and the Foundry macro from their one source, static/vtt/foundry/."""

import json
import re
from importlib.metadata import version
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pyapp.tools.sources import PAGE, Files

SOURCE = "static/vtt/foundry/"
MACRO = "static/vtt/foundry-macro.js"

_IN_THE_MACRO = ("combatants.js", "order.js", "macro.js")
_IMPORTS = re.compile(r"^import .*\n|^ \* @import .*\n|^export ", re.MULTILINE)


def _sources() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in sorted((PAGE / SOURCE).iterdir()) if path.name[0] != "."}


def macro() -> bytes:
    """Join the macro's files into one script, since a macro cannot import. Its own heading comes first."""
    *shared, own = (_IMPORTS.sub("", _sources()[name]) for name in _IN_THE_MACRO)
    heading, _, body = own.partition("\n\n")
    return "\n".join([f"{heading}\n", *shared, body]).encode()


def module(address: str) -> Files:
    """Give the module's files for a site at this address. With none, the GM unzips it and types the address in."""
    manifest: dict[str, object] = {
        "id": "segue",
        "title": "Segue",
        "description": "Keeps a combat in step with Segue, an initiative tracker for game masters.",
        # Foundry offers an update only when this has risen.
        "version": version("segue"),
        "authors": [{"name": "The Segue authors"}],
        "compatibility": {"minimum": "13"},
        "esmodules": ["main.js"],
        "styles": ["segue.css"],
        "socket": True,
    }
    if address:
        manifest |= {
            "url": address,
            "manifest": f"{address}foundry/module.json",
            "download": f"{address}foundry/module.zip",
        }
    files = {"module.json": json.dumps(manifest, indent=2), **_sources()}
    files["address.js"] = files["address.js"].replace('""', json.dumps(address))
    files["LICENSE"] = (PAGE / "LICENSE").read_text("utf-8")
    del files["macro.js"]
    archive = BytesIO()
    with ZipFile(archive, "w") as zipped:
        for name, text in files.items():
            entry = ZipInfo(name)  # It has no date, so that a build is always the same.
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, text, ZIP_DEFLATED)
    return {"foundry/module.json": files["module.json"].encode(), "foundry/module.zip": archive.getvalue()}
