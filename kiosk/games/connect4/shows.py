"""Connect Four to look at: the demo, the end of a game, the certificate's picture and the rules' pictures."""

import math
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from kiosk.api import (
    DEMO_SECONDS,
    OFF,
    Box,
    Canvas,
    Leds,
    Match,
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
from kiosk.games.connect4.scoring import BEST_WINS, LADDER, LEVEL_OF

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


@dataclass(frozen=True)
class WithOpponent(Finale):
    level: int
    mood: Mood

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        spot = Box.around(box.right - 150, box.y + 60 - round(8 * wave(now, 1.2)), 160)
        canvas.sprite(face(self.level, self.mood), spot)
        super().draw(canvas, Box(box.x, box.y + 128, box.w, box.h - 120), now)

    def draw_leds(self, leds: Leds, now: float) -> None:
        if self.mood == "happy" and now % 8 >= 5 and pictures.has_room_for_faces(leds):
            pictures.show_face(leds, self.level)
        else:
            super().draw_leds(leds, now)


_SIDE = 330
_FACE, _NEXT_FACE, _CLIMBER = 108, 184, 104
_HOP_AT, _HOP_SECONDS = 0.4, 0.7


@dataclass(frozen=True)
class Climb:
    """A wide `Show`. `rank_before` is the player's place on the ladder when the game began."""

    finale: Finale
    match: Match
    rank_before: int | None

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        side = box._replace(w=_SIDE)
        self.finale.draw(canvas, side.strip(0, box.h - 124), now)
        self._draw_rank(canvas, side.strip(box.h - 104, 104))
        stairs = Box(side.right + 36, box.y, box.w - _SIDE - 36, box.h)
        hopped = progress(now, _HOP_AT, _HOP_SECONDS)
        for mode, level in LEVEL_OF.items():
            beaten = hopped == 1 if level == self._level else self._has_beaten(mode)
            self._draw_step(canvas, _step(stairs, level), level, now, beaten=beaten)
        start, goal = (_step(stairs, level) for level in (self._level - 1, self._level))
        x = start.cx + (goal.cx - start.cx) * hopped if self._level > 1 else goal.cx
        lift = 44 * math.sin(math.pi * hopped) if hopped < 1 else 10 * wave(now - _HOP_AT - _HOP_SECONDS, 1.2)
        y = start.y + (goal.y - start.y) * hopped - _FACE - _CLIMBER / 2 + 10 - lift
        canvas.sprite(
            self.match.animal(0) or disc(canvas.palette, 0), Box.around(round(x), round(y), _CLIMBER)
        )

    def draw_leds(self, leds: Leds, now: float) -> None:
        """The winning four, and now and then who comes next."""
        if self._level < LEVELS[-1] and now % 12 >= 8:
            pictures.show_face(leds, self._level + 1)
        else:
            self.finale.draw_leds(leds, now)

    @property
    def _level(self) -> int:
        return LEVEL_OF[self.match.mode.id]

    def _has_beaten(self, mode: str) -> bool:
        return self.match.ctx.records.row_of(BEST_WINS[mode], self.match.players[0] or "") is not None

    def _draw_step(self, canvas: Canvas, step: Box, level: int, now: float, *, beaten: bool) -> None:
        is_next, good = level == self._level + 1, canvas.palette.good
        ground = theme.CARD_LIT if is_next else theme.CARD
        canvas.panel(step, theme.mix(good, theme.NIGHT, 0.62) if beaten else ground, 18)
        widgets.stars(canvas, step.cx, step.y + 26, 29, level)
        if is_next:
            hop = round(8 * wave(now, 1.2))
            canvas.sprite(face(level, "sly"), Box.around(step.cx, step.y - _NEXT_FACE / 2 - hop, _NEXT_FACE))
        else:
            picture = face(level, "surprised" if level == self._level else "calm")
            spot = Box.around(step.cx, step.y - _FACE / 2, _FACE)
            canvas.sprite(picture, spot, 0.6 if level > self._level else 1)
        if beaten:
            canvas.sprite(icons.tick(good), Box.around(step.right - 26, step.y - 14, 44))

    def _draw_rank(self, canvas: Canvas, card: Box) -> None:
        records = self.match.ctx.records
        row = None if records.frozen else records.row_of(LADDER, self.match.players[0] or "")
        if row is None:
            return
        canvas.panel(card, radius=24)
        canvas.sprite(icons.TROPHY, Box.around(card.x + 62, card.cy, 76))
        words = Box(card.x + 112, card.y, card.w - 126, card.h)
        rose = self.rank_before is not None and row.rank < self.rank_before
        canvas.text(canvas.t("connect4.climb.rank", rank=row.rank), words.strip(8, 56) if rose else words, 46)
        if rose:
            before = canvas.t("connect4.climb.before", rank=self.rank_before)
            canvas.text(before, words.strip(64, 32), 26, canvas.palette.good)


def _step(stairs: Box, level: int) -> Box:
    width, height = stairs.w / len(LEVELS), 16 + 38 * level
    return Box(stairs.x + width * (level - 1) + 4, stairs.bottom - height, width - 8, height)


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
