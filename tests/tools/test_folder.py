"""`segue build` replaces its own files and nobody else's."""

import pytest

from pyapp.tools.cli import main
from pyapp.tools.errors import ToolError
from pyapp.tools.folder import RECORD, write_site


def test_a_rebuild_removes_its_stale_files_and_keeps_the_users(tmp_path):
    write_site({"index.html": b"one", "static/old.js": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("mine")

    write_site({"index.html": b"two"}, tmp_path)

    assert (tmp_path / "index.html").read_text() == "two"
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert not (tmp_path / "static/old.js").exists()


def test_a_users_file_is_not_written_over(tmp_path):
    write_site({"index.html": b"one"}, tmp_path)
    (tmp_path / "notes.txt").write_text("mine")

    with pytest.raises(ToolError, match="is in the way"):
        write_site({"index.html": b"two", "notes.txt": b""}, tmp_path)

    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (tmp_path / "index.html").read_text() == "one"


def test_a_damaged_record_removes_nothing_outside_the_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_site({}, tmp_path / "site")
    (tmp_path / "site" / RECORD).write_text("../notes.txt\n\n")

    write_site({}, tmp_path / "site")

    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("target", "message"), [(".", "holds files that Segue did not build"), ("notes.txt", "is a file")]
)
def test_build_refuses_a_place_that_is_not_its_own(tmp_path, capsys, target, message):
    (tmp_path / "notes.txt").write_text("mine")

    assert main(["build", str(tmp_path / target)]) == 1

    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
