"""The demo and the rules' pictures. They show the junior game, so its pegs and marks are drawn here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from kiosk.api import (
    DEMO_SECONDS,
    Art,
    Block,
    Box,
    Canvas,
    Color,
    Leds,
    Polygon,
    Shape,
    Stroke,
    art,
    circle,
    decorations,
    icons,
    keybar,
    progress,
    star,
    theme,
    wave,
)
from kiosk.games.mastermind import pictures
from kiosk.games.mastermind.junior.rules import PEGS, PLACES, JuniorHunt, Mark, marks_for

_TRIANGLE = ((50, 24), (73, 63), (27, 63))
_SHAPES: dict[str, list[Shape]] = {
    "1": [
        circle(37, 40, 15, theme.NIGHT),
        circle(63, 40, 15, theme.NIGHT),
        Polygon(((26, 50), (50, 38), (74, 50), (50, 76)), theme.NIGHT),
    ],
    "2": [Polygon(_TRIANGLE, theme.NIGHT), Stroke((*_TRIANGLE, _TRIANGLE[0]), 7, theme.NIGHT)],
    "3": [star(50, 49, 34, theme.NIGHT)],
    "4": [Block(28, 25, 44, 44, 7, theme.NIGHT)],
}
_ELSEWHERE = art(
    Stroke(((30, 26), (8, 50), (30, 74)), 13, theme.TEXT),
    Stroke(((70, 26), (92, 50), (70, 74)), 13, theme.TEXT),
    Stroke(((10, 50), (90, 50)), 13, theme.TEXT),
)


@cache
def peg(palette: theme.Palette, digit: str) -> Art:
    """Returns a peg in the colour of the button that sets it."""
    return art(*icons.ball(palette.button(int(digit))).shapes, *_SHAPES[digit])


_PILE = {"3": (50, 28), "1": (25, 72), "4": (75, 72)}
MODE_ART = art(*(shape for d, at in _PILE.items() for shape in peg(theme.STANDARD, d).placed(*at, 0.5)))


def peg_box(card: Box, place: int) -> Box:
    """The pegs stand in the upper part of a card, with room for the marks below."""
    size = round(min(card.w * 0.29, card.h * 0.54))
    return Box.around(card.cx + (place - 1) * card.w * 0.315, card.y + card.h * 0.33, size)


def draw_try(canvas: Canvas, card: Box, pegs: str, marks: Sequence[Mark] = (), shown: float = PLACES) -> None:
    """Pegs or their holes, and under them as many marks as are `shown`."""
    canvas.panel(card, theme.CARD, 22)
    signs = {
        "right": icons.tick(canvas.palette.good),
        "elsewhere": _ELSEWHERE,
        "wrong": icons.cross(canvas.palette.bad),
    }
    for place in range(PLACES):
        box = peg_box(card, place)
        if place < len(pegs):
            canvas.sprite(peg(canvas.palette, pegs[place]), box)
        else:
            canvas.dot(box.cx, box.cy, box.w / 2, theme.NIGHT)
        if marks:
            under = Box.around(box.cx, (box.bottom + card.bottom) / 2, round(box.w * 0.62))
            canvas.sprite(signs[marks[place]], under, shown - place)


def draw_code(canvas: Canvas, boxes: Sequence[Box], found: Sequence[str]) -> None:
    """The secret, with a question mark for each peg that is still to be found."""
    for box, digit in zip(boxes, found, strict=True):
        canvas.sprite(peg(canvas.palette, digit) if digit else icons.QUESTION, box)


def light_pegs(leds: Leds, pegs: str) -> None:
    """A bar for each peg, as many steps high as its button's number."""
    for place, digit in enumerate(pegs):
        _light_bar(leds, place, int(digit) / len(PEGS), leds.palette.button(int(digit)))


def light_marks(leds: Leds, marks: Sequence[Mark]) -> None:
    """A full bar for a peg in its place, half a bar for one that belongs elsewhere, and else a dash."""
    looks = {"right": (1, leds.palette.good), "elsewhere": (0.5, theme.WHITE), "wrong": (0, theme.MUTED)}
    for place, mark in enumerate(marks):
        _light_bar(leds, place, *looks[mark])


def _light_bar(leds: Leds, place: int, part: float, color: Color) -> None:
    pitch = (leds.width + 1) // PLACES
    left, height = (leds.width + 1 - pitch * PLACES) // 2, max(1, int(leds.height * part))
    leds.rect(left + place * pitch, leds.height - height, max(1, pitch - 1), height, color)


# The first try earns one mark of each kind, and each further try finds one more peg.
_LESSON = "132 124 112 132"
_PEG_SECONDS = 0.5
_MARKS_AT, _MARKS_SECONDS = 1.9, 1.0
_FINALE_SECONDS = 2.4


