"""A new record of the day, which takes over the result screen and the matrix for a moment."""

from typing import NamedTuple

from kiosk.event.prizes.places import gives_prizes
from kiosk.framework.match import Match
from kiosk.records.boards import Board
from kiosk.scenes.visitor.leaderboard import boards_at_stake
from kiosk.ui import decorations, icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD

RECORD_SECONDS = 2.8
_CROWN = ("#..#..#", "##.#.##", "#######", "#######", ".......", "#######")
_CROWN_SECONDS = 1.0


class NewRecord(NamedTuple):
    match: Match
    seat: int
    board: Board
    score: float

    def draw(self, canvas: Canvas, now: float) -> None:
        t, match = canvas.t, self.match
        decorations.rays(canvas)
        canvas.text(t("app.record"), Box(48, 30, 1184, 120), 104, GOLD)
        face = Box.around(330, 410 - round(10 * wave(now, 1.2)), 290)
        canvas.sprite(match.animal(self.seat) or icons.TROPHY, face)
        falling = round(40 * (1 - ease_out(progress(now, 0, 0.5))))
        canvas.sprite(icons.CROWN, Box.around(face.cx, face.y - 34 - falling, 140))
        canvas.text(match.name(self.seat), Box(540, 220, 690, 170), 76, lines=2)
        canvas.text(self.board.in_words(t, self.score), Box(540, 400, 690, 130), 96, GOLD)
        decorations.confetti(canvas, now, 64, RECORD_SECONDS, (face.cx, 380))
        decorations.fairy_lights(canvas, now)

    def draw_leds(self, leds: Leds, now: float) -> None:
        if now < _CROWN_SECONDS:
            leds.icon(_CROWN, GOLD)
        else:
            leds.fireworks(now - _CROWN_SECONDS)


def new_record(match: Match) -> NewRecord | None:
    """Returns the record if this game has beaten the best score on the board that decides the prizes."""
    board = boards_at_stake(match)[0]
    rows, before = match.ctx.records.standings(board), match.best_before.get(board)
    if not gives_prizes(match.ctx.records, board):  # Luck or typed scores make no record.
        return None
    if not rows or before is None or rows[0].player not in match.players:
        return None
    best = rows[0]
    if best.score < before if board.lowest_wins else best.score > before:
        return NewRecord(match, match.players.index(best.player), board, best.score)
    return None
