"""A card for each player beside the lane, and the sign above the pins that says who bowls."""

from typing import NamedTuple

from kiosk.framework.match import Match
from kiosk.games.bowling import pictures
from kiosk.games.bowling.cheers import Cheer
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE, FrameScore
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas, remembered
from kiosk.ui.geometry import WIDTH, Box
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, NIGHT, TEXT

_WIDTH, _MARGIN, _TOP, _GAP = 352, 16, 36, 8
_HEIGHTS = (176, 142, 108)  # By the number of cards on a side.
_FRAMES_SHOWN = 5


class _Bowler(NamedTuple):
    name: str
    animal: Art | None

    @classmethod
    def at(cls, match: Match, seat: int) -> "_Bowler":
        return cls(match.name(seat), match.animal(seat))


def draw_cards(canvas: Canvas, match: Match, lane: Lane, turn: Lane, cheer: Cheer | None) -> None:
    """The `turn` says whose card and frame stand out. A `cheer` covers the frames of its player."""
    _draw_cards(canvas, tuple(_Bowler.at(match, seat) for seat in range(lane.seats)), lane, turn, cheer)


@remembered
def _draw_cards(
    canvas: Canvas, bowlers: tuple[_Bowler, ...], lane: Lane, turn: Lane, cheer: Cheer | None
) -> None:
    scores = [game.score_so_far() for game in lane.games]
    for seat, game in enumerate(lane.games):
        card, bowling = _card(lane, seat), seat == turn.seat
        canvas.panel(card, CARD if bowling else CARD_DIM)
        if bowling:
            canvas.panel(card, pictures.seat_colour(canvas.palette, seat), border=5)
        head = card.strip(8, card.h * 0.5, 12)
        ball = round(min(62, head.h * 0.96))
        pictures.draw_bowler(canvas, Box.around(head.x + ball / 2, head.cy, ball), seat, bowlers[seat].animal)
        if scores[seat] == max(scores) > min(scores):
            canvas.sprite(icons.CROWN, Box.around(head.x + 12, head.cy - ball * 0.42, 34))
        total = Box(head.right - 86, head.y, 84, head.h)
        place = Box(head.x + ball + 8, head.y, total.x - head.x - ball - 12, head.h)
        canvas.text(bowlers[seat].name, place, min(32, head.h * 0.5), align="left", lines=2)
        canvas.text(str(scores[seat]), total, min(48, head.h * 0.8), GOLD, "right")
        foot = card.strip(card.h * 0.5 + 10, card.h * 0.5 - 20, 12)
        if cheer and cheer.ball.seat == seat:
            cheer.draw_small(canvas, foot)
        else:
            _draw_frames(canvas, foot, game.sheet(), turn.games[seat].frame, lit=bowling)


def draw_sign(canvas: Canvas, sign: Box, match: Match, lane: Lane) -> None:
    """In the bowler's colour, with a dot for each frame."""
    _draw_sign(canvas, sign, _Bowler.at(match, lane.seat), lane)


@remembered
def _draw_sign(canvas: Canvas, sign: Box, bowler: _Bowler, lane: Lane) -> None:
    game = lane.games[lane.seat]
    colour = pictures.seat_colour(canvas.palette, lane.seat)
    canvas.panel(sign, colour, 22)
    widgets.name_tag(canvas, bowler.name, sign.strip(2, sign.h - 22, 18), 44, NIGHT, animal=bowler.animal)
    for frame in range(1, game.size.frames + 1):
        x = sign.cx + 26 * (frame - (game.size.frames + 1) / 2)
        canvas.dot(x, sign.bottom - 12, 7, NIGHT, border=0 if frame <= game.frame else 2)


def _card(lane: Lane, seat: int) -> Box:
    """In the order of play: down the left side, then down the right."""
    a_side = (lane.seats + 1) // 2
    right, row = divmod((seat - lane.first) % lane.seats, a_side)
    height = _HEIGHTS[a_side - 1]
    return Box(WIDTH - _MARGIN - _WIDTH if right else _MARGIN, _TOP + row * (height + _GAP), _WIDTH, height)


def _draw_frames(canvas: Canvas, box: Box, sheet: tuple[FrameScore, ...], present: int, *, lit: bool) -> None:
    """The latest five, since ten would be too small to read."""
    first = max(0, present - _FRAMES_SHOWN)
    pitch = (box.w + 4) / _FRAMES_SHOWN
    for n, frame in enumerate(sheet[first : first + _FRAMES_SHOWN]):
        cell = Box(box.x + n * pitch, box.y, pitch - 4, box.h)
        canvas.panel(cell, CARD_LIT if lit and first + n + 1 == present else NIGHT, 10)
        canvas.panel(cell, CARD_LIT, 10, border=2)
        ink = GOLD if STRIKE in frame.marks or SPARE in frame.marks else TEXT
        # A child would read the usual "-6" as minus six, and "45" as forty-five.
        marks = frame.marks.replace(MISS, "0")
        canvas.text(
            "+".join(marks) if marks.isdigit() else marks, cell.inset(4, 0), min(31, box.h * 0.8), ink
        )
