"""Connect Four to look at: the demo, the end of a game, and its picture on a certificate."""

import math
from dataclasses import dataclass, replace
from random import Random

from kiosk.game import DEMO_SECONDS
from kiosk.games.connect4.board import Layout, Moment
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position
from kiosk.records.model import Play
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds

_DEMO_PACE = 0.62
_DEMO_APPLAUSE = 4
_HIDDEN_FALL = 0.14  # In a demo, discs appear inside the board, since a heading stands above it.


class Demo:
    def __init__(self, rng: Random) -> None:
        most = int((DEMO_SECONDS - _DEMO_APPLAUSE) / _DEMO_PACE)
        self._positions = [Position()]
        while not self._positions[-1].outcome:
            if len(self._positions) > most:
                del self._positions[1:]
            position = self._positions[-1]
            # The opening favours the middle; then a sharp player meets one who grows careless.
            if len(position.discs) < 6:
                column = rng.choice((2, 3, 3, 4, 4, 5, 5, 6))
            else:
                column = choose(3 if len(position.discs) < 12 or position.side == 0 else 1, position, rng)
            self._positions.append(position.play(column))
        self._pace = (DEMO_SECONDS - _DEMO_APPLAUSE) / len(self._positions)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        self._moment(now).draw(canvas, Layout.inside(box))

    def draw_leds(self, leds: Leds, now: float) -> None:
        self._moment(now).draw_leds(leds, now)

    def _moment(self, now: float) -> Moment:
        move = min(int(now / self._pace) + 1, len(self._positions) - 1)
        return Moment(self._positions[move], 0, now - (move - 1) * self._pace + _HIDDEN_FALL)


@dataclass(frozen=True)
class Finale:
    """Carries on from the game's last moment."""

    last: Moment

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        replace(self.last, age=self.last.age + now).draw(canvas, Layout.inside(box))

    def draw_leds(self, leds: Leds, now: float) -> None:
        replace(self.last, age=self.last.age + now).draw_leds(leds, now)


def picture(canvas: Canvas, box: Box, play: Play, seat: int) -> None:
    Moment(Position.from_moves(play.moves), play.first, math.inf).draw(canvas, Layout.inside(box))
