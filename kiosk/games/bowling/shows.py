"""Bowling to look at: the ending, the certificate's picture, and how the score keeper is introduced."""

from itertools import accumulate
from random import Random

from kiosk.api import (
    BUTTONS,
    DEMO_SECONDS,
    Box,
    Canvas,
    Ending,
    Introduction,
    Leds,
    Match,
    Message,
    Row,
    decorations,
    ease_out,
    icons,
    keybar,
    progress,
    theme,
    wave,
    widgets,
)
from kiosk.games.bowling import pictures
from kiosk.games.bowling.alley import Alley, draw_frames
from kiosk.games.bowling.lane import BOARDS, Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.rules import SPARE, STRIKE, BowlingGame, Size


class FinalPlaces:
    """The places of a finished game, and the best sheet if there is room for it."""

    def __init__(self, match: Match, lane: Lane) -> None:
        self._match = match
        self._scores = [game.score() for game in lane.games]
        self._seats = sorted(range(lane.seats), key=lambda seat: -self._scores[seat])
        self._best = lane.games[self._seats[0]]
        self._alley = Alley(Lane(1, size=lane.size))

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        count = len(self._seats)
        if count == 1:
            above = box.strip(0, box.h - 290)
            if self._best.perfect:
                turkey = Box.around(above.cx, above.cy + 6, round(above.h))
                pictures.draw_turkey(canvas, turkey, now, crowned=True)
                decorations.sparkles(canvas, turkey, now)
            else:
                self._alley.draw(canvas, above, now)
            _draw_game(canvas, box.strip(box.h - 280, 280), self._best)
            return
        with_sheet = count <= 3
        box = box if with_sheet else box.inset(30, 24)  # Leaves a margin for the confetti.
        pitch = min(96, (box.h - (270 if with_sheet else 0)) / count)
        top = 0 if with_sheet else (box.h - count * pitch) / 2
        for n, seat in enumerate(self._seats):
            name, score = self._match.name(seat), self._scores[seat]
            row = Row(1 + sum(other > score for other in self._scores), "", name, score, 1)
            place = box.strip(top + n * pitch, pitch - 8)
            widgets.ranking_row(canvas, place, BOARDS["best"], row, animal=self._match.animal(seat))
        if with_sheet:
            _draw_game(canvas, box.strip(count * pitch, box.h - count * pitch), self._best)

    def draw_leds(self, leds: Leds, now: float) -> None:
        leds.write(str(max(self._scores)), now, theme.GOLD)


def draw_picture(canvas: Canvas, box: Box, game: BowlingGame) -> None:
    _draw_game(canvas, Box.around(box.cx, box.cy, box.w, min(box.h, box.w * 0.55)), game)


def _draw_game(canvas: Canvas, box: Box, game: BowlingGame) -> None:
    """Draws a game's sheet with five frames to a row."""
    frames, half = game.sheet(), box.h / 2
    if len(frames) <= 5:
        draw_frames(canvas, box.strip(half * 0.35, half * 1.3), frames, range(1, len(frames) + 1))
        return
    draw_frames(canvas, box.strip(0, half - 4), frames, range(1, 6))
    draw_frames(canvas, box.strip(half + 4, half - 4), frames, range(6, len(frames) + 1))


_FEAT = 20  # Points a frame with ten pins, as in a game of 200.


def finish(match: Match, lane: Lane) -> Ending:
    board = match.game.board_of(match.mode)
    before = [match.ctx.records.row_of(board, player or "") for player in match.players]
    scores = match.finish(lane.moves).scores
    improved = [match.live_name(seat) for seat, row in enumerate(before) if row and scores[seat] > row.score]
    top = max(scores)
    winner, tie = scores.index(top), scores.count(top) > 1
    best = lane.games[winner]
    kind = "tie" if tie else "perfect" if best.perfect else "alone" if lane.seats == 1 else "wins"
    return Ending(
        FinalPlaces(match, lane),
        headline=Message(f"bowling.{kind}", name=match.live_name(winner)),
        detail="" if tie else _tally(best),
        figure=Message("app.points", count=top),
        note=Message("bowling.personal_best", count=len(improved), name=improved[0]) if improved else "",
        sound="triumph" if best.perfect else "draw" if tie else "win",
        cheer=2 if 10 * top >= _FEAT * lane.size.frames * lane.size.pins else 1,
    )


