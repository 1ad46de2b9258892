"""The score keeper's pictures: the real lane, the score sheets, and the keys for entering a count."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kiosk.api import Art, Box, Canvas, Color, Leds, ease_out, icons, progress, remembered, theme
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE, BowlingGame, FrameScore

HIT, _DOWN = 0.35, 0.8  # Seconds until the ball reaches the pins, and until they lie.
# Row and place of each pin, in the order in which they fall. The kiosk is only told how many did.
_RACKS = {
    6: ((0, 0), (1, -1), (1, 1), (2, 0), (2, -2), (2, 2)),
    9: ((0, 0), (1, -1), (1, 1), (2, 0), (3, -1), (3, 1), (4, 0), (2, -2), (2, 2)),
    10: ((0, 0), (1, -1), (1, 1), (2, 0), (2, -2), (3, -1), (2, 2), (3, 1), (3, -3), (3, 3)),
}


class Alley(NamedTuple):
    """What there is to see: the last ball for a moment, then the pins for the next."""

    lane: Lane
    cheer: Cheer | None = None
    name: str = ""
    """Of the player who has earned the `cheer`."""
    animal: Art | None = None

    def draw(self, canvas: Canvas, box: Box, since: float) -> None:
        """Draws the lane with its pins. `since` is the time since the last ball."""
        cheer, standing, seat = self._moment(since)
        last, rack = cheer.ball if cheer else None, _RACKS[self.lane.size.pins]
        size = round(min(box.h * 0.5, box.w * 0.17))  # Of a pin.
        floor = box._replace(y=box.y + size * 0.42, h=box.h - size * 0.42)
        _draw_floor(canvas, floor, size)
        head = complex(box.right - size * 2.2, floor.cy + floor.h * 0.04)
        rolled = progress(since, 0, HIT) if last else 0
        fallen = ease_out(progress(since, HIT, _DOWN - HIT))
        gone, pitch = len(rack) - standing, 1.44 / max(3, max(rack)[0])
        for pin, (row, place) in sorted(enumerate(rack), key=lambda each: each[1][1]):
            foot = head + complex((row * pitch + place * 0.07) * size, place * floor.h * 0.098)
            if pin < gone:
                canvas.panel(Box.around(foot.real, foot.imag, size * 0.22, size * 0.1), _shade(0.25), size)
                continue
            tipped = fallen if last and pin < gone + last.pins else 0
            foot += complex(size * (0.1 + 0.07 * (pin % 3) - 0.09 * row), size * 0.3) * tipped
            hop = size * 0.8 * tipped * (1 - tipped)
            picture = pictures.pin(round(tipped * 3) * (30 if pin % 3 else -30))
            canvas.sprite(picture, Box.around(foot.real, foot.imag - size * 0.42 - hop, size))
        if rolled < 1:
            start = complex(box.x + size * 0.6, floor.cy)
            at = start + (head - start) * rolled
            if last and last.mark == MISS:
                at += 0.4j * floor.h * rolled**2
            picture = pictures.ball(pictures.seat_colour(canvas.palette, seat), int(rolled * 4))
            canvas.sprite(picture, Box.around(at.real, at.imag - size * 0.1, size * 0.68))
        elif cheer:
            room = Box(box.x + 14, floor.y, head.real - size * 0.4 - box.x - 14, floor.h)
            badge = Box.around(room.cx, room.cy, min(room.w, 480), min(room.h - 12, 124))
            cheer.draw(canvas, badge, since - HIT, self.name, self.animal)

    def draw_leds(self, leds: Leds, since: float, total: int) -> None:
        """A wide matrix has room for the `total` beside the pins."""
        cheer, standing, seat = self._moment(since)
        if cheer and since >= _DOWN:
            cheer.draw_leds(leds, since - _DOWN)
            return
        rack, fallen = _RACKS[self.lane.size.pins], cheer.ball.pins if cheer and since >= HIT else 0
        rows = 1 + max(rack)[0]
        grid = pictures.light_pins(leds, rack[len(rack) - standing + fallen :], total, rows)
        if not cheer or since < HIT:
            leds.cell(grid, 3, rows if cheer else 5, pictures.seat_colour(leds.palette, seat))

    def _moment(self, since: float) -> tuple[Cheer | None, int, int]:
        """Returns the cheer while it lasts, the pins that stand before the ball, and whose ball it is."""
        cheer, lane = self.cheer, self.lane
        if cheer and since < (4.0 if cheer.turkey else 2.6 if cheer.cleared else 1.8):
            return cheer, cheer.ball.standing, cheer.ball.seat
        return None, lane.size.pins if lane.over else lane.game.standing, lane.seat


def _shade(part: float) -> Color:
    return theme.mix(pictures.WOOD, theme.NIGHT, part)


@remembered
def _draw_floor(canvas: Canvas, floor: Box, size: float) -> None:
    canvas.panel(floor, theme.CARD_LIT, min(24, floor.h * 0.2))
    boards = floor.inset(8, floor.h * 0.1)
    canvas.panel(boards, pictures.WOOD, 8)
    for n in (1, 3, 5):
        canvas.panel(boards.strip(boards.h * n / 7, boards.h / 7), _shade(0.06), 0)
    for n in (-2, -1, 0, 1, 2):
        x = boards.x + size * 1.15 + (boards.w - size * 3.2) * (0.4 - 0.14 * abs(n))
        canvas.sprite(pictures.ARROW, Box.around(x, boards.cy + n * boards.h / 5.6, boards.h / 7))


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
    height = min(box.h * 0.46, width * 1.15)
    return [Box(box.x + 2 + n * width, box.y + 2, width - 2, height) for n in range(count)]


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
        current = asking and number == lane.game.frame
        place = box._replace(y=sheet_top(lane.seats), h=_NUMBERS_HEIGHT)
        canvas.text(str(number), place, 21, theme.GOLD if current else theme.MUTED)
    for seat, name in enumerate(names):
        row = _row(lane, seat)
        canvas.panel(row, theme.CARD, 18)
        pictures.draw_bowler(canvas, Box.around(row.x + 33, row.cy, 50), seat, animals[seat])
        _draw_row(canvas, row, name, lane.games[seat])
        if asking and seat == lane.seat:
            canvas.panel(row, theme.GOLD, 18, border=3)
    for ball in lane.taken_back[1 if asking and lane.next_before else 0 :]:
        slots = _slots_on_sheet(lane, ball.seat, ball.frame)
        _draw_mark(canvas, slots, ball.number, ball.mark, theme.MUTED, heavy=False)


@remembered
def _draw_row(canvas: Canvas, row: Box, name: str, game: BowlingGame) -> None:
    place = Box(row.x + 66, row.y + 4, _NAME_WIDTH - 72, row.h - 8)
    canvas.text(name, place, min(34, row.h * 0.44), align="left", lines=2)
    for (number, box), frame in zip(_boxes(row, game.size.frames).items(), game.sheet(), strict=True):
        _draw_frame(canvas, box, number, frame, theme.CARD_DIM, game.size.frames)
    digits = min(58, row.h * 0.52)
    total = Box.around(row.right - _TOTAL_WIDTH / 2, row.cy - (0 if game.over else 11), 112, digits * 1.05)
    canvas.text(str(game.running_total()), total, digits, theme.GOLD)
    if not game.over:
        best = canvas.t("bowling.best_possible", best=game.best_possible())
        canvas.text(best, total.strip(total.h, 22), 19, theme.MUTED, heavy=False)


def draw_next_ball(canvas: Canvas, lane: Lane, pins: int | None) -> None:
    """The place of the next ball, with the `pins` of a button that is down."""
    game = lane.game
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
    rows, across = math.ceil(pins / _IN_A_ROW), min(pins, _IN_A_ROW)
    height = 38 if rows > 1 else 52
    for pin in range(pins):
        row, place = divmod(pin, _IN_A_ROW)
        x, y = room.cx + 19 * (place - (across - 1) / 2), room.cy + height * (row - (rows - 1) / 2)
        canvas.sprite(pictures.pin(0), Box.around(x, y, height))
