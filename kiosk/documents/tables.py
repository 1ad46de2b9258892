"""The rankings and all games as rows for both kinds of export, and as a CSV file for a German Excel.

That takes a byte order mark, semicolons and decimal commas. A line "sep=;" would make it ignore the mark.
"""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import BinaryIO, NamedTuple

from kiosk.config.texts import Texts
from kiosk.documents.awards import school_class
from kiosk.documents.hours import time_of
from kiosk.documents.progress import Progress, counted, unwatched
from kiosk.event.prizes.places import PLACES, first_places
from kiosk.event.prizes.podiums import CLASSES, GROUPS, all_class_rows, podiums, team_rows
from kiosk.framework.game import Game
from kiosk.records.boards import Board, Row
from kiosk.records.model import Play
from kiosk.records.view import View
from kiosk.ui.typeset import plain

Value = str | int | float | datetime | None

_RANKINGS = ("game", "board", "rank", "name", "class", "score", "unit", "games")
_GAMES = ("number", "time", "game", "mode", "name", "class", "score", "rivals", "began", "ranked", "moves")


class Table(NamedTuple):
    id: str
    """Its texts are `documents.tables.<id>`, and those of the columns `documents.columns.<column>`."""
    columns: tuple[str, ...]
    rows: Callable[[], Iterable[tuple[Value, ...]]]
    """They are made anew for each pass, so that they are never all in memory."""


def lazy_tables(records: View, games: Sequence[Game], t: Texts) -> list[Table]:
    return [
        Table("rankings", _RANKINGS, lambda: _rankings(records, games, t)),
        Table("games", _GAMES, lambda: _games(records, games, t)),
    ]


def _rankings(records: View, games: Sequence[Game], t: Texts) -> Iterator[tuple[Value, ...]]:
    def line(game: str, title: str, board: Board | None, row: Row) -> tuple[Value, ...]:
        who = t(f"{game}.title"), title, row.rank, row.name, school_class(records, row.player)
        return *who, *((*_score(board, row, t), row.games) if board else (None, None, None))

    for board in (board for game in games for board in game.boards):
        for row in records.standings(board):
            yield line(board.game, _title(board, t), board, row)
    for podium in podiums(records, games):
        if podium.board is None:
            yield from (line(podium.game, t("documents.final"), None, row) for row in podium.rows)
        elif podium.board is not CLASSES and not _is_top_of_its_board(records, podium.board, podium.rows):
            title = t("documents.prizes", podium=podium.title)
            yield from (line(podium.board.game, title, podium.board, row) for row in podium.rows)
    for row in all_class_rows(records, games):
        yield None, _title(CLASSES, t), row.rank, None, row.name, *_score(CLASSES, row, t), None
    for row in team_rows(records, games, GROUPS, t):
        yield None, _title(GROUPS, t), row.rank, row.name, None, *_score(GROUPS, row, t), None


def _is_top_of_its_board(records: View, board: Board, rows: Sequence[Row]) -> bool:
    """Otherwise teachers, a year group or a play-off make the podium worth rows of its own."""
    return list(rows) == first_places(records.standings(board), PLACES)


def _title(board: Board, t: Texts) -> str:
    return t(f"{board.game}.boards.{board.id}.title")


def _score(board: Board, row: Row, t: Texts) -> tuple[Value, Value]:
    """With its unit."""
    if board.feat:
        return plain(board.figure(t, row.score)), None
    return round(row.score, board.decimals or None), t(f"{board.game}.boards.{board.id}.unit")


def _games(records: View, games: Sequence[Game], t: Texts) -> Iterator[tuple[Value, ...]]:
    """A row for each person in a game; the rows of one game share its number."""

    def name_of(player: str | None) -> str:
        if player and records.player(player):
            return records.name_of(player)
        return t("prizes.erased" if player else "documents.computer")

    modes = {(game.id, mode.id) for game in games for mode in game.modes}
    yes_no = {True: t("documents.yes"), False: t("documents.no")}
    for number, result in enumerate(reversed(records.results()), start=1):
        play = result.play
        game, mode = _titles(play, t) if (play.game, play.mode) in modes else (play.game, play.mode)
        names = [name_of(player) for player in play.players]
        for seat, player in enumerate(play.players):
            if player:
                who = names[seat], school_class(records, player), result.scores[seat]
                rivals = ", ".join(names[:seat] + names[seat + 1 :])
                how = yes_no[seat == play.first], yes_no[result.ranked], play.moves
                yield number, time_of(result), game, mode, *who, rivals, *how


def _titles(play: Play, t: Texts) -> tuple[str, str]:
    return t(f"{play.game}.title"), plain(t(f"{play.game}.modes.{play.mode}.name"))


_MONTHS = (
    "januar january jänner februar february märz mrz march april mai may juni june juli july august "
    "september oktober october november dezember december"
)
_WORDS_IN_NUMBERS = {
    *(month[:length] for month in _MONTHS.split() for length in (3, 4, None)),
    *("am", "pm", "eur"),
}
_TRUTH_VALUES = {"wahr", "falsch", "true", "false"}


def write_csv(stream: BinaryIO, tables: Sequence[Table], t: Texts, progress: Progress = unwatched) -> None:
    """One heading for all rows, so that they can be filtered. The first column tells the tables apart."""
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=";")
    writer.writerow(t(f"documents.columns.{column}") for column in ("table", *columns))
    total = sum(1 for table in tables for _ in table.rows())
    rows = ((table, row) for table in tables for row in table.rows())
    for table, row in counted(rows, total, progress):
        cells = dict(zip(table.columns, map(_cell, row), strict=True))
        writer.writerow([t(f"documents.tables.{table.id}"), *(cells.get(name) for name in columns)])


def rows_to_csv(rows: Sequence[Sequence[Value]]) -> bytes:
    """A single table that brings its own headings."""
    csv.writer(text := io.StringIO(), delimiter=";").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Value) -> str:
    if isinstance(value, str):
        return f"'{value}" if _would_be_converted(value) else value
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value).replace(".", ",")


def _would_be_converted(text: str) -> bool:
    """Whether a spreadsheet would take it for a formula, a number or a date. Quotes do not prevent that."""
    text = text.strip().casefold()
    if text.startswith(("=", "+", "-", "@", "#", "＝", "＋", "－", "＠")) or text in _TRUTH_VALUES:
        return True
    # An exponent, the T of an ISO time, and "5 a" for five in the morning are letters within numbers.
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)([et](?=[-+]?\d)| [ap]$)", "", text))
    return any(map(str.isdigit, text)) and _WORDS_IN_NUMBERS.issuperset(words)
