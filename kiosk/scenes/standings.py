"""Which rows of a board are shown in public, and the short list that several screens have."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from kiosk.context import Context
from kiosk.records.model import Board, Result, Row
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress
from kiosk.ui.theme import CARD_DIM, MUTED

_PODIUM = 3
_GAP = 10


def public_rows(rows: Sequence[Row], most: int) -> list[Row]:
    """The top of a board. Nobody is shown as the last, unless that is a place on the podium."""
    return list(
        takewhile(
            lambda row: row.score > 0 and (row.rank <= _PODIUM or row.rank < rows[-1].rank), rows[:most]
        )
    )


def own_rows(ctx: Context, board: Board, players: Collection[str | None]) -> list[Row]:
    """Where these players stand. A row does not tell how many come after it."""
    rows = (ctx.records.row_of(board, player) for player in players if player)
    return sorted(row for row in rows if row and row.score > 0)


def draw_rows(
    canvas: Canvas,
    board: Board,
    rows: Sequence[Row],
    box: Box,
    places: int,
    now: float,
    own: Collection[object],
) -> None:
    """The rows slide in one after the other; places that are still free stay as outlines."""
    pitch = (box.h + _GAP) / places
    for place in range(places):
        slot = box.strip(place * pitch, pitch - _GAP)
        if place >= len(rows):
            canvas.panel(slot, CARD_DIM, 18)
            continue
        lag = round(28 * (1 - ease_out(progress(now, 0.05 * place, 0.3))))
        widgets.ranking_row(canvas, slot.moved(lag, 0), board, rows[place], marked=rows[place].player in own)


def draw_top(
    canvas: Canvas,
    ctx: Context,
    board: Board,
    box: Box,
    places: int,
    now: float,
    own: Collection[str | None] = (),
) -> None:
    """The best of a board. The rows of the `own` players take the last places if they are not among them."""
    rows = public_rows(ctx.records.standings(board), places)
    mine = own_rows(ctx, board, own)[:places]
    others = [row for row in rows if row.player not in own][: places - len(mine)]
    if others or mine:
        draw_rows(canvas, board, sorted([*others, *mine], key=lambda row: row.rank), box, places, now, own)
    else:
        draw_empty(canvas, box)


def draw_empty(canvas: Canvas, box: Box) -> None:
    size = min(170, box.h * 0.42)
    canvas.panel(box, CARD_DIM, 28)
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + box.h * 0.34, size))
    canvas.text(canvas.t("app.empty_board"), box.strip(box.h * 0.6, box.h * 0.34, 28), 34, MUTED, lines=2)


def describe_seats(ctx: Context, result: Result) -> str:
    """Who played, each with their score."""
    names = (ctx.seat_name(result.play, player) for player in result.play.players)
    return " · ".join(f"{name} {score}" for name, score in zip(names, result.scores, strict=True))
