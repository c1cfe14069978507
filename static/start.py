"""PyScript runs this once the archives named in pyscript.toml are in place."""

import sys

sys.path += ["/lib/libraries.zip", "/lib/app.zip"]

from pyapp.main import main

main()
