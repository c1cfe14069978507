"""PyScript runs this once the archives named in pyscript.toml are in place."""

import gc
import json
import marshal
import sys
from importlib.machinery import PathFinder
from zipimport import zipimporter

from sitecustomize import mount  # This is pyapp/tools/in_pyodide/bundles.py.

mount("/lib/libraries.zip")
mount("/lib/app.zip")

from pyapp.browser.downloads import Downloads  # noqa: E402
from pyapp.browser.precompiled import compile_through  # noqa: E402

generated = zipimporter("/lib/generated.zip")
compile_through(marshal.loads(generated.get_data("generated.bin")))
downloads = Downloads(json.loads(generated.get_data("parts.json")))
sys.meta_path.insert(sys.meta_path.index(PathFinder), downloads)

from pyapp.main import main  # noqa: E402

await main(downloads)  # noqa: F704
gc.freeze()
# A click makes thousands of short-lived objects and few cycles, so collecting every 2,000 is wasted time.
gc.set_threshold(50_000)
gc.enable()