class Demo:
    """Shows one large try at a time, under the code that it uncovers."""

    def __init__(self, rng: Random) -> None:
        # Renaming the pegs changes no answer, and lets every demo look different.
        renamed = str.maketrans(PEGS, "".join(rng.sample(PEGS, len(PEGS))))
        self._hunt = JuniorHunt.from_moves(_LESSON.translate(renamed))
        self._pace = (DEMO_SECONDS - _FINALE_SECONDS) / len(self._hunt.guesses)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        code, guesses = self._hunt.code, self._hunt.guesses
        turn, pegs, shown = self._stage(now)
        seen = JuniorHunt(code, guesses[: turn + (shown >= PLACES)])
        canvas.panel(box, theme.CARD_DIM, 28)
        card = Box.around(box.x + box.w * 0.64, box.y + box.h * 0.68, box.w * 0.66, box.h * 0.52)
        draw_try(canvas, card, pegs, marks_for(code, guesses[turn]), shown)
        above = [peg_box(card, place).moved(0, -box.h * 0.38) for place in range(PLACES)]
        draw_code(canvas, above, seen.found)
        hop = round(14 * wave(now, 0.8)) if seen.cracked else 0
        lock = Box.around(box.x + box.w * 0.16, above[0].cy - hop, round(min(box.w * 0.28, box.h * 0.36)))
        canvas.sprite(pictures.padlock(mood_of(seen)), lock)
        if pegs and not shown:  # The button that has just set a peg.
            keybar.draw_button(canvas, int(pegs[-1]), lock.cx, card.cy, round(lock.w * 0.6))

    def draw_leds(self, leds: Leds, now: float) -> None:
        _, pegs, shown = self._stage(now)
        if now % DEMO_SECONDS >= DEMO_SECONDS - _FINALE_SECONDS:
            pictures.show_padlock(leds, opened=True)
        elif shown >= PLACES:
            light_marks(leds, marks_for(self._hunt.code, pegs))
        else:
            light_pegs(leds, pegs)

    def _stage(self, now: float) -> tuple[int, str, float]:
        """Which try it is, the pegs that are set, and how many marks are shown."""
        now %= DEMO_SECONDS
        turn = min(int(now / self._pace), len(self._hunt.guesses) - 1)
        since = now - turn * self._pace
        pegs = self._hunt.guesses[turn][: int(since / _PEG_SECONDS)]
        return turn, pegs, PLACES * progress(since, _MARKS_AT, _MARKS_SECONDS)


@dataclass(frozen=True)
class FinishedJunior:
    hunt: JuniorHunt

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        hunt = self.hunt
        canvas.panel(box, theme.CARD_DIM, 28)
        head = box.strip(12, box.h * 0.26, 12)
        canvas.panel(head, theme.CARD_LIT, 20)
        size = round(min(head.h * 0.8, head.w / 5))
        *places, lock = (Box.around(head.x + head.w * (0.14 + 0.24 * n), head.cy, size) for n in range(4))
        draw_code(canvas, places, hunt.found if hunt.score is None else hunt.code)
        canvas.sprite(pictures.padlock(mood_of(hunt)), lock.moved(0, -round(4 * wave(now, 1.2))))
        across = 2 if len(hunt.guesses) <= 4 else 3
        room = Box(head.x, head.bottom + 8, head.w + 8, box.bottom - head.bottom - 12)
        w, h = room.w / across, room.h / across
        for n, (guess, marks) in enumerate(hunt.history):
            row, column = divmod(n, across)
            card = Box(room.x + column * w, room.y + row * h, w - 8, h - 8)
            draw_try(canvas, card, guess, marks)

    def draw_leds(self, leds: Leds, now: float) -> None:
        pictures.show_padlock(leds, opened=self.hunt.cracked)


def mood_of(hunt: JuniorHunt) -> pictures.Mood:
    """The padlock gets worried as its pegs are found, and never gloats over a small child."""
    if hunt.cracked:
        return "happy"
    return "worried" if hunt.score is None and hunt.found.count("") <= 1 else "calm"


_CODE, _GUESS = "134", "142"
"""The guess gets one mark of each kind."""
_PACE = 1.2
_DOTS = 7


def _draw_secret(canvas: Canvas, box: Box, found: str, mood: pictures.Mood) -> Box:
    """The lock and its code. Returns the card that the code stands on."""
    card = box.strip(76, 150, 25)
    canvas.sprite(pictures.padlock(mood), Box.around(box.cx, box.y + 34, 88))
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
        keybar.draw_hand(canvas, spots[_GUESS[int(turn)]], wave(since, _PACE))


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
                canvas.dot(x, y, 4, theme.TEXT)


def _open_lock(canvas: Canvas, box: Box, now: float) -> None:
    shown = now % ((PLACES + 3) * _PACE / 2) / (_PACE / 2)
    opened = shown >= PLACES
    lock = Box.around(box.cx, box.y + 108, 200)
    canvas.sprite(pictures.padlock("happy" if opened else "worried"), lock)
    if opened:
        decorations.sparkles(canvas, lock, now)
    draw_try(canvas, box.strip(236, 150, 25), _CODE, marks_for(_CODE, _CODE), shown)


STEPS = (_set_pegs, _read_marks, _open_lock)
