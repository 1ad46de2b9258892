"""Draws score sheets, and the keys on which a count is entered."""

from collections.abc import Sequence

from kiosk.api import Art, Box, Canvas, Color, icons, remembered, theme
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE, BowlingGame, FrameScore, Size

_ROW_HEIGHTS = (150, 122, 102, 86, 74, 65)  # By the number of players.
_LEFT, _WIDTH, _BOTTOM = 24, 1232, 570
_NAME_WIDTH, _TOTAL_WIDTH = 262, 128
_NUMBERS_HEIGHT = 28
_GAP = 5


def _frame_boxes(area: Box, numbers: range, last: int) -> dict[int, Box]:
    """The last frame is half as wide again, for its third ball."""
    unit = (area.w + _GAP) / (len(numbers) + (0.5 if last in numbers else 0))
    return {
        number: Box(area.x + n * unit, area.y, unit * (1.5 if number == last else 1) - _GAP, area.h)
        for n, number in enumerate(numbers)
    }


@remembered
def _draw_frame(canvas: Canvas, box: Box, number: int, frame: FrameScore, ground: Color, last: int) -> None:
    canvas.panel(box, ground, 9)
    slots = _slots(box, number == last)
    for slot in slots[1:]:
        canvas.panel(slot, theme.CARD_LIT, 7)
    for ball, mark in enumerate(frame.marks, start=1):
        _draw_mark(canvas, slots, ball, mark, _colour_of(canvas, mark))
    waiting = frame.total is None and (STRIKE in frame.marks or SPARE in frame.marks)
    lower = box.strip(slots[0].h + 2, box.h - slots[0].h - 2)
    size = min(lower.h * 0.8, slots[0].w * 1.02)
    canvas.text("…" if waiting else "" if frame.total is None else str(frame.total), lower, size)


def draw_frames(canvas: Canvas, area: Box, frames: Sequence[FrameScore], numbers: range) -> None:
    """A part of one player's sheet, under the frames' numbers."""
    for number, box in _frame_boxes(area, numbers, len(frames)).items():
        canvas.text(str(number), box.strip(0, _NUMBERS_HEIGHT), 21, theme.MUTED)
        below = box.strip(_NUMBERS_HEIGHT, box.h - _NUMBERS_HEIGHT)
        _draw_frame(canvas, below, number, frames[number - 1], theme.CARD, len(frames))


def _colour_of(canvas: Canvas, mark: str) -> Color:
    return {STRIKE: theme.GOLD, SPARE: canvas.palette.good}.get(mark, theme.TEXT)


def _slots(box: Box, is_last: bool) -> list[Box]:
    """The places of a frame's balls."""
    count = 3 if is_last else 2
    width = (box.w - 2) / count
    return [
        Box(box.x + 2 + n * width, box.y + 2, width - 2, min(box.h * 0.46, width * 1.15))
        for n in range(count)
    ]


def _slots_on_sheet(lane: Lane, seat: int, frame: int) -> list[Box]:
    return _slots(_boxes(_row(lane, seat), lane.size.frames)[frame], frame == lane.size.frames)


def _draw_mark(
    canvas: Canvas, slots: list[Box], ball: int, mark: str, colour: Color, *, heavy: bool = True
) -> None:
    slot = slots[1 if mark == STRIKE and len(slots) == 2 else ball - 1]  # Where it is on paper.
    canvas.text("–" if mark == MISS else mark, slot, min(slot.h * 0.82, slot.w * 0.9), colour, heavy=heavy)


def sheet_top(seats: int) -> float:
    return _BOTTOM - seats * (_ROW_HEIGHTS[seats - 1] + _GAP) - _NUMBERS_HEIGHT + _GAP


def _row(lane: Lane, seat: int) -> Box:
    """Places a seat's row. The rows stand in the order of play."""
    height = _ROW_HEIGHTS[lane.seats - 1]
    top = sheet_top(lane.seats) + _NUMBERS_HEIGHT + (seat - lane.first) % lane.seats * (height + _GAP)
    return Box(_LEFT, top, _WIDTH, height)


def _boxes(row: Box, frames: int) -> dict[int, Box]:
    row = row.inset(0, 5 if row.h < 80 else 9)
    area = row._replace(x=row.x + _NAME_WIDTH, w=row.w - _NAME_WIDTH - _TOTAL_WIDTH)
    return _frame_boxes(area, range(1, frames + 1), frames)


