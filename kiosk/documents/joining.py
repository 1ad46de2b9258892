"""One PDF of any length, put together from short ones.

fpdf2 holds a whole document in memory, and so does every library that joins PDFs: pypdf needs 23 MB for each
thousand certificates. Here each part is written out at once, under new object numbers. It reads only what
fpdf2 writes: numbered objects and one plain table.
"""

import re
from array import array
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO

_REFERENCE = re.compile(rb"\b(\d+) 0 (R|obj)\b")
_CATALOGUE, _ALL_PAGES = 1, 2


class JoinedPdf:
    def __init__(self, stream: BinaryIO, language: str) -> None:
        self._stream = stream
        self._language = language.encode()
        self._offsets = array("Q", [0] * (_ALL_PAGES + 1))
        """By the objects' numbers, which begin with 1."""
        self._page_trees: list[int] = []
        self._pages = self._info = 0
        stream.write(b"%PDF-1.7\n%\xe9\xeb\xf1\xbf\n")

    def append(self, pdf: bytes) -> None:
        shift, objects = len(self._offsets) - 1, list(_objects(pdf))
        self._offsets.extend([0] * len(objects))
        for number, body in objects:
            head, keyword, data = body.partition(b"\nstream\n")
            head = _REFERENCE.sub(lambda found: b"%d 0 %s" % (int(found[1]) + shift, found[2]), head)
            if b"/Type /Pages" in head:  # The part's tree of pages becomes a branch of the whole.
                head = head.replace(b"<<", b"<<\n/Parent %d 0 R" % _ALL_PAGES, 1)
                self._page_trees.append(number + shift)
                self._pages += _number_after(b"/Count", head)
            self._offsets[number + shift] = self._stream.tell()
            self._stream.write(head + keyword + data)
        self._info = self._info or _number_after(b"/Info", pdf) + shift

    def finish(self) -> None:
        kids = b" ".join(b"%d 0 R" % tree for tree in self._page_trees)
        self._add(_CATALOGUE, b"/Type /Catalog /Pages %d 0 R /Lang (%s)" % (_ALL_PAGES, self._language))
        self._add(_ALL_PAGES, b"/Type /Pages /Count %d /Kids [%s]" % (self._pages, kids))
        table, size = self._stream.tell(), len(self._offsets)
        self._stream.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._stream.writelines(b"%010d 00000 n \n" % self._offsets[number] for number in range(1, size))
        info = b" /Info %d 0 R" % self._info if self._info else b""
        trailer = b"trailer\n<< /Size %d /Root %d 0 R%s >>\n" % (size, _CATALOGUE, info)
        self._stream.write(trailer + b"startxref\n%d\n%%%%EOF\n" % table)

    def _add(self, number: int, entries: bytes) -> None:
        self._offsets[number] = self._stream.tell()
        self._stream.write(b"%d 0 obj\n<< %s >>\nendobj\n" % (number, entries))


def _objects(pdf: bytes) -> Iterator[tuple[int, bytes]]:
    """Each with its number. They are found by the table, since a stream can contain any word."""
    table = _number_after(b"startxref", pdf)
    offsets = map(int, re.findall(rb"(\d{10}) 00000 n", pdf[table:]))
    starts = sorted((offset, number) for number, offset in enumerate(offsets, start=1))
    for (start, number), (end, _) in pairwise([*starts, (table, 0)]):
        yield number, pdf[start:end]


def _number_after(keyword: bytes, data: bytes) -> int:
    return int(data[data.rindex(keyword) + len(keyword) :].split(maxsplit=1)[0])
