"""A document that is saved again under its name does not destroy what the earlier one held."""

import pytest

from kiosk.event.saving import keeping_earlier


@pytest.mark.parametrize(
    ("name", "new", "kept"),
    [
        ("a.csv", b"new\r\n\xff\r\nb\r\na\r\nc", False),
        ("a.csv", b"a\r\nb\r\nc\r\n", True),
        ("a.pdf", b"a\nb\nc\n\xff\n", False),
        ("a.pdf", b"b\na\nc\n\xff\n", True),
    ],
)
def test_it_is_kept_only_if_the_new_one_lacks_something(tmp_path, name, new, kept):
    (file := tmp_path / name).write_bytes(old := b"a\nb\nc\n\xff\n")
    copies = []
    with keeping_earlier(file, copies.append):
        file.write_bytes(new)
    assert [copy.read_bytes() for copy in copies] == [old] * kept
    assert {*tmp_path.iterdir()} == {file, *copies}