@remembered
def draw_sheet(
    canvas: Canvas, lane: Lane, names: tuple[str, ...], animals: tuple[Art | None, ...], *, asking: bool
) -> None:
    """Draws everybody's sheet. While `asking` for a ball, its player and its frame stand out."""
    for number, box in _boxes(_row(lane, lane.first), lane.size.frames).items():
        current = asking and number == lane.games[lane.seat].frame
        place = box._replace(y=sheet_top(lane.seats), h=_NUMBERS_HEIGHT)
        canvas.text(str(number), place, 21, theme.GOLD if current else theme.MUTED)
    for seat, name in enumerate(names):
        row = _row(lane, seat)
        canvas.panel(row, theme.CARD, 18)
        pictures.draw_bowler(canvas, Box.around(row.x + 33, row.cy, 50), seat, animals[seat])
        _draw_row(canvas, row, name, lane.games[seat].rolls, lane.size)
        if asking and seat == lane.seat:
            canvas.panel(row, theme.GOLD, 18, border=3)
    for ball in lane.taken_back[1 if asking and lane.next_before else 0 :]:
        slots = _slots_on_sheet(lane, ball.seat, ball.frame)
        _draw_mark(canvas, slots, ball.number, ball.mark, theme.MUTED, heavy=False)


@remembered
def _draw_row(canvas: Canvas, row: Box, name: str, rolls: tuple[int, ...], size: Size) -> None:
    game = BowlingGame(rolls, *size)
    place = Box(row.x + 66, row.y + 4, _NAME_WIDTH - 72, row.h - 8)
    canvas.text(name, place, min(34, row.h * 0.44), align="left", lines=2)
    for (number, box), frame in zip(_boxes(row, size.frames).items(), game.sheet(), strict=True):
        _draw_frame(canvas, box, number, frame, theme.CARD_DIM, size.frames)
    digits = min(58, row.h * 0.52)
    total = Box.around(row.right - _TOTAL_WIDTH / 2, row.cy - (0 if game.over else 11), 112, digits * 1.05)
    canvas.text(str(game.running_total()), total, digits, theme.GOLD)
    if not game.over:
        best = canvas.t("bowling.best_possible", best=game.best_possible())
        canvas.text(best, total.strip(total.h, 22), 19, theme.MUTED, heavy=False)


def draw_next_ball(canvas: Canvas, lane: Lane, pins: int | None) -> None:
    """The place of the next ball, with the `pins` of a button that is down."""
    game = lane.games[lane.seat]
    slot = _slots_on_sheet(lane, lane.seat, game.frame)[game.ball - 1]
    canvas.panel(slot, theme.GOLD, 7)
    canvas.text("?" if pins is None else game.mark(pins), slot, min(slot.h * 0.82, slot.w * 0.9), theme.NIGHT)


_IN_A_ROW = 5


@remembered
def draw_count(canvas: Canvas, key: Box, pins: int, mark: str) -> None:
    """The number with that many pins beside it, and in the corner the mark of a ball that clears them.

    The pins are shown because a button's number is not always its count.
    """
    face = key.strip(28, key.h - 32, 7)
    colour = _colour_of(canvas, mark)
    canvas.text(str(pins), face._replace(w=54), 52, colour)
    if mark in (STRIKE, SPARE):
        sign = icons.cross(colour) if mark == STRIKE else pictures.slash(colour)
        canvas.sprite(sign, Box.around(key.x + 26, key.y + 18, 28))
    room = Box(face.x + 56, face.y, face.w - 56, face.h)
    if not pins:
        canvas.sprite(pictures.lane(bumpers=False), Box.around(room.cx, room.cy, 64))
    rows = [min(_IN_A_ROW, pins - done) for done in range(0, pins, _IN_A_ROW)]
    height = 38 if len(rows) > 1 else 52
    for row, count in enumerate(rows):
        for n in range(count):
            x = room.cx + 19 * (n - (rows[0] - 1) / 2)
            y = room.cy + height * (row - (len(rows) - 1) / 2)
            canvas.sprite(pictures.pin(0), Box.around(x, y, height))
