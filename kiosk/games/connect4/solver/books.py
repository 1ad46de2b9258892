"""The two files of known scores: the opening table (0 to 8 discs) and the book (12 discs).

Both are sorted records of five bytes: a big-endian, signed key, and a signed value that is 100 less the plies
to the end of the game, negated if the side to move loses, or 0 for a draw. Of two mirror images only one is
stored, and a position that can be won at once is left out.
"""

import zlib
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from mmap import ACCESS_READ, mmap
from pathlib import Path
from struct import Struct
from typing import NamedTuple

from kiosk.api import ASSETS, Message
from kiosk.games.connect4.bitboard import mirrored

OPENING_PLIES = 8
BOOK_PLY = 12
OPENING_FILE = ASSETS / "connect4" / "opening.bin"
RECORD = Struct(">ib")

_OPENING_CHECKSUM = 0xA1A49FB5
_BOOK_CHECKSUM = 0xC477AA77

BookData = bytes | mmap


class Book(NamedTuple):
    records: BookData
    """Empty if there is a fault, so that every position is searched."""
    fault: Message | None = None


@cache
def opening() -> Book:
    return _load(OPENING_FILE, _OPENING_CHECKSUM, "projekttag-kiosk")


@cache
def book() -> Book:
    return _load(book_file(), _BOOK_CHECKSUM, "bitbully-databases")


def book_file() -> Path:
    package = find_spec("bitbully_databases")
    folder = Path(package.origin).parent if package and package.origin else Path("bitbully_databases")
    return folder / "assets" / "book_12ply_distances.dat"


def _load(file: Path, checksum: int, package: str) -> Book:
    try:
        with file.open("rb") as stream:
            records = mmap(stream.fileno(), 0, access=ACCESS_READ)
        if zlib.crc32(records) == checksum:
            return Book(records)
    except FileNotFoundError:
        return Book(b"", Message("connect4_engine.report.book_missing", file=file, package=package))
    except (OSError, ValueError):  # Unreadable, or empty.
        pass
    return Book(b"", Message("connect4_engine.report.book_damaged", file=file, package=package))


def key_of(own: int, taken: int) -> int:
    """Encodes each column from the bottom: 10 for an own disc, 11 for another, and 0 at its end."""
    key = 0
    for column in range(7):
        cell = 1 << 8 * column
        while cell & taken:
            key = key << 2 | (2 if cell & own else 3)
            cell <<= 1
        key <<= 1
    key <<= 25 - 2 * taken.bit_count()
    return key - (key >> 31 << 32)


def look_up(records: BookData, own: int, taken: int) -> int | None:
    """The score, if the records have the position."""
    places = range(0, len(records), RECORD.size)
    for key in (key_of(own, taken), key_of(mirrored(own), mirrored(taken))):
        index = bisect_left(places, (key,), key=lambda place: RECORD.unpack_from(records, place))
        if index < len(places):
            found, value = RECORD.unpack_from(records, places[index])
            if found == key:
                score: int = (abs(value) - 56 - taken.bit_count()) // 2
                return score if value > 0 else -score if value else 0
    return None
