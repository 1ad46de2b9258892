"""The rules in three pictures: a button drops a disc, four in a row win, and a win leads up the ladder."""

from functools import cache

from kiosk.games.connect4.board import Layout, Moment, disc
from kiosk.games.connect4.faces import face
from kiosk.games.connect4.rules import COLUMNS, Position
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, progress, wave
from kiosk.ui.keybar import draw_hand
from kiosk.ui.theme import CARD_LIT

_OPENING = "453624"
_FOURS = ("2233445", "4546434", "12233434474")
"""Across, upright and diagonal."""
_PRESS_SECONDS, _FOUR_SECONDS, _RUNG_SECONDS = 1.5, 3.0, 1.6

_position = cache(Position.from_moves)


def _drop(canvas: Canvas, box: Box, now: float) -> None:
    board = Layout.inside(box.strip(0, box.h * 0.74))
    presses, since = divmod(now % (len(_OPENING) * _PRESS_SECONDS), _PRESS_SECONDS)
    column, age = int(_OPENING[int(presses)]), since - _PRESS_SECONDS / 2
    played = _position(_OPENING[: int(presses) + (age >= 0)])
    Moment(played, 0, age if age >= 0 else _PRESS_SECONDS).draw(canvas, board)
    spots = {button: board.at(button, -1.4) for button in COLUMNS}
    for button, spot in spots.items():
        canvas.sprite(icons.ball(canvas.palette.button(button)), spot)
    draw_hand(canvas, spots[column], wave(since, _PRESS_SECONDS))


def _four(canvas: Canvas, box: Box, now: float) -> None:
    turn, since = divmod(now, _FOUR_SECONDS)
    moment = Moment(_position(_FOURS[int(turn) % len(_FOURS)]), 0, since)
    moment.draw(canvas, Layout.inside(box.strip(0, box.h * 0.74)))
    if moment.landed:
        y = box.bottom - 46
        for n in range(4):
            canvas.sprite(disc(canvas.palette, 0), Box.around(box.x + 34 + 48 * n, y, 46))
        canvas.sprite(icons.equal(canvas.palette.good), Box.around(box.x + 234, y, 44))
        canvas.sprite(icons.TROPHY, Box.around(box.right - 48, y, 84))


def _ladder(canvas: Canvas, box: Box, now: float) -> None:
    width, beaten = box.w / 3, now / _RUNG_SECONDS % 4
    for level in (1, 2, 3):
        step = Box(box.x + width * (level - 1) + 3, box.bottom - 80 * level, width - 6, 80 * level)
        canvas.panel(step, CARD_LIT, 16)
        widgets.stars(canvas, step.cx, step.y + 28, 32, level)
        picture = face(level, "surprised" if beaten >= level else "calm")
        canvas.sprite(picture, Box.around(step.cx, step.y - 54, 108))
        canvas.sprite(
            icons.tick(canvas.palette.good),
            Box.around(step.right - 18, step.y - 12, 44),
            progress(beaten, level, 0.1),
        )


STEPS = (_drop, _four, _ladder)
