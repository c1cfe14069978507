"""PyScript runs this once the archives named in pyscript.toml are in place."""

import gc
import marshal
import sys
from zipimport import zipimporter

# Nothing that is made while starting is garbage, then or later.
gc.disable()
sys.path += ["/lib/libraries.zip", "/lib/app.zip"]

from pyapp.browser.precompiled import compile_through  # noqa: E402

compile_through(marshal.loads(zipimporter("/lib/generated.zip").get_data("generated.bin")))

from pyapp.main import main  # noqa: E402

main()
gc.freeze()
gc.enable()
