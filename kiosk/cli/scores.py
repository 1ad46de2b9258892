"""`kiosk scores`: a leaderboard on the console."""

import json
from collections.abc import Sequence

import click

from kiosk.catalogue import GAME_IDS
from kiosk.cli.data import event_option
from kiosk.config.texts import Message, Problem, Texts
from kiosk.framework.loading import load_games
from kiosk.framework.terminal import Call, command
from kiosk.records.model import Board, Row
from kiosk.records.records import Records

_COLUMNS = ("rank", "name", "score", "games")


@command("scores", help="records.scores.help")
@click.option("--game", type=click.Choice(GAME_IDS), default=GAME_IDS[0], help="records.scores.game")
@click.option("--board", "board_id", metavar="ID", help="records.scores.board")
@click.option("--json", "as_json", is_flag=True, help="records.scores.json")
@event_option
def scores(call: Call, game: str, board_id: str | None, as_json: bool, event: str | None) -> None:
    board = _board(game, board_id)
    with Records(call.data_dir, event=event) as records:
        rows = list(records.standings(board))
        if records.frozen:
            call.tell(Message("records.scores.frozen"))
    if as_json:
        click.echo(json.dumps([_plain(row) for row in rows], ensure_ascii=False))
    elif rows:
        click.echo(_table(board, rows, call.texts))
    else:
        call.tell(Message("records.scores.empty", folder=call.data_dir))


def _board(game_id: str, board_id: str | None) -> Board:
    boards = next(game.boards for game in load_games() if game.id == game_id)
    for board in boards:
        if board_id in (None, board.id):
            return board
    known = ", ".join(board.id for board in boards)
    raise Problem("records.scores.no_board", board=board_id, game=game_id, known=known)


def _plain(row: Row) -> dict[str, object]:
    score = int(row.score) if row.score == int(row.score) else row.score
    return dict(zip(_COLUMNS, (row.rank, row.name, score, row.games), strict=True))


def _table(board: Board, rows: Sequence[Row], t: Texts) -> str:
    lines = [[t(f"records.scores.columns.{column}") for column in _COLUMNS]]
    lines += [[str(row.rank), row.name, board.figure(t, row.score), str(row.games)] for row in rows]
    rank, name, score, games = (max(map(len, column)) for column in zip(*lines, strict=True))
    title = f"{t(f'{board.game}.title')}: {t(f'{board.game}.boards.{board.id}.title')}"
    return "\n".join(
        [title, *(f"{a:>{rank}}  {b:<{name}}  {c:>{score}}  {d:>{games}}" for a, b, c, d in lines)]
    )
