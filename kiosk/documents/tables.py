"""The rankings, all games and the games per hour, as rows for both kinds of export and as a CSV file.

A German Excel wants a byte order mark, semicolons and decimal commas. After "sep=;" it ignores the mark.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from kiosk.config.texts import Texts
from kiosk.documents.awards import school_class
from kiosk.event.prizes.podiums import (
    CLASSES,
    GROUPS,
    PLACES,
    all_class_rows,
    first_places,
    podiums,
    team_rows,
)
from kiosk.framework.game import Game
from kiosk.records.boards import Board, Row
from kiosk.records.model import Result
from kiosk.records.view import View
from kiosk.records.years import time_of
from kiosk.ui.typeset import plain

Value = str | int | float | datetime | None

_RANKINGS = ("game", "board", "rank", "name", "class", "score", "unit", "games")
_GAMES = ("number", "time", "game", "mode", "name", "class", "score", "rivals", "began", "ranked", "moves")


class Table(NamedTuple):
    id: str
    """Its texts are `documents.tables.<id>`, and those of the columns `documents.columns.<column>`."""
    columns: tuple[str, ...]
    rows: Sequence[tuple[Value, ...]]


def tables_of(records: View, games: Sequence[Game], t: Texts) -> list[Table]:
    return [
        Table("rankings", _RANKINGS, [*_rankings(records, games, t)]),
        Table("games", _GAMES, [*_games(records, games, t)]),
    ]


def _rankings(records: View, games: Sequence[Game], t: Texts) -> Iterator[tuple[Value, ...]]:
    def line(game: str, title: str, board: Board | None, row: Row) -> tuple[Value, ...]:
        who = t(f"{game}.title"), title, row.rank, row.name, school_class(records, row.player)
        return *who, *((*_score(board, row, t), row.games) if board else (None, None, None))

    for one in (board for game in games for board in game.boards):
        yield from (line(one.game, _title(one, t), one, row) for row in records.standings(one))
    for podium in podiums(records, games):
        if (board := podium.board) is None:
            yield from (line(podium.game, t("documents.final"), None, row) for row in podium.rows)
        # Teachers, a year group or a play-off can make a podium differ from the top of its board.
        elif board is not CLASSES and list(podium.rows) != first_places(records.standings(board), PLACES):
            title = t("documents.prizes", podium=podium.title)
            yield from (line(board.game, title, board, row) for row in podium.rows)
    for row in all_class_rows(records, games):
        yield None, _title(CLASSES, t), row.rank, None, row.name, *_score(CLASSES, row, t), None
    for row in team_rows(records, games, GROUPS, t):
        yield None, _title(GROUPS, t), row.rank, row.name, None, *_score(GROUPS, row, t), None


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
        game, mode = play.game, play.mode
        if (game, mode) in modes:
            game, mode = t(f"{game}.title"), plain(t(f"{game}.modes.{mode}.name"))
        names = [name_of(player) for player in play.players]
        for seat, player in enumerate(play.players):
            if player:
                who = names[seat], school_class(records, player), result.scores[seat]
                rivals = ", ".join(names[:seat] + names[seat + 1 :])
                how = yes_no[seat == play.first], yes_no[result.ranked], play.moves
                yield number, time_of(result.at), game, mode, *who, rivals, *how


_MONTHS = (
    "januar january jänner februar february märz mrz march april mai may juni june juli july august "
    "september oktober october november dezember december"
)
_WORDS_IN_NUMBERS = {
    *(month[:length] for month in _MONTHS.split() for length in (3, 4, None)),
    *("am", "pm", "eur"),
}
_TRUTH_VALUES = {"wahr", "falsch", "true", "false"}


def to_csv(tables: Sequence[Table], t: Texts) -> bytes:
    """One heading for all rows, so that they can be filtered. The first column tells the tables apart."""
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    rows: list[list[Value]] = [[t(f"documents.columns.{column}") for column in ("table", *columns)]]
    for table in tables:
        cells = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
        rows += ([t(f"documents.tables.{table.id}"), *map(row.get, columns)] for row in cells)
    return rows_to_csv(rows)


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


_HOUR = timedelta(hours=1)
_LONGEST_BREAK = 3 * _HOUR

Stretch = list[tuple[datetime, int]]
"""Hours that follow one another, with their games."""


def games_per_hour(results: Iterable[Result], most: int | None = None) -> list[Stretch]:
    """A night or a jump of a wrong clock begins a new stretch. Beyond `most` hours, the quietest go."""
    written = Counter(result.at[: len("2027-06-18T09")] for result in results)
    counts = Counter({hour: count for text, count in written.items() if (hour := time_of(text))})
    kept = [hour for hour, _ in counts.most_common(most)]
    while True:
        stretches = _stretches(kept, counts)
        if most is None or sum(map(len, stretches)) <= most:
            return stretches
        kept.pop()


def _stretches(hours: list[datetime], counts: Counter[datetime]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for hour in sorted(hours):
        if not stretches or hour - stretches[-1][-1][0] > _LONGEST_BREAK:
            stretches.append([(hour, counts[hour])])
        while (last := stretches[-1][-1][0]) < hour:
            stretches[-1].append((last + _HOUR, counts[last + _HOUR]))
    return stretches
