"""What the result screen says about a game."""

from dataclasses import dataclass, replace

from kiosk.config.texts import Message
from kiosk.framework.game import Ending
from kiosk.framework.match import Match
from kiosk.framework.scene import Key
from kiosk.games.connect4 import lights
from kiosk.games.connect4.board import Moment
from kiosk.games.connect4.climb import Climb
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import Mood, face
from kiosk.games.connect4.lesson import Lesson, puzzle_of
from kiosk.games.connect4.rules import WIN_BASE, Outcome
from kiosk.games.connect4.scoring import BEST_WINS, LEVEL_OF
from kiosk.games.connect4.shows import Finale
from kiosk.records.standings.view import View
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import TEXT, WHITE, mix

_FEW = 5
_LAST_EASY_LEVEL = 2


def daily_remark(mode: str, records: View) -> Message:
    """The easy opponents cheer a child on, and only the hard ones boast."""
    count = len(records.standings(BEST_WINS[mode]))
    if LEVEL_OF[mode] <= _LAST_EASY_LEVEL:
        return Message("connect4.daily_remark." + ("you_too" if count else "try_me"), count=count)
    return Message(
        "connect4.daily_remark." + ("nobody" if not count else "few" if count <= _FEW else "many"),
        count=count,
    )


@dataclass(frozen=True)
class _WithOpponent(Finale):
    level: int
    mood: Mood

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        spot = Box.around(box.right - 150, box.y + 60 - round(8 * wave(now, 1.2)), 160)
        canvas.sprite(face(self.level, self.mood), spot)
        super().draw(canvas, Box(box.x, box.y + 128, box.w, box.h - 120), now)

    def draw_leds(self, leds: Leds, now: float) -> None:
        if self.mood == "happy" and now % 8 >= 5 and lights.has_room_for_faces(leds):
            lights.show_face(leds, self.level)
        else:
            super().draw_leds(leds, now)


def ending(match: Match, last: Moment, outcome: Outcome, rank_before: int | None = None) -> Ending:
    """`rank_before` is the first seat's place on the ladder before this game."""
    level = LEVEL_OF.get(match.mode.id)
    seat = None if outcome.winner is None else last.seat_of(outcome.winner)
    mood: Mood = "calm" if seat is None else "happy" if seat == 1 else "worried"
    show = _WithOpponent(last, level, mood) if level else Finale(last)
    ctx, keys = match.ctx, {}
    if puzzle := puzzle_of(match, last.position):
        keys[3] = Key(
            "review", ctx.t("connect4.puzzle.key"), lambda: ctx.push(Lesson(match, puzzle)), icons.BULB
        )
    plain = Ending(show, "", color=TEXT, cheer=0, keys=keys)
    points = Message("app.points", count=outcome.points) if match.ranked else ""
    if seat is None:
        figure = Message("connect4.draw_points") if points and not level else points
        headline, detail = Message("connect4.draw"), Message("connect4.draw_detail")
        return replace(plain, headline=headline, detail=detail, figure=figure, sound="draw")
    plain = replace(plain, headline=Message("connect4.wins", name=match.live_name(seat)))
    if match.mode.computer and seat == 1:
        return replace(
            plain, detail=Message("connect4.good_game"), figure=Message("connect4.try_again"), sound="lose"
        )
    won = replace(
        plain,
        figure=points,
        color=mix(ctx.palette.players[seat], WHITE, 0.35 * seat),
        cheer=1,
        next_mode=f"level{level + 1}" if level and level < LEVELS[-1] else "",
    )
    if not match.ranked:
        return won
    if not level:
        return replace(
            won, detail=Message("connect4.sum", base=WIN_BASE, moves=outcome.discs, points=outcome.points)
        )
    won = replace(
        won,
        show=Climb(Finale(last), match, rank_before),
        wide=True,
        headline=Message("connect4.beats", name=match.live_name(0), opponent=match.live_name(1)),
        detail=Message("connect4.sum", base=WIN_BASE, moves=outcome.discs, points=points),
        figure="",
    )
    if level == LEVELS[-1]:
        return replace(
            won, headline=Message("connect4.perfect", name=match.live_name(0)), sound="triumph", cheer=2
        )
    return won
