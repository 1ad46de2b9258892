"""Connect Four to look at: the demo, the end of a game, and its picture on a certificate."""

import math
from dataclasses import dataclass, replace
from random import Random

from hardware.events import OFF
from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.connect4 import lights
from kiosk.games.connect4.board import HOVER_ROW, Layout, Moment, disc
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import Mood, at_ease, face
from kiosk.games.connect4.reactions import reaction
from kiosk.games.connect4.rules import ROWS, Position
from kiosk.records.model import Play
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.leds import Leds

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
            flying = goal.moved(
                *((1 - ease_out(tossed)) * way for way in (hand.cx - goal.cx, hand.cy - goal.cy))
            )
            canvas.sprite(disc(canvas.palette, played % 2), flying)
        for seat, spot in enumerate(seats):
            mood = _mood(moment, seat, now)
            hop = wave(now, 0.6) if mood == "happy" else wave(tossed, 1) if seat == played % 2 else 0
            canvas.sprite(
                face(self._levels[seat], mood), spot.moved(0, -round(8 * hop * (mood != "worried")))
            )

    def draw_leds(self, leds: Leds, now: float) -> None:
        moment = self._moment(now)
        outcome = moment.position.outcome
        if outcome and moment.age > _APPLAUSE / 2 and not leds.colour and lights.has_room_for_faces(leds):
            lights.show_face(leds, self._levels[outcome.winner or 0])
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
    Moment(Position.from_moves(play.moves), play.first, math.inf).draw(canvas, Layout.inside(box))
