"""After a win against the computer: the player's animal hops up the stairs of opponents."""

import math
from dataclasses import dataclass

from kiosk.framework.match import Match
from kiosk.games.connect4 import lights
from kiosk.games.connect4.board import disc
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import face
from kiosk.games.connect4.scoring import BEST_WINS, LADDER, LEVEL_OF
from kiosk.games.connect4.shows import Finale
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_LIT, NIGHT, mix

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
            lights.show_face(leds, self._level + 1)
        else:
            self.finale.draw_leds(leds, now)

    @property
    def _level(self) -> int:
        return LEVEL_OF[self.match.mode.id]

    def _has_beaten(self, mode: str) -> bool:
        return self.match.ctx.records.row_of(BEST_WINS[mode], self.match.players[0] or "") is not None

    def _draw_step(self, canvas: Canvas, step: Box, level: int, now: float, *, beaten: bool) -> None:
        is_next, good = level == self._level + 1, canvas.palette.good
        canvas.panel(step, mix(good, NIGHT, 0.62) if beaten else CARD_LIT if is_next else CARD, 18)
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
