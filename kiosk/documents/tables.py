"""The rankings and all games as rows, for both kinds of export."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from kiosk.config.texts import Texts
from kiosk.documents.awards import in_final, school_class
from kiosk.documents.hours import time_of
from kiosk.event.prizes.teams import CLASSES, class_rows
from kiosk.framework.game import Game
from kiosk.records.model import Play
from kiosk.records.snapshot import Snapshot
from kiosk.ui.typeset import plain

Value = str | int | float | datetime | None


class Table(NamedTuple):
    id: str
    """Its texts are `documents.tables.<id>`, and those of the columns `documents.columns.<column>`."""
    columns: tuple[str, ...]
    rows: Iterable[tuple[Value, ...]]
    """They can be gone through more than once."""


@dataclass(frozen=True)
class _Rows:
    """Made anew for each pass, so that they are never all in memory."""

    make: Callable[[], Iterator[tuple[Value, ...]]]

    def __iter__(self) -> Iterator[tuple[Value, ...]]:
        return self.make()


def tables(records: Snapshot, games: Sequence[Game], t: Texts) -> list[Table]:
    """With their rows as lists."""
    return [table._replace(rows=list(table.rows)) for table in lazy_tables(records, games, t)]


def lazy_tables(records: Snapshot, games: Sequence[Game], t: Texts) -> list[Table]:
    rankings = ("game", "board", "rank", "name", "class", "score", "unit", "games")
    played = (
        "number",
        "time",
        "game",
        "mode",
        "name",
        "class",
        "score",
        "rivals",
        "began",
        "ranked",
        "moves",
    )
    return [
        Table("rankings", rankings, _Rows(lambda: _rankings(records, games, t))),
        Table("games", played, _Rows(lambda: _games(records, games, t))),
    ]


def _rankings(records: Snapshot, games: Sequence[Game], t: Texts) -> Iterator[tuple[Value, ...]]:
    for board in (board for game in games for board in game.boards):
        texts = f"{board.game}.boards.{board.id}"
        for row in records.standings(board):
            yield (
                t(f"{board.game}.title"),
                t(f"{texts}.title"),
                row.rank,
                row.name,
                school_class(records, row.player),
                round(row.score, board.decimals or None),
                t(f"{texts}.unit"),
                row.games,
            )
    for player, game, rank, _ in in_final(records, games):
        name, pupils_class = records.name_of(player), school_class(records, player)
        yield t(f"{game.id}.title"), t("documents.final"), rank, name, pupils_class, None, None, None
    title, unit = (t(f"{CLASSES.game}.boards.{CLASSES.id}.{part}") for part in ("title", "unit"))
    for row in class_rows(records, games):
        yield None, title, row.rank, None, row.name, row.score, unit, None


def _games(records: Snapshot, games: Sequence[Game], t: Texts) -> Iterator[tuple[Value, ...]]:
    """A row for each person in a game; the rows of one game share its number."""
    modes = {(game.id, mode.id) for game in games for mode in game.modes}
    yes_no = {True: t("documents.yes"), False: t("documents.no")}
    for number, result in enumerate(reversed(records.results()), start=1):
        play = result.play
        game, mode = _titles(play, t) if (play.game, play.mode) in modes else (play.game, play.mode)
        names = [records.name_of(player) if player else t("documents.computer") for player in play.players]
        for seat, player in enumerate(play.players):
            if player:
                yield (
                    number,
                    time_of(result),
                    game,
                    mode,
                    names[seat],
                    school_class(records, player),
                    result.scores[seat],
                    ", ".join(names[:seat] + names[seat + 1 :]),
                    yes_no[seat == play.first],
                    yes_no[result.ranked],
                    play.moves,
                )


def _titles(play: Play, t: Texts) -> tuple[str, str]:
    return t(f"{play.game}.title"), plain(t(f"{play.game}.modes.{play.mode}.name"))
