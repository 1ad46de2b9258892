"""Replays the move at which a game turned, and then the better one."""

import math
from functools import partial

from kiosk.framework.keys import BACK, back_key
from kiosk.framework.match import Match
from kiosk.framework.scene import Keys, Scene
from kiosk.games.connect4.board import Layout, Moment, light_cell
from kiosk.games.connect4.review import Turn, turning_points
from kiosk.games.connect4.rules import COLUMNS, ROWS, Position
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_button
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, GOLD, MUTED, WHITE

_LAYOUT = Layout.inside(Box(40, 104, 590, 460))
_SIDE = Box(660, 36, 580, 532)
_LOOK, _EACH = 0.8, 3.2  # Each of the two moves: a look at the position, then the disc.


class Lesson(Scene):
    name = "review"

    def __init__(self, match: Match, position: Position) -> None:
        super().__init__(match.ctx)
        self._played = match
        self._position = position
        self._search = self.work(partial(turning_points, position))
        self._found_at: float | None = None
        self._turn: Turn | None = None

    def keys(self) -> Keys:
        return {BACK: back_key(self.ctx)}

    def update(self) -> None:
        if self._found_at is None and self._search.done:
            self._found_at = self.now
            # After the last change of the outcome, nobody could do anything about it.
            self._turn = turn = next(reversed(self._search.result()), None)
            if turn:
                self._before = Position(self._position.discs[: turn.move - 1])

    def draw(self, canvas: Canvas) -> None:
        t, turn = self.ctx.t, self._turn
        canvas.text(t("connect4.lesson.title"), _SIDE.strip(0, 70), 52, GOLD)
        if turn is None:
            Moment(self._position, self._played.play.first).draw(canvas, _LAYOUT)
            words = t("connect4.lesson.working" if self._found_at is None else "connect4.lesson.flawless")
            canvas.sprite(icons.BULB, Box.around(_SIDE.cx, 220 - round(10 * wave(self.now, 1.5)), 140))
            canvas.text(words, _SIDE.strip(290, 200, 20), 32, heavy=False, lines=5)
            return
        better, moment = self._replayed(turn)
        seat = moment.seat_of(turn.move - 1)
        marks = (icons.cross(canvas.palette.bad), icons.tick(canvas.palette.good))
        columns = (turn.column, turn.better[0])
        canvas.sprite(marks[better], _LAYOUT.at(columns[better], 6.25, 0.7))
        moment.draw(canvas, _LAYOUT)
        if len(moment.position.discs) == turn.move and moment.at_rest:
            spot = _LAYOUT.at(*moment.position.discs[-1], 1.02)
            canvas.dot(spot.cx, spot.cy, spot.w / 2, canvas.palette.good if better else WHITE, border=6)
        who = t("connect4.lesson.move", move=(turn.move + 1) // 2, name=self._played.name(seat))
        canvas.text(who, _SIDE.strip(72, 44), 30, MUTED)
        lines = (
            "played_lost" if turn.after < 0 else "played_drawn",
            "better_won" if turn.before > 0 else "better_drawn",
        )
        for n, line in enumerate(lines):
            card = _SIDE.strip(132 + 136 * n, 122)
            canvas.panel(card, CARD if n == better else CARD_DIM, 24)
            canvas.sprite(marks[n], Box.around(card.x + 50, card.cy, 56))
            draw_button(canvas, columns[n], card.x + 126, card.cy, 64)
            words = t(f"connect4.lesson.{line}", column=columns[n])
            canvas.text(
                words,
                Box(card.x + 178, card.y + 8, card.w - 194, card.h - 16),
                28,
                align="left",
                heavy=False,
                lines=3,
            )
        by_computer = self._played.play.players[seat] is None
        kind_word = t("connect4.lesson.seized" if by_computer else "connect4.lesson.kind")
        canvas.text(kind_word, _SIDE.strip(410, 110, 10), 30, canvas.palette.good, lines=3)

    def draw_leds(self, leds: Leds) -> None:
        if self._turn is None:
            Moment(self._position, self._played.play.first).draw_leds(leds, self.now)
            return
        better, moment = self._replayed(self._turn)
        moment.draw_leds(leds, self.now)
        if better:
            grid = leds.grid(len(COLUMNS), ROWS)
            light_cell(
                leds, grid, self._turn.better[0], ROWS if grid.y else ROWS - 1, 0, leds.palette.good, self.now
            )

    def _replayed(self, turn: Turn) -> tuple[bool, Moment]:
        """Whether the better move is on show, and the board."""
        lap, since = divmod(self.now - (self._found_at or 0), _EACH)
        better, first = lap % 2 == 1, self._played.play.first
        if since < _LOOK:
            return better, Moment(self._before, first, math.inf)
        return better, Moment(
            self._before.play(turn.better[0] if better else turn.column), first, since - _LOOK
        )
