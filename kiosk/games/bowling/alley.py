"""The score keeper's picture of the real lane, on the screen and on the matrix."""

from typing import NamedTuple

from kiosk.api import Art, Box, Canvas, Color, Leds, ease_out, progress, remembered, theme
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.rules import MISS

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
        cheer = self._shown(since)
        last = cheer.ball if cheer else None
        size = round(min(box.h * 0.5, box.w * 0.17))  # Of a pin.
        floor = box._replace(y=box.y + size * 0.42, h=box.h - size * 0.42)
        _draw_floor(canvas, floor, size)
        head = complex(box.right - size * 2.2, floor.cy + floor.h * 0.04)
        rolled = progress(since, 0, HIT) if last else 0
        fallen = ease_out(progress(since, HIT, _DOWN - HIT))
        rack = _RACKS[self.lane.size.pins]
        gone = len(rack) - (last.standing if last else self._standing)
        for pin, (row, place) in sorted(enumerate(rack), key=lambda each: each[1][1]):
            foot = head + complex(
                (row * 1.44 / max(3, self._rows - 1) + place * 0.07) * size, place * floor.h * 0.098
            )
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
            colour = pictures.seat_colour(canvas.palette, last.seat if last else self.lane.seat)
            picture = pictures.ball(colour, int(rolled * 4))
            canvas.sprite(picture, Box.around(at.real, at.imag - size * 0.1, size * 0.68))
        elif cheer:
            room = Box(box.x + 14, floor.y, head.real - size * 0.4 - box.x - 14, floor.h)
            badge = Box.around(room.cx, room.cy, min(room.w, 480), min(room.h - 12, 124))
            cheer.draw(canvas, badge, since - HIT, self.name, self.animal)

    def draw_leds(self, leds: Leds, since: float, total: int) -> None:
        """A wide matrix has room for the `total` beside the pins."""
        cheer = self._shown(since)
        if cheer and since >= _DOWN:
            cheer.draw_leds(leds, since - _DOWN)
            return
        last, rack = cheer.ball if cheer else None, _RACKS[self.lane.size.pins]
        standing = last.standing - (last.pins if since >= HIT else 0) if last else self._standing
        grid = pictures.light_pins(leds, rack[len(rack) - standing :], total, self._rows)
        if not last or since < HIT:
            colour = pictures.seat_colour(leds.palette, last.seat if last else self.lane.seat)
            leds.cell(grid, 3, self._rows if last else 5, colour)

    @property
    def _rows(self) -> int:
        return 1 + max(row for row, _ in _RACKS[self.lane.size.pins])

    @property
    def _standing(self) -> int:
        return self.lane.size.pins if self.lane.over else self.lane.games[self.lane.seat].standing

    def _shown(self, since: float) -> Cheer | None:
        cheer = self.cheer
        return cheer if cheer and since < (4.0 if cheer.turkey else 2.6 if cheer.cleared else 1.8) else None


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
