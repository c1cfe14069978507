"""`segue play`, and `help`."""

import io

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.tools.cli import main
from tests.engine.fights import played
from tests.strategies import seeded

TRANSCRIPT = "# A comment.\n> add Wren init=9\n\n> next\nrefused\n> start\n> now\nround 1 at 9: Wren\n"


def test_it_prints_each_command_with_its_real_answer(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TRANSCRIPT.replace("at 9", "at 1").encode())))

    assert main(["play", "-"]) == 0

    assert capsys.readouterr().out.splitlines() == [
        "> add Wren init=9",
        "> next",
        "refused: The fight has not started.",
        "> start",
        "> now",
        "round 1 at 9: Wren",
    ]


def test_check_takes_a_file_as_windows_writes_it(tmp_path, capsys):
    (tmp_path / "good.txt").write_bytes(TRANSCRIPT.replace("\n", "\r\n").encode("utf-8-sig"))

    assert main(["play", "--check", str(tmp_path / "good.txt")]) == 0

    assert capsys.readouterr().out == ""


def test_check_reports_each_difference_with_its_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.txt").write_text(TRANSCRIPT)
    (tmp_path / "bad.txt").write_text(TRANSCRIPT.replace("refused\n", "").replace("round 1 at 9: Wren", "refused"))

    assert main(["play", "--check", "bad.txt", "good.txt"]) == 1

    assert capsys.readouterr().out.splitlines() == [
        "bad.txt:4: > next",
        "  expected: (no answer)",
        "  got:      refused: The fight has not started.",
        "bad.txt:6: > now",
        "  expected: refused",
        "  got:      round 1 at 9: Wren",
    ]


@pytest.mark.parametrize(
    ("content", "reason"), [(None, "No such file"), (b"\xff\xfe", "not UTF-8"), (b"add Wren", "before any command")]
)
def test_a_file_that_cannot_be_played_is_named(content, reason, tmp_path, capsys):
    path = tmp_path / "fight.txt"
    if content:
        path.write_bytes(content)

    assert main(["play", str(path)]) == 2

    error = capsys.readouterr().err
    assert error.startswith(f"{path}: ")
    assert reason in error


def test_import_reads_a_file_in_the_working_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "foes.csv").write_text("name,hp,ac\nOgre,59,\n")
    (tmp_path / "fights").mkdir()
    (tmp_path / "fights/cave.txt").write_text(
        "> import foes.csv\n> show Ogre hp\n59\n> show Ogre ac\nunknown\n> import cave.txt\nrefused\n"
    )

    assert (main(["play", "--check", "fights/cave.txt"]), capsys.readouterr().out) == (0, "")


@pytest.mark.parametrize("system", SYSTEMS)
def test_help_lists_and_explains_every_command(system):
    session = seeded(system)
    overview = session.run("help").splitlines()
    for name, verb in session.verbs.items():
        assert verb.summary
        assert f"{name}: {verb.summary}" in overview
        assert session.run(f"help {name}").split()[0] == name


def test_help_leaves_out_what_the_system_ignores():
    assert played("system pf2").run("help delay").splitlines()[0] == "delay"
    assert played("system d20").run("help delay").splitlines()[0] == "delay [COUNT]"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_line_end_is_read_and_any_name_is_printed(line_end, tmp_path, monkeypatch):
    file, printed = tmp_path / "fight.txt", io.BytesIO()
    file.write_bytes(line_end.join(["# A comment.", "> add 竜", "> roster"]).encode())
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(printed, "ascii", newline="\n", write_through=True))

    assert main(["play", str(file)]) == 0
    assert printed.getvalue().decode() == "> add 竜\n> roster\n竜\n"
