"""Connect Four to look at: the demo, the end of a game, the certificate's picture and the rules' pictures."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from kiosk.api import (
    DEMO_SECONDS,
    OFF,
    Box,
    Canvas,
    Leds,
    Play,
    ease_out,
    icons,
    keybar,
    progress,
    theme,
    wave,
    widgets,
)
from kiosk.games.connect4 import pictures
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import Mood, at_ease, face, reaction
from kiosk.games.connect4.pictures import HOVER_ROW, Layout, Moment, disc
from kiosk.games.connect4.rules import COLUMNS, ROWS, Position

# Close games that end on a diagonal, which the computer played against itself.
_DEMO_GAMES = (
    "565455724761334452322",
    "363533147243354446566",
    "25332514712254344",
    "45537551773323246422",
    "44351226453122311",
    "44353147652233255",
)
_MIRRORED = str.maketrans("1234567", "7654321")
_TOSS_SECONDS = 0.34
_APPLAUSE, _EMPTYING = 3.6, 0.6


class Demo:
    """Two of the characters toss their discs into the board, and at the end it is opened underneath."""

    def __init__(self, rng: Random) -> None:
        moves = rng.choice(_DEMO_GAMES)
        discs = Position.from_moves(rng.choice((moves, moves.translate(_MIRRORED)))).discs
        self._positions = [Position(discs[:count]) for count in range(len(discs) + 1)]
        self._pace = (DEMO_SECONDS - _APPLAUSE - _EMPTYING) / len(discs)
        self._levels = rng.sample(LEVELS, 2)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        moment = self._moment(now)
        board = Layout.inside(box.strip(box.h * 0.15, box.h * 0.85))
        seats = [board.at(column, 5.95, 1.7) for column in (0.05, 7.95)]
        played = len(moment.position.discs)
        tossed = progress(now, (played + 1) * self._pace - _TOSS_SECONDS, _TOSS_SECONDS)
        moment.draw(canvas, board)
        if tossed and not moment.position.outcome:
            hand, goal = seats[played % 2], board.at(self._positions[played + 1].discs[-1].column, HOVER_ROW)
            to_go = 1 - ease_out(tossed)
            flying = goal.moved(to_go * (hand.cx - goal.cx), to_go * (hand.cy - goal.cy))
            canvas.sprite(disc(canvas.palette, played % 2), flying)
        for seat, spot in enumerate(seats):
            mood = _mood(moment, seat, now)
            hop = wave(now, 0.6) if mood == "happy" else wave(tossed, 1) if seat == played % 2 else 0
            lift = 0 if mood == "worried" else round(8 * hop)
            canvas.sprite(face(self._levels[seat], mood), spot.moved(0, -lift))

    def draw_leds(self, leds: Leds, now: float) -> None:
        moment = self._moment(now)
        outcome = moment.position.outcome
        if outcome and moment.age > _APPLAUSE / 2 and not leds.colour and pictures.has_room_for_faces(leds):
            pictures.show_face(leds, self._levels[outcome.winner or 0])
            return
        replace(moment, sunk=0).draw_leds(leds, now)
        # Sliding discs would make the LEDs flicker, so they go out from the top.
        leds.rect(0, 0, leds.width, round(leds.height * moment.sunk / ROWS), OFF)

    def _moment(self, now: float) -> Moment:
        played = min(int(now / self._pace), len(self._positions) - 1)
        sunk = (ROWS + 1) * progress(now, DEMO_SECONDS - _EMPTYING, _EMPTYING) ** 2
        return Moment(self._positions[played], 0, now - played * self._pace, sunk)


def _mood(moment: Moment, seat: int, now: float) -> Mood:
    seen = moment.seen
    if seen.outcome:
        return "happy" if seen.outcome.winner == seat else "surprised"
    felt = reaction(seen, own_move=seen.side != seat)
    return felt.mood if felt else at_ease(now + 1.5 * seat)


@dataclass(frozen=True)
class Finale:
    """Carries on from the game's last moment."""

    last: Moment

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        replace(self.last, age=self.last.age + now).draw(canvas, Layout.inside(box))

    def draw_leds(self, leds: Leds, now: float) -> None:
        replace(self.last, age=self.last.age + now).draw_leds(leds, now)


def picture(canvas: Canvas, box: Box, play: Play, seat: int) -> None:
    Moment(Position.from_moves(play.moves), play.first).draw(canvas, Layout.inside(box))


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
    keybar.draw_hand(canvas, spots[column], wave(since, _PRESS_SECONDS))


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
        canvas.panel(step, theme.CARD_LIT, 16)
        widgets.stars(canvas, step.cx, step.y + 28, 32, level)
        picture = face(level, "surprised" if beaten >= level else "calm")
        canvas.sprite(picture, Box.around(step.cx, step.y - 54, 108))
        corner = Box.around(step.right - 18, step.y - 12, 44)
        canvas.sprite(icons.tick(canvas.palette.good), corner, progress(beaten, level, 0.1))


STEPS = (_drop, _four, _ladder)
