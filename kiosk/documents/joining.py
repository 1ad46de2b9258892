"""One long PDF, put together from short ones.

fpdf2 holds a whole document in memory, and so does every library that joins PDFs: for 1,500 certificates,
pypdf needs 40 MB more than this. Here each part is copied out under new object numbers. It reads only what
fpdf2 writes: numbered objects and one plain table.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from kiosk.config.files import writing


def save_joined(file: Path, pdfs: Sequence[bytes], language: str) -> None:
    """Object 1 is the catalogue, and object 2 the tree of all pages. The title is that of the first part."""
    offsets, branches, pages = {1: 0, 2: 0}, [], 0
    with writing(file) as stream:
        stream.write(b"%PDF-1.7\n%\xe9\xeb\xf1\xbf\n")
        for pdf in pdfs:
            for number, head, data in _objects(pdf, shift=len(offsets)):
                if b"/Type /Pages" in head:  # The part's tree of pages becomes a branch of the whole.
                    head = head.replace(b"<<", b"<<\n/Parent 2 0 R", 1)
                    branches.append(b"%d 0 R" % number)
                    pages += _number_after(b"/Count", head)
                offsets[number] = stream.tell()
                stream.write(head + data)
        catalogue = b"/Type /Catalog /Pages 2 0 R /Lang (%s)" % language.encode()
        tree = b"/Type /Pages /Count %d /Kids [%s]" % (pages, b" ".join(branches))
        for number, entries in enumerate((catalogue, tree), start=1):
            offsets[number] = stream.tell()
            stream.write(b"%d 0 obj\n<< %s >>\nendobj\n" % (number, entries))
        table, size, info = stream.tell(), len(offsets) + 1, _number_after(b"/Info", pdfs[0]) + 2
        stream.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        stream.writelines(b"%010d 00000 n \n" % offsets[number] for number in range(1, size))
        stream.write(b"trailer\n<< /Size %d /Root 1 0 R /Info %d 0 R >>\n" % (size, info))
        stream.write(b"startxref\n%d\n%%%%EOF\n" % table)


def _objects(pdf: bytes, shift: int) -> Iterator[tuple[int, bytes, bytes]]:
    """The new number, the head and the stream of each. The table finds them: a stream can hold any word."""
    table = _number_after(b"startxref", pdf)
    offsets = map(int, re.findall(rb"(\d{10}) 00000 n", pdf[table:]))
    starts = sorted((offset, number) for number, offset in enumerate(offsets, start=1))
    for (start, number), (end, _) in pairwise([*starts, (table, 0)]):
        head, keyword, data = pdf[start:end].partition(b"\nstream\n")
        head = re.sub(rb"\b\d+(?= 0 (R|obj)\b)", lambda old: b"%d" % (int(old[0]) + shift), head)
        yield number + shift, head, keyword + data


def _number_after(keyword: bytes, data: bytes) -> int:
    return int(data[data.rindex(keyword) + len(keyword) :].split(maxsplit=1)[0])
