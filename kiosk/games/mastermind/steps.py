"""The junior game in three pictures: set pegs, read the marks, and open the lock."""

from kiosk.games.mastermind import figures
from kiosk.games.mastermind.junior.pictures import draw_code, draw_try, peg, peg_box
from kiosk.games.mastermind.junior.rules import PEGS, PLACES, marks_for
from kiosk.ui import decorations
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_hand
from kiosk.ui.theme import TEXT

_CODE, _GUESS = "134", "142"
"""The guess gets one mark of each kind."""
_PACE = 1.2
_DOTS = 7


def _draw_secret(canvas: Canvas, box: Box, found: str, mood: figures.Mood) -> Box:
    """The lock and its code. Returns the card that the code stands on."""
    card = box.strip(76, 150, 25)
    canvas.sprite(figures.padlock(mood), Box.around(box.cx, box.y + 34, 88))
    draw_code(canvas, [peg_box(card, place) for place in range(PLACES)], found or [""] * PLACES)
    return card


def _set_pegs(canvas: Canvas, box: Box, now: float) -> None:
    turn, since = divmod(now % ((PLACES + 1) * _PACE), _PACE)
    _draw_secret(canvas, box, "", "calm")
    draw_try(canvas, box.strip(172, 130, 45), _GUESS[: int(turn) + (since >= _PACE / 2)])
    spots = {digit: Box.around(box.cx + 70 * (int(digit) - 2.5), box.y + 304, 54) for digit in PEGS}
    for digit, spot in spots.items():
        canvas.sprite(peg(canvas.palette, digit), spot)
    if turn < PLACES:
        draw_hand(canvas, spots[_GUESS[int(turn)]], wave(since, _PACE))


def _read_marks(canvas: Canvas, box: Box, now: float) -> None:
    """A dotted line leads from each peg to the same peg of the code."""
    secret, card = _draw_secret(canvas, box, _CODE, "smug"), box.strip(236, 150, 25)
    shown = now % ((PLACES + 2) * _PACE) / _PACE
    draw_try(canvas, card, _GUESS, marks_for(_CODE, _GUESS), int(shown))
    for place, digit in enumerate(_GUESS):
        if digit in _CODE:
            start, goal = peg_box(card, place), peg_box(secret, _CODE.index(digit))
            for n in range(min(_DOTS, int((shown - place) * _DOTS))):
                part = (n + 0.5) / _DOTS
                x, y = start.cx + (goal.cx - start.cx) * part, start.y + (goal.bottom - start.y) * part
                canvas.dot(x, y, 4, TEXT)


def _open_lock(canvas: Canvas, box: Box, now: float) -> None:
    shown = now % ((PLACES + 3) * _PACE / 2) / (_PACE / 2)
    opened = shown >= PLACES
    lock = Box.around(box.cx, box.y + 108, 200)
    canvas.sprite(figures.padlock("happy" if opened else "worried"), lock)
    if opened:
        decorations.sparkles(canvas, lock, now)
    draw_try(canvas, box.strip(236, 150, 25), _CODE, marks_for(_CODE, _CODE), shown)


STEPS = (_set_pegs, _read_marks, _open_lock)
