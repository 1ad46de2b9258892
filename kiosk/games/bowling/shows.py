"""The result's picture and the certificate's picture."""

from collections.abc import Sequence

from kiosk.framework.match import LiveName
from kiosk.games.bowling import pictures
from kiosk.games.bowling.alley import Alley
from kiosk.games.bowling.kinds import BOARDS
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.rules import BowlingGame
from kiosk.games.bowling.sheet import draw_frames
from kiosk.records.model import Play, Row
from kiosk.ui import decorations, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD

BEST_GAME = BOARDS["best"]


class FinalPlaces:
    """The places of a finished game, and the best sheet if there is room for it."""

    def __init__(self, lane: Lane, names: Sequence[str | LiveName]) -> None:
        """A `LiveName` brings its animal, and follows a player who adds a name after the game."""
        self._names = names
        self._scores = [game.score() for game in lane.games]
        self._seats = sorted(range(lane.seats), key=lambda seat: -self._scores[seat])
        self.best = lane.games[self._seats[0]]
        self._alley = Alley(self._seats[0], lane.size.pins, size=lane.size)

    @property
    def rows(self) -> list[Row]:
        scores = self._scores
        return [
            Row(
                1 + sum(other > scores[seat] for other in scores), "", str(self._names[seat]), scores[seat], 1
            )
            for seat in self._seats
        ]

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        count = len(self._seats)
        if count == 1:
            above = box.strip(0, box.h - 290)
            if self.best.perfect:
                turkey = Box.around(above.cx, above.cy + 6, round(above.h))
                pictures.draw_turkey(canvas, turkey, now, crowned=True)
                decorations.sparkles(canvas, turkey, now)
            else:
                self._alley.draw(canvas, above, now)
            _draw_game(canvas, box.strip(box.h - 280, 280), self.best)
            return
        with_sheet = count <= 3
        box = box if with_sheet else box.inset(30, 24)  # Leaves a margin for the confetti.
        pitch = min(96, (box.h - (270 if with_sheet else 0)) / count)
        top = 0 if with_sheet else (box.h - count * pitch) / 2
        for n, (seat, row) in enumerate(zip(self._seats, self.rows, strict=True)):
            name = self._names[seat]
            animal = name.match.animal(name.seat) if isinstance(name, LiveName) else None
            widgets.ranking_row(canvas, box.strip(top + n * pitch, pitch - 8), BEST_GAME, row, animal=animal)
        if with_sheet:
            _draw_game(canvas, box.strip(count * pitch, box.h - count * pitch), self.best)

    def draw_leds(self, leds: Leds, now: float) -> None:
        leds.write(str(max(self._scores)), now, GOLD)


def draw_picture(canvas: Canvas, box: Box, play: Play, seat: int) -> None:
    _draw_game(canvas, Box.around(box.cx, box.cy, box.w, min(box.h, box.w * 0.55)), Lane.of(play).games[seat])


def _draw_game(canvas: Canvas, box: Box, game: BowlingGame) -> None:
    """Five frames to a row."""
    frames, half = game.sheet(), box.h / 2
    if len(frames) <= 5:
        draw_frames(canvas, box.strip(half * 0.35, half * 1.3), frames, range(1, len(frames) + 1))
        return
    draw_frames(canvas, box.strip(0, half - 4), frames, range(1, 6))
    draw_frames(canvas, box.strip(half + 4, half - 4), frames, range(6, len(frames) + 1))
