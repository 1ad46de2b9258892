"""What the result screen says about a game. After a win against the computer, it shows the ladder."""

import math
from dataclasses import dataclass, replace

from kiosk.api import (
    Box,
    Canvas,
    Ending,
    Key,
    Leds,
    Match,
    Message,
    View,
    icons,
    progress,
    theme,
    wave,
    widgets,
)
from kiosk.games.connect4 import pictures
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import Mood, face
from kiosk.games.connect4.pictures import Moment, disc
from kiosk.games.connect4.puzzle import PuzzleScene, puzzle_of
from kiosk.games.connect4.rules import WIN_BASE, Outcome
from kiosk.games.connect4.scoring import BEST_WINS, LADDER, LEVEL_OF
from kiosk.games.connect4.shows import Finale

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


_FEW = 5
_LAST_EASY_LEVEL = 2


def daily_remark(mode: str, records: View) -> Message:
    """The easy opponents cheer a child on, and only the hard ones boast."""
    count = len(records.standings(BEST_WINS[mode]))
    if LEVEL_OF[mode] <= _LAST_EASY_LEVEL:
        remark = "you_too" if count else "try_me"
    else:
        remark = "nobody" if not count else "few" if count <= _FEW else "many"
    return Message(f"connect4.daily_remark.{remark}", count=count)


@dataclass(frozen=True)
class _WithOpponent(Finale):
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


def ending(match: Match, last: Moment, outcome: Outcome, rank_before: int | None) -> Ending:
    """Says how the game ended. `rank_before` is the first seat's place on the ladder before this game."""
    level = LEVEL_OF.get(match.mode.id)
    seat = None if outcome.winner is None else last.seat_of(outcome.winner)
    mood: Mood = "calm" if seat is None else "happy" if seat == 1 else "worried"
    show = _WithOpponent(last, level, mood) if level else Finale(last)
    ctx, keys = match.ctx, {}
    if puzzle := puzzle_of(match, last.position):
        keys[3] = Key(
            "review", ctx.t("connect4.puzzle.key"), lambda: ctx.push(PuzzleScene(match, puzzle)), icons.BULB
        )
    plain = Ending(show, "", color=theme.TEXT, cheer=0, keys=keys)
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
    color = theme.mix(ctx.palette.players[seat], theme.WHITE, 0.35 * seat)
    next_mode = f"level{level + 1}" if level and level < LEVELS[-1] else ""
    won = replace(plain, color=color, cheer=1, next_mode=next_mode)
    if not match.ranked:
        return won
    total = points if level else outcome.points  # After a duel, the line below says "points".
    detail = Message("connect4.sum", base=WIN_BASE, moves=outcome.discs, points=total)
    if not level:
        return replace(won, detail=detail, figure=points)
    won = replace(won, show=Climb(Finale(last), match, rank_before), wide=True, detail=detail)
    name = match.live_name(0)
    if level == LEVELS[-1]:
        return replace(won, headline=Message("connect4.perfect", name=name), sound="robo_beaten", cheer=2)
    return replace(won, headline=Message("connect4.beats", name=name, opponent=match.live_name(1)))
