"""The build cache never shows half a result."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from pyapp.tools.cache import cached_folder


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGUE_CACHE", str(tmp_path))


def test_work_is_done_again_only_for_new_inputs():
    filled = []

    folders = [cached_folder("job", {"input": content}, filled.append) for content in (b"a", b"a", b"b")]

    assert folders[0] == folders[1] != folders[2]
    assert len(filled) == 2


def test_failed_work_leaves_nothing(tmp_path):
    def fill(folder):
        (folder / "half").touch()
        raise ConnectionError

    with pytest.raises(ConnectionError):
        cached_folder("job", {}, fill)

    assert list(tmp_path.iterdir()) == []


def test_two_builds_at_once_share_one_result(tmp_path):
    both_at_work = Barrier(2)

    def fill(folder):
        (folder / "result").write_text("whole")
        both_at_work.wait()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: cached_folder("job", {}, fill), range(2))

    assert list(tmp_path.iterdir()) == [first] == [second]
    assert (first / "result").read_text() == "whole"
