"""Derives the opening table from the book: `python -m tests.tools.make_opening`."""

import sys
import zlib

from kiosk.games.connect4.bitboard import bitboards, mirrored, winning_moves
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.solver import books
from kiosk.games.connect4.solver.engine import FASTEST, Engine


def opening_table(engine: Engine, plies: int = books.OPENING_PLIES) -> bytes:
    records = []
    layer = [Position()]
    for ply in range(plies + 1):
        if ply:
            reached = (position.play(column) for position in layer for column in position.legal)
            layer = list({_key(position): position for position in reached if not position.outcome}.values())
        records += [
            (_key(position), _value(engine.solve(position), ply))
            for position in layer
            if not winning_moves(*bitboards(position))
        ]
    return b"".join(books.RECORD.pack(*record) for record in sorted(records))


def _key(position: Position) -> int:
    own, taken = bitboards(position)
    return min(books.key_of(own, taken), books.key_of(mirrored(own), mirrored(taken)))


def _value(score: int, ply: int) -> int:
    if score > 0:
        return 100 - (2 * (22 - score - ply // 2) - 1)
    return 2 * (22 + score - (ply + 1) // 2) - 100 if score else 0


if __name__ == "__main__":
    book = books.book()
    if book.fault:
        sys.exit(str(book.fault))
    table = opening_table(Engine(FASTEST, book=book.records))
    books.OPENING_FILE.write_bytes(table)
    print(f"{books.OPENING_FILE}: its checksum in books.py must be 0x{zlib.crc32(table):08X}")
