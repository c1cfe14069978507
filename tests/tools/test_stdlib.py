"""The build works out which standard modules the page needs."""

import pytest

from pyapp.tools.errors import ToolError
from pyapp.tools.stdlib import trim, wanted_modules


def test_imports_are_found_wherever_they_stand():
    source = b"import csv, js, pyapp.engine\ndef later():\n    from xml.dom import minidom\n"

    found = wanted_modules({"pyapp/a.py": source, "pyapp/fight.txt": b"not Python!"}) - wanted_modules({})

    assert found == {"csv", "xml.dom", "xml.dom.minidom"}


def test_a_syntax_error_names_its_place():
    with pytest.raises(ToolError, match=r"pyapp/a\.py, line 2"):
        wanted_modules({"pyapp/a.py": b"\ndef"})


def test_a_package_is_dropped_whole_or_not_at_all():
    kept = ["csv.py", "xml/__init__.py", "xml/dom/minidom.py", "encodings/cp437.py"]
    dropped = ["pdb.py", "unittest/__init__.py", "unittest/mock.py", "encodings/cp850.py", "os.py"]

    trimmed = trim(dict.fromkeys(kept + dropped, b""), loaded={"xml", "encodings.cp437", "os"}, frozen={"os"})

    assert list(trimmed) == kept
