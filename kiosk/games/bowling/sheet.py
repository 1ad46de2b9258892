"""Draws score sheets."""

from collections.abc import Sequence
from functools import lru_cache

from hardware.events import Color
from kiosk.config.texts import Texts
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import MOST_PLAYERS, Lane
from kiosk.games.bowling.rules import FRAMES, MISS, SPARE, STRIKE, BowlingGame, FrameScore
from kiosk.ui.canvas import Canvas, Item
from kiosk.ui.geometry import Box
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, NIGHT, TEXT, Palette

_ROW_HEIGHTS = (150, 122, 102, 86, 74, 65)  # By the number of players.
_LEFT, _WIDTH, _BOTTOM = 24, 1232, 570
_NAME_WIDTH, _TOTAL_WIDTH = 262, 128
_NUMBERS_HEIGHT = 28
_GAP = 5


def frame_boxes(area: Box, numbers: range) -> dict[int, Box]:
    """The tenth frame is half as wide again, for its third ball."""
    unit = (area.w + _GAP) / (len(numbers) + (0.5 if FRAMES in numbers else 0))
    return {
        number: Box(area.x + n * unit, area.y, unit * (1.5 if number == FRAMES else 1) - _GAP, area.h)
        for n, number in enumerate(numbers)
    }


def draw_frame(canvas: Canvas, box: Box, number: int, frame: FrameScore, ground: Color) -> None:
    canvas.panel(box, ground, 9)
    for ball in range(2, 4 if number == FRAMES else 3):
        canvas.panel(_slot(box, number, ball), CARD_LIT, 7)
    for ball, mark in enumerate(frame.marks, start=1):
        colour = GOLD if mark == STRIKE else canvas.palette.good if mark == SPARE else TEXT
        _draw_mark(canvas, box, number, ball, mark, colour)
    waiting = frame.total is None and (STRIKE in frame.marks or SPARE in frame.marks)
    lower = box.strip(_slot(box, number, 1).h + 2, box.h - _slot(box, number, 1).h - 2)
    size = min(lower.h * 0.8, _slot(box, number, 1).w * 1.02)
    canvas.text("…" if waiting else "" if frame.total is None else str(frame.total), lower, size)


def draw_frames(canvas: Canvas, area: Box, frames: Sequence[FrameScore], numbers: range) -> None:
    """A part of one player's sheet, under the frames' numbers."""
    for number, box in frame_boxes(area, numbers).items():
        canvas.text(str(number), box.strip(0, _NUMBERS_HEIGHT), 21, MUTED)
        draw_frame(
            canvas, box.strip(_NUMBERS_HEIGHT, box.h - _NUMBERS_HEIGHT), number, frames[number - 1], CARD
        )


def _slot(box: Box, number: int, ball: int) -> Box:
    width = (box.w - 2) / (3 if number == FRAMES else 2)
    return Box(box.x + 2 + (ball - 1) * width, box.y + 2, width - 2, min(box.h * 0.46, width * 1.15))


def _draw_mark(
    canvas: Canvas, box: Box, number: int, ball: int, mark: str, colour: Color, *, heavy: bool = True
) -> None:
    slot = _slot(box, number, 2 if mark == STRIKE and number < FRAMES else ball)  # Where it is on paper.
    canvas.text("–" if mark == MISS else mark, slot, min(slot.h * 0.82, slot.w * 0.9), colour, heavy=heavy)


def sheet_top(seats: int) -> float:
    return _BOTTOM - seats * (_ROW_HEIGHTS[seats - 1] + _GAP) - _NUMBERS_HEIGHT + _GAP


def _row(lane: Lane, seat: int) -> Box:
    """Rows are in the order of play."""
    height = _ROW_HEIGHTS[lane.seats - 1]
    top = sheet_top(lane.seats) + _NUMBERS_HEIGHT + (seat - lane.first) % lane.seats * (height + _GAP)
    return Box(_LEFT, top, _WIDTH, height)


def _boxes(row: Box) -> dict[int, Box]:
    row = row.inset(0, 5 if row.h < 80 else 9)
    area = row._replace(x=row.x + _NAME_WIDTH, w=row.w - _NAME_WIDTH - _TOTAL_WIDTH)
    return frame_boxes(area, range(1, FRAMES + 1))


def draw_sheet(canvas: Canvas, lane: Lane, names: Sequence[str], *, asking: bool) -> None:
    """Everybody's sheet. While `asking` for a ball, its player and its frame stand out."""
    for number, box in _boxes(_row(lane, lane.first)).items():
        current = asking and number == lane.games[lane.seat].frame
        place = box._replace(y=sheet_top(lane.seats), h=_NUMBERS_HEIGHT)
        canvas.text(str(number), place, 21, GOLD if current else MUTED)
    for seat, name in enumerate(names):
        row = _row(lane, seat)
        canvas.panel(row, CARD, 18)
        canvas.items += _row_items(row, seat, name, lane.games[seat].rolls, canvas.t, canvas.palette)
        if asking and seat == lane.seat:
            canvas.panel(row, GOLD, 18, border=3)
    for ball in lane.taken_back[1 if asking and lane.next_before else 0 :]:
        box = _boxes(_row(lane, ball.seat))[ball.frame]
        _draw_mark(canvas, box, ball.frame, ball.number, ball.mark, MUTED, heavy=False)


@lru_cache(maxsize=2 * MOST_PLAYERS)
def _row_items(
    row: Box, seat: int, name: str, rolls: tuple[int, ...], t: Texts, palette: Palette
) -> list[Item]:
    """Some 70 items that change once a turn, not once a frame."""
    canvas, game = Canvas(t, palette), BowlingGame(rolls)
    canvas.sprite(pictures.seat_ball(canvas.palette, seat), Box.around(row.x + 32, row.cy, 38))
    place = Box(row.x + 60, row.y + 4, _NAME_WIDTH - 68, row.h - 8)
    canvas.text(name, place, min(34, row.h * 0.44), align="left", lines=2)
    for (number, box), frame in zip(_boxes(row).items(), game.sheet(), strict=True):
        draw_frame(canvas, box, number, frame, CARD_DIM)
    size = min(58, row.h * 0.52)
    total = Box.around(row.right - _TOTAL_WIDTH / 2, row.cy - (0 if game.over else 11), 112, size * 1.05)
    canvas.text(str(game.running_total()), total, size, GOLD)
    if not game.over:
        best = canvas.t("bowling.best_possible", best=game.best_possible())
        canvas.text(best, total.strip(total.h, 22), 19, MUTED, heavy=False)
    return canvas.items


def draw_next_ball(canvas: Canvas, lane: Lane, pins: int | None) -> None:
    """The place of the next ball, with the `pins` of a button that is down."""
    game = lane.games[lane.seat]
    slot = _slot(_boxes(_row(lane, lane.seat))[game.frame], game.frame, game.ball)
    canvas.panel(slot, GOLD, 7)
    canvas.text("?" if pins is None else game.mark(pins), slot, min(slot.h * 0.82, slot.w * 0.9), NIGHT)
