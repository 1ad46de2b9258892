"""What can still be read from a database that may be damaged."""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kiosk.config.texts import Problem
from kiosk.records.stamp import Stamp, decode
from kiosk.records.storage.database import Database

_TEXT = rb'"(?:[^"\\\x00-\x1f]|\\.)*+"'
_RECORD = re.compile(rb'\{"format":1,"clock":\d+,"record":\{(?:%b|[\w:,\[\]-]|\{"game"|\},)*+\}\}' % _TEXT)
_INTEGER_SIZES = (6, 4, 3, 2, 1)


class _WhateverItsHeader(Database):
    def _has_schema(self, db: sqlite3.Connection) -> bool:
        return True


def salvage_records(file: Path) -> Iterator[Stamp]:
    """Every record that is still whole, some of them twice."""
    database = _WhateverItsHeader(file)
    with suppress(Problem):
        yield from database.everything()
        database.verify()
        return
    # The way to the rows is broken, so they are looked for in the bytes. Each is followed by its checksum.
    with suppress(OSError):
        content = file.read_bytes()
        for found in _RECORD.finditer(content):
            following = (content[found.end() : found.end() + size] for size in _INTEGER_SIZES)
            if zlib.crc32(found[0]) in map(int.from_bytes, following):
                with suppress(ValueError):
                    yield decode(found[0])


def salvage_local(file: Path) -> dict[str, str]:
    try:
        return _WhateverItsHeader(file).local()
    except Problem:
        return {}