def _tally(game: BowlingGame) -> Message | str:
    """Counts the strikes and spares, and leaves out what the player did not achieve."""
    marks = "".join(frame.marks for frame in game.sheet())
    strikes = Message("bowling.strikes", count=marks.count(STRIKE))
    spares = Message("bowling.spares", count=marks.count(SPARE))
    if STRIKE in marks and SPARE in marks:
        return Message("bowling.tally", strikes=strikes, spares=spares)
    if STRIKE in marks or SPARE in marks:
        return strikes if STRIKE in marks else spares
    return Message("bowling.best_ball", count=max(game.rolls)) if any(game.rolls) else ""


_FRAMES_SHOWN = 3
_LOOP_SECONDS = 3.0
_RACK = ((-2, 2), (0, 2), (2, 2), (-1, 1), (1, 1), (0, 0))  # Place and row, from the back.
_FALLING = ((0, 0), (1, 1), (2, 2))


class _RealLaneDemo:
    """Balls are rolled, and the sheet fills."""

    def __init__(self, size: Size, rng: Random) -> None:
        first = rng.randrange(2, size.pins)
        rolls = (size.pins, first, size.pins - first, size.pins - 2, 1)
        _, *lanes = accumulate(rolls, Lane.roll, initial=Lane(1, size=size))
        self._alleys = [Alley(lane, Cheer.for_last_ball(lane)) for lane in lanes]

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        alley, since = self._moment(now)
        alley.draw(canvas, box.strip(box.h * 0.06, box.h * 0.5), since)
        sheet = box.strip(box.h * 0.6, box.h * 0.38)
        draw_frames(canvas, sheet, alley.lane.game.sheet(), range(1, _FRAMES_SHOWN + 1))

    def draw_leds(self, leds: Leds, now: float) -> None:
        alley, since = self._moment(now)
        alley.draw_leds(leds, since, alley.lane.game.running_total())

    def _moment(self, now: float) -> tuple[Alley, float]:
        number, since = divmod(now, DEMO_SECONDS / len(self._alleys))
        return self._alleys[int(number) % len(self._alleys)], since


def _roll(canvas: Canvas, box: Box, now: float) -> None:
    since = now % _LOOP_SECONDS
    rolled, fallen = progress(since, 0.4, 0.8), ease_out(progress(since, 1.2, 0.4))
    canvas.panel(box.inset(50, 0), pictures.WOOD, 16)
    for place, row in _RACK:
        tipped = round(3 * fallen) if (place, row) in _FALLING else 0
        spot = Box.around(box.cx + 36 * place + 8 * tipped, box.y + 130 - 36 * row + 8 * tipped, 90)
        canvas.sprite(pictures.pin(30 * tipped), spot)
    ball = Box.around(box.cx + 14 * rolled, box.bottom - 100 - 100 * rolled, 70)
    canvas.sprite(pictures.ball(pictures.seat_colour(canvas.palette, 0), int(4 * rolled)), ball)
    canvas.sprite(icons.HAND, Box.around(box.cx, box.bottom - 42, 76))


def _count(canvas: Canvas, box: Box, now: float) -> None:
    """Each fallen pin lies above a button, and the finger presses the one under the last."""
    since, count = now % _LOOP_SECONDS, len(_FALLING)
    spots = {b: Box.around(box.cx + 48 * (b - 4), box.y + box.h * 0.66, 42) for b in BUTTONS}
    for button, spot in spots.items():
        canvas.sprite(icons.ball(canvas.palette.button(button)), spot)
        if button <= count and since >= 0.4 * (button - 1):
            canvas.sprite(pictures.pin(0), Box.around(spot.cx, spot.y - 80, 130))
    keybar.draw_hand(canvas, spots[count], progress(since, 0.4 * count, 0.4))


def _win(canvas: Canvas, box: Box, now: float) -> None:
    canvas.sprite(pictures.SCORE_SHEET, Box.around(box.cx, box.bottom - 110, 200))
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + 90 - round(14 * wave(now, 1.2)), 140))


def real_lane_introduction(size: Size) -> Introduction:
    """Presents the score keeper, for an event at which the game on the screen is switched off."""
    return Introduction("bowling.real_lane", lambda rng: _RealLaneDemo(size, rng), (_roll, _count, _win))
