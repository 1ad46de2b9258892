"""What the result screen says about a game."""

from dataclasses import dataclass

from kiosk.config.texts import Message
from kiosk.framework.game import Ending
from kiosk.framework.match import Match
from kiosk.framework.scene import Key
from kiosk.games.connect4.board import Moment
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import Mood, face
from kiosk.games.connect4.lesson import Lesson
from kiosk.games.connect4.rules import WIN_BASE, Outcome
from kiosk.games.connect4.scoring import BEST_WINS, LEVEL_OF
from kiosk.games.connect4.shows import Finale
from kiosk.records.standings.view import View
from kiosk.ui import icons
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.theme import GOLD, TEXT, WHITE, mix

_FEW = 5


def daily_remark(mode: str, records: View) -> Message:
    count = len(records.standings(BEST_WINS[mode]))
    return Message(
        "connect4.daily_remark." + ("nobody" if not count else "few" if count <= _FEW else "many"),
        count=count,
    )


@dataclass(frozen=True)
class _WithOpponent(Finale):
    opponent: Art

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        canvas.sprite(self.opponent, Box.around(box.right - 110, box.y + 26 - round(8 * wave(now, 1.2)), 104))
        super().draw(canvas, Box(box.x, box.y + 72, box.w, box.h - 64), now)


def ending(match: Match, last: Moment, outcome: Outcome) -> Ending:
    ctx, t = match.ctx, match.ctx.t
    level = LEVEL_OF.get(match.mode.id)
    seat = None if outcome.winner is None else last.seat_of(outcome.winner)
    mood: Mood = "calm" if seat is None else "happy" if seat == 1 else "worried"
    show = _WithOpponent(last, face(level, mood)) if level else Finale(last)
    keys = {
        3: Key("review", t("connect4.lesson.key"), lambda: ctx.push(Lesson(match, last.position)), icons.BULB)
    }
    points = Message("app.points", count=outcome.points) if match.ranked else ""
    if seat is None:
        detail: Message | str = Message("connect4.draw_detail")
        figure = Message("connect4.draw_points") if points and not level else points
        return Ending(
            show, Message("connect4.draw"), detail, figure, color=TEXT, sound="draw", cheer=0, keys=keys
        )
    headline = Message("connect4.wins", name=match.live_name(seat))
    quote: Message | str = ""
    if level and match.ranked:
        quote = Message(
            "connect4.quote", name=match.live_name(1), words=daily_remark(match.mode.id, ctx.records)
        )
    if level and seat == 1:
        return Ending(
            show,
            headline,
            Message("connect4.good_game"),
            Message("connect4.try_again"),
            quote,
            TEXT,
            "lose",
            0,
            keys,
        )
    detail = (
        Message("connect4.sum", base=WIN_BASE, moves=outcome.discs, points=outcome.points) if points else ""
    )
    if level == LEVELS[-1] and match.ranked:
        return Ending(
            show,
            Message("connect4.perfect", name=match.live_name(0)),
            detail,
            points,
            quote,
            GOLD,
            "triumph",
            2,
            keys,
        )
    color = mix(ctx.palette.players[seat], WHITE, 0.35 * seat)
    return Ending(show, headline, detail, points, quote, color, keys=keys)
