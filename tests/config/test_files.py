"""A file is written whole or not at all."""

import errno
import os

import pytest

from kiosk.config.files import save, writing


def test_two_writers_of_one_file_do_not_mix(tmp_path):
    file = tmp_path / "list"
    with writing(file) as slow:
        slow.write(b"slow")
        save(file, b"the quick one")
        assert file.read_bytes() == b"the quick one"
    assert file.read_bytes() == b"slow"
    assert list(tmp_path.iterdir()) == [file]


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    save(file := tmp_path / "list", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="full"):
        save(file, b"new")
    assert file.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [file]
