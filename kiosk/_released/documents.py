"""Exports were made in memory, and a game had one board for its prizes."""

import io
from collections.abc import Sequence

from kiosk.config.texts import Texts
from kiosk.documents.csv_file import write_csv
from kiosk.documents.hours import Stretch
from kiosk.documents.tables import Table, lazy_tables
from kiosk.documents.workbook import write_xlsx
from kiosk.event.prizes.choice import prize_board
from kiosk.event.prizes.places import winning_rows
from kiosk.framework.game import Game
from kiosk.records.model import Row
from kiosk.records.snapshot import Snapshot


def tables(records: Snapshot, games: Sequence[Game], t: Texts) -> list[Table]:
    return [table._replace(rows=list(table.rows)) for table in lazy_tables(records, games, t)]


def to_csv(tables: Sequence[Table], t: Texts) -> bytes:
    write_csv(stream := io.BytesIO(), tables, t)
    return stream.getvalue()


def to_xlsx(tables: Sequence[Table], stretches: Sequence[Stretch], t: Texts) -> bytes:
    write_xlsx(stream := io.BytesIO(), tables, stretches, t)
    return stream.getvalue()


def top_rows(records: Snapshot, game: Game, places: int) -> list[Row]:
    return winning_rows(records, prize_board(records, game), places)
