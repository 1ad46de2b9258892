"""How the game ended, where its players now stand, and whether they play again.

Left alone, it invites the next child. From then on green starts afresh, under a new name.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.config.texts import Message
from kiosk.framework.game import Ending, Game, Mode
from kiosk.framework.match import LiveName, Match
from kiosk.framework.menus import Choice, Menu
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, open_match
from kiosk.scenes.tournament.match_picker import consequence
from kiosk.scenes.visitor import stall
from kiosk.scenes.visitor.attract import Attract
from kiosk.scenes.visitor.leaderboard import Leaderboard
from kiosk.scenes.visitor.naming.ask import can_name, name_afterwards
from kiosk.scenes.visitor.standings import draw_top
from kiosk.scenes.visitor.start import Start
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED, TEXT

_ONE_LINE = 15  # A shorter headline needs no room for a second line.
_REMATCHES_IN_QUEUE = 1


class ResultScene(Scene):
    name = "result"
    must_be_seen = True
    asks_when_idle = False

    def __init__(self, match: Match, ending: Ending, game_state: dict[str, Any] | None) -> None:
        super().__init__(match.ctx)
        self._played = match
        self.tells_of_frozen_ranking = not match.occasion
        self._ending = ending
        self._game_state = game_state
        self._invited_at: float | None = None
        self.ctx.sound(ending.sound)

    def keys(self) -> Keys:
        ctx, t, match = self.ctx, self.ctx.t, self._played
        board = match.game.board_of(match.mode)
        scores = partial(Leaderboard, ctx, match.game, self._start_afresh, self._players, board)
        keys = {
            **self._ending.keys,
            5: Key("scores", t("app.scores"), lambda: ctx.push(scores()), icons.TROPHY),
            BACK: Key("quit", t("app.quit"), ctx.home, icons.HOME),
        }
        if self._nameless:
            keys[6] = Key("name", t("app.name_it"), self._ask_whose_name, icons.PENCIL)
        likeliest, *others = self._ways_on() or [Key("onward", t("final.onward"), ctx.home, icons.NEXT)]
        keys[GO] = replace(likeliest, main=True)
        for key in others:
            if button := next((b for b in ((1,) if key.id == "again" else (2, 3)) if b not in keys), None):
                keys[button] = key
        return keys

    def update(self) -> None:
        # It counts too if the players walked away from a page that covered this one.
        alone = self.ctx.clock.alone_at > self._made_at
        if alone and self._invited_at is None and not self._played.occasion:
            self._invited_at = self.now
            self.ctx.speak()

    def game_state(self) -> dict[str, Any] | None:
        return self._game_state

    def draw(self, canvas: Canvas) -> None:
        ending, canvas.page = self._ending, self._invited_at
        if self._invited_at is not None:
            self._draw_invitation(canvas, self.now - self._invited_at)
            return
        if ending.cheer:
            decorations.rays(canvas)
        if ending.wide:
            canvas.text(self.ctx.t.say(ending.headline), Box(48, 30, 1184, 84), 72, ending.color)
            canvas.text(self.ctx.t.say(ending.detail), Box(48, 112, 1184, 40), 32, MUTED)
            ending.show.draw(canvas, Box(40, 166, 1200, 400), self.now)
        else:
            ending.show.draw(canvas, Box(40, 52, 590, 504), self.now)
            self._draw_words(canvas, Box(660, 32, 580, 316), self._animal)
            self._draw_standing(canvas, Box(676, 356, 548, 206))
        if ending.cheer:
            count, seconds = 44 + 10 * ending.cheer, 6 * ending.cheer**2
            decorations.confetti(canvas, self.now, count, seconds, (640 if ending.wide else 395, 304))

    def _ways_on(self) -> list[Key]:
        """Returns the keys that lead to another game, the likeliest first. A game of the final has none."""
        t, match, game = self.ctx.t, self._played, self._played.game
        if match.occasion:
            return []
        ways = []
        if self._rematch_allowed:
            ways.append(Key("again", t("app.again"), lambda: open_match(match.rematch()), icons.AGAIN))
        if self._rematch_allowed and self._ending.next_mode:
            mode = game.mode(self._ending.next_mode)
            label = t("app.next_opponent", name=t(f"{game.id}.modes.{mode.id}.name"))
            ways.insert(0, Key("next", label, lambda: open_match(match.in_mode(mode)), mode.art))
        if self._invited_at is not None:
            ways.insert(0, Key("play", t("app.go"), partial(self._start_afresh, game), icons.PLAY))
        # Newcomers play as these did, but begin at the foot of the ladder.
        newcomers = partial(self._start_afresh, game, None if match.mode.stars or game.starts else match.mode)
        return [*ways, Key("new_players", t("app.new_players"), newcomers, icons.PEOPLE)]

    def _start_afresh(self, game: Game, mode: Mode | None = None) -> None:
        """The attract screen goes underneath, so that "back" does not lead to these players' result."""
        ctx = self.ctx
        ctx.home()
        ctx.push(Attract(ctx))
        ctx.push(Start(ctx, game, mode or game.easiest(ctx.records)))

    def _draw_invitation(self, canvas: Canvas, since: float) -> None:
        decorations.rays(canvas)
        stall.draw_green_button(canvas, since)
        canvas.text(self.ctx.t("app.who_is_next"), Box(50, 44, 1180, 88), 76)
        stall.draw_character(canvas, self._played.game.easiest(self.ctx.records), since)
        card, animal = stall.LEFT, self._animal
        canvas.panel(card, radius=28)
        if animal:
            canvas.sprite(animal, Box.around(card.cx, card.y + 66, 108))
        self._draw_words(canvas, card.strip(120, card.h - 124, 20) if animal else card.inset(20))

    def _draw_standing(self, canvas: Canvas, box: Box) -> None:
        match = self._played
        if words := consequence(match):
            canvas.panel(box, radius=28)
            canvas.sprite(icons.TROPHY, Box.around(box.x + 84, box.cy, 120))
            canvas.text(words, Box(box.x + 160, box.y + 12, box.w - 180, box.h - 24), 42, GOLD, lines=4)
        else:
            draw_top(canvas, self.ctx, match.game.board_of(match.mode), box, 3, self.now, self._players)

    def _draw_words(self, canvas: Canvas, room: Box, animal: Art | None = None) -> None:
        """The lines that there are stand together in the middle."""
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
            box = room.strip(top, height)
            if n == 0 and animal:
                widgets.name_tag(canvas, words, box, size, color, lines=most, animal=animal)
            else:
                canvas.text(words, box, size, color, heavy=heavy, lines=most)
            top += height

    def draw_leds(self, leds: Leds) -> None:
        if self._invited_at is not None:
            stall.light_parade(leds, (self.now - self._invited_at) % stall.PARADE_SECONDS)
        elif self._ending.cheer and 4 < self.now % 12 < 4 + 3.6 * self._ending.cheer:
            leds.fireworks(self.now % 12 - 4)
        else:
            self._ending.show.draw_leds(leds, self.now)

    @property
    def _players(self) -> tuple[str | None, ...]:
        return self._played.players

    @property
    def _animal(self) -> Art | None:
        """The animal of the person whom the headline names."""
        headline = self._ending.headline
        values = headline.values.values() if isinstance(headline, Message) else ()
        seats = (name.seat for name in values if isinstance(name, LiveName))
        return next((self._played.animal(seat) for seat in seats if self._players[seat]), None)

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

        def line(player: str) -> Choice:
            label, animal = ctx.records.name_of(player), animal_of_player(ctx.records, player)
            return Choice("seat", label, "", partial(picked, player), animals=[animal])

        lines = [line(player) for player in self._nameless]
        if len(lines) == 1:
            name(self._nameless[0])
        else:
            ctx.push(Menu(ctx, "whose_name", "app.whose_name", lambda: lines))

    @property
    def _rematch_allowed(self) -> bool:
        queued_out = self.ctx.settings.queue and self._played.round >= _REMATCHES_IN_QUEUE
        return not queued_out and not self._played.occasion

    @property
    def _note(self) -> str:
        if self._ending.note:
            return self.ctx.t.say(self._ending.note)
        if not self._played.ranked and not self._played.occasion:
            return self.ctx.t("app.unranked")
        return "" if self._rematch_allowed or self._played.occasion else self.ctx.t("app.next_please")
