"""Codes and answers on an LED matrix. Shapes carry the meaning, so one colour is enough."""

from functools import cache

from kiosk.games.mastermind.rows import HIDDEN
from kiosk.games.mastermind.rules import DIGITS, PLACES, Answer
from kiosk.ui import led_font
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED, WHITE

_LOCKED = ("..###..", ".#...#.", "#######", "###.###", "###.###", "#######")
_OPEN = ("..###..", ".#...#.", ".....#.", "#######", "###.###", "#######")


def show_padlock(leds: Leds, *, opened: bool = False) -> None:
    leds.icon(_OPEN if opened else _LOCKED, leds.palette.good if opened else GOLD)


def show_code(leds: Leds, digits: str) -> None:
    """Numerals where four fit side by side; otherwise bars that are as many steps high as their digit."""
    pitch = (leds.width + 1) // PLACES
    left = (leds.width + 1 - pitch * PLACES) // 2
    font = _font_height(pitch - 1, leds.height)
    step = max(1, leds.height // len(DIGITS))
    for place, digit in enumerate(digits):
        x, wide = left + place * pitch, max(1, pitch - 1)
        color = MUTED if digit == HIDDEN else leds.palette.button(int(digit))
        if font:
            columns = led_font.columns(digit, font)
            for across, column in enumerate(columns, start=x + (wide - len(columns)) // 2):
                for y in range(font):
                    if column >> y & 1:
                        leds.set(across, (leds.height - font) // 2 + y, color)
        elif digit == HIDDEN:
            leds.rect(x, leds.height // 2 - step, wide, 2 * step, color)
        else:
            leds.rect(x, leds.height - int(digit) * step, wide, int(digit) * step, color)


def show_answer(leds: Leds, answer: Answer, shown: float = PLACES) -> None:
    """A disc for a digit in its place, a ring for a misplaced one, and a dot for neither.

    They stand two by two, as on the screen, unless the matrix is too flat for that.
    """
    across = 2 if _diameter(leds, 2) > 1 else PLACES
    size = _diameter(leds, across)
    for n in range(min(PLACES, int(shown))):
        row, column = divmod(n, across)
        left = _start(leds.width, across, size, column)
        top = _start(leds.height, PLACES // across, size, row)
        if n < answer.right:
            pixels, color = _disc(size, size), leds.palette.good
        elif n < sum(answer):
            pixels, color = _disc(size, max(1, size // 5)), WHITE
        else:
            pixels, color = [(size // 2, size // 2)], MUTED
        for x, y in pixels:
            leds.set(left + x, top + y, color)


def _diameter(leds: Leds, across: int) -> int:
    """Odd, so that a mark has a middle."""
    room = min(leds.width // across, leds.height // (PLACES // across))
    return max(1, room - 1 + room % 2)


def _start(length: int, marks: int, size: int, index: int) -> int:
    pitch = size + (marks * (size + 1) - 1 <= length)
    return (length - (marks - 1) * pitch - size) // 2 + index * pitch


@cache
def _disc(size: int, thickness: int) -> list[tuple[int, int]]:
    outer, middle = size / 2, complex(size // 2, size // 2)
    square = [(x, y) for x in range(size) for y in range(size)]
    return [spot for spot in square if outer - thickness < abs(complex(*spot) - middle) <= outer]


@cache
def _font_height(width: int, height: int) -> int | None:
    for rows in (16, 8, 6):
        if rows <= height and all(len(led_font.columns(digit, rows)) <= width for digit in DIGITS + HIDDEN):
            return rows
    return None
