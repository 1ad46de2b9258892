"""An earlier file is compared with the new one without reading either into memory whole."""

import pytest

from kiosk.documents import keep_old


@pytest.mark.parametrize(
    ("name", "new", "kept"),
    [
        ("a.csv", b"new\r\n\xff\r\nb\r\na\r\nc", False),
        ("a.csv", b"a\r\nb\r\nc\r\n", True),
        ("a.pdf", b"a\nb\nc\n\xff\n", False),
        ("a.pdf", b"b\na\nc\n\xff\n", True),
    ],
)
def test_it_is_kept_only_if_the_new_one_lacks_something(tmp_path, monkeypatch, name, new, kept):
    monkeypatch.setattr(keep_old, "_LINES_AT_ONCE", 3)
    (file := tmp_path / name).write_bytes(old := b"a\nb\nc\n\xff\n")
    copies = []
    with keep_old.keeping_earlier(file, copies.append):
        file.write_bytes(new)
    assert [copy.read_bytes() for copy in copies] == [old] * kept
    assert {*tmp_path.iterdir()} == {file, *copies}
