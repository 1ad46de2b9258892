"""How the game ended, where its players now stand, and whether they play again."""

from functools import partial
from typing import Any

from kiosk.framework.game import Ending
from kiosk.framework.keys import BACK
from kiosk.framework.match import Match
from kiosk.framework.menus import Choice, Menu
from kiosk.framework.scene import Key, Keys, Scene, open_match
from kiosk.scenes.tournament.match_picker import consequence
from kiosk.scenes.visitor.leaderboard import Leaderboard
from kiosk.scenes.visitor.naming.afterwards import can_name, name_afterwards
from kiosk.scenes.visitor.standings import draw_top
from kiosk.ui import decorations, icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED, TEXT

_ONE_LINE = 15  # A shorter headline needs no room for a second line.
_REMATCHES_IN_QUEUE = 1


class ResultScene(Scene):
    name = "result"
    must_be_seen = True

    def __init__(self, match: Match, ending: Ending, game_state: dict[str, Any] | None) -> None:
        super().__init__(match.ctx)
        self._played = match
        self.tells_of_frozen_ranking = not match.occasion
        self._ending = ending
        self._game_state = game_state
        self.ctx.sound(ending.sound)

    def keys(self) -> Keys:
        ctx, t, match = self.ctx, self.ctx.t, self._played
        keys = dict(self._ending.keys)
        if self._rematch_allowed:
            keys[1] = Key(
                "again", t("app.again"), lambda: open_match(match.rematch()), icons.AGAIN, main=True
            )
        if self._nameless:
            keys[4] = Key("name", t("app.name_it"), self._ask_whose_name, icons.PENCIL)
        keys[5] = Key(
            "scores",
            t("app.scores"),
            lambda: ctx.push(Leaderboard(ctx, match.game, self._players)),
            icons.TROPHY,
        )
        keys[BACK] = Key("quit", t("app.quit"), ctx.home, icons.HOME, main=not self._rematch_allowed)
        return keys

    def game_state(self) -> dict[str, Any] | None:
        return self._game_state

    def draw(self, canvas: Canvas) -> None:
        ending, stage = self._ending, Box(40, 52, 590, 504)
        ending.show.draw(canvas, stage, self.now)
        self._draw_words(canvas, Box(660, 32, 580, 316))
        top = Box(676, 356, 548, 206)
        if words := consequence(self._played):
            canvas.panel(top, radius=28)
            canvas.sprite(icons.TROPHY, Box.around(top.x + 84, top.cy, 120))
            canvas.text(words, Box(top.x + 160, top.y + 12, top.w - 180, top.h - 24), 42, GOLD, lines=4)
        else:
            draw_top(
                canvas,
                self.ctx,
                self._played.game.board_of(self._played.mode),
                top,
                3,
                self.now,
                self._players,
            )
        if ending.cheer:
            count, seconds = 44 + 10 * ending.cheer, 6 * ending.cheer**2
            decorations.confetti(canvas, self.now, count, seconds, (stage.cx + 60, stage.cy))

    def _draw_words(self, canvas: Canvas, room: Box) -> None:
        """The lines that there are stand together in the middle, and rise into place one by one."""
        ending, say = self._ending, self.ctx.t.say
        headline = say(ending.headline)
        lines = [
            (headline, 126 if len(headline) > _ONE_LINE else 92, 66, ending.color, True, 3),
            (say(ending.detail), 44, 34, MUTED, True, 1),
            (say(ending.figure), 76, 64, TEXT, True, 1),
            (self._note, 62, 25, canvas.palette.good if ending.note else MUTED, False, 2),
        ]
        lines = [line for line in lines if line[0]]
        top = (room.h - sum(line[1] for line in lines)) // 2
        for n, (words, height, size, color, heavy, most) in enumerate(lines):
            lag = round(12 * (1 - ease_out(progress(self.now, 0.1 * n, 0.4))))
            canvas.text(words, room.strip(top + lag, height), size, color, heavy=heavy, lines=most)
            top += height

    def draw_leds(self, leds: Leds) -> None:
        if self._ending.cheer and 4 < self.now % 12 < 4 + 3.6 * self._ending.cheer:
            leds.fireworks(self.now % 12 - 4)
        else:
            self._ending.show.draw_leds(leds, self.now)

    @property
    def _players(self) -> tuple[str | None, ...]:
        return self._played.players

    @property
    def _nameless(self) -> list[str]:
        return [player for player in self._players if player and can_name(self.ctx, player)]

    def _ask_whose_name(self) -> None:
        ctx, seated = self.ctx, [player for player in self._players if player]

        def name(player: str) -> None:
            ctx.push(name_afterwards(ctx, player, exclude=seated))

        def picked(player: str) -> None:
            ctx.pop()
            name(player)

        lines = [Choice("seat", ctx.records.name_of(p), "", partial(picked, p)) for p in self._nameless]
        if len(lines) == 1:
            name(self._nameless[0])
        else:
            ctx.push(Menu(ctx, "whose_name", "app.whose_name", lambda: lines))

    @property
    def _rematch_allowed(self) -> bool:
        queued_out = self.ctx.preferences.queue and self._played.round >= _REMATCHES_IN_QUEUE
        return not queued_out and not self._played.occasion

    @property
    def _note(self) -> str:
        if self._ending.note:
            return self.ctx.t.say(self._ending.note)
        if not self._played.ranked and not self._played.occasion:
            return self.ctx.t("app.unranked")
        return "" if self._rematch_allowed or self._played.occasion else self.ctx.t("app.next_please")
