"""The demo, the result and the certificate's picture."""

from collections.abc import Sequence
from random import Random

from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.bowling.alley import Alley
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.rules import PINS, BowlingGame
from kiosk.games.bowling.sheet import draw_frames
from kiosk.records.model import Board, Play, Row
from kiosk.ui import widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD

BEST_GAME = Board("bowling", "best", lambda entries: max(entry.score for entry in entries))

_DEMO_FRAMES = range(1, 6)


class Demo:
    """An open frame, a spare and a turkey."""

    def __init__(self, rng: Random) -> None:
        first, second = rng.randint(3, 7), rng.randint(4, 9)
        rolls = (first, rng.randint(1, PINS - 1 - first), second, PINS - second, PINS, PINS, PINS)
        self._lanes = [Lane(1, 0, rolls[:played]) for played in range(len(rolls) + 1)]
        self._alleys = [Alley.waiting(self._lanes[0]), *map(Alley.after_ball, self._lanes[1:])]
        # It opens with a second of waiting, and closes with four of the turkey.
        self._pace = (DEMO_SECONDS - 5) / (len(rolls) - 1)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        played, since = self._moment(now)
        self._alleys[played].draw(canvas, box.strip(0, box.h - 156), since)
        scored = self._lanes[played if since > 0.6 else max(0, played - 1)]
        draw_frames(canvas, box.strip(box.h - 146, 146), scored.games[0].sheet(), _DEMO_FRAMES)

    def draw_leds(self, leds: Leds, now: float) -> None:
        played, since = self._moment(now)
        self._alleys[played].draw_leds(leds, since, self._lanes[played].games[0].running_total())

    def _moment(self, now: float) -> tuple[int, float]:
        """How many balls have been played, and the time since the last."""
        played = min(len(self._lanes) - 1, int((now - 1) // self._pace) + 1)
        return played, now - 1 - (played - 1) * self._pace


class Outcome:
    """The places of a finished game, and the best sheet if there is room for it."""

    def __init__(self, lane: Lane, names: Sequence[str]) -> None:
        scores = [game.score() for game in lane.games]
        seats = sorted(range(lane.seats), key=lambda seat: -scores[seat])
        self.rows = [
            Row(1 + sum(other > scores[seat] for other in scores), "", names[seat], scores[seat], 1)
            for seat in seats
        ]
        self.best = lane.games[seats[0]]
        self._alley = Alley(seats[0], PINS)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        count = len(self.rows)
        if count == 1:
            self._alley.draw(canvas, box.strip(0, box.h - 290), now)
            _draw_game(canvas, box.strip(box.h - 280, 280), self.best)
            return
        with_sheet = count <= 3
        box = box if with_sheet else box.inset(30, 24)  # Leaves a margin for the confetti.
        pitch = min(96, (box.h - (270 if with_sheet else 0)) / count)
        top = 0 if with_sheet else (box.h - count * pitch) / 2
        for n, row in enumerate(self.rows):
            slide = round(30 * (1 - ease_out(progress(now, 0.08 * n, 0.4))))
            widgets.ranking_row(
                canvas, box.strip(top + n * pitch, pitch - 8).moved(-slide, 0), BEST_GAME, row
            )
        if with_sheet:
            _draw_game(canvas, box.strip(count * pitch, box.h - count * pitch), self.best)

    def draw_leds(self, leds: Leds, now: float) -> None:
        leds.write(f"{self.rows[0].score:.0f}", now, GOLD)


def draw_picture(canvas: Canvas, box: Box, play: Play, seat: int) -> None:
    _draw_game(canvas, Box.around(box.cx, box.cy, box.w, min(box.h, box.w * 0.55)), Lane.of(play).games[seat])


def _draw_game(canvas: Canvas, box: Box, game: BowlingGame) -> None:
    """Five frames over five."""
    frames, half = game.sheet(), box.h / 2
    draw_frames(canvas, box.strip(0, half - 4), frames, range(1, 6))
    draw_frames(canvas, box.strip(half + 4, half - 4), frames, range(6, 11))
