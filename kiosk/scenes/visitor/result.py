"""How the game ended, where its players now stand, and whether they play again.

A new record of the day takes it over for a moment. Left alone, it asks with faces who is next.
Through both, its keys stay what they were.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.config.texts import Message
from kiosk.event.prizes.podiums import gives_prizes
from kiosk.framework.game import Ending
from kiosk.framework.match import LiveName, Match, winner_of
from kiosk.framework.menus import Choice, opener, pick
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene
from kiosk.records.boards import Board, Row
from kiosk.scenes.final.tree import consequence
from kiosk.scenes.visitor import stall
from kiosk.scenes.visitor.cards import ask_with_faces, draw_series
from kiosk.scenes.visitor.leaderboard import Leaderboard, boards_at_stake, draw_top, rule_of
from kiosk.scenes.visitor.naming.ask import can_name, name_afterwards
from kiosk.scenes.visitor.naming.spell import directory_for
from kiosk.scenes.visitor.start import start_afresh
from kiosk.scenes.visitor.wall import new_face
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED, TEXT

_ONE_LINE = 15  # A shorter headline needs no room for a second line.
_REMATCHES_IN_QUEUE = 1
_LONGEST_STREAK = 3
_FANFARE_SECONDS = 2.5  # A record waits until a feat has been heard.
_RECORD_SECONDS = 2.8


def _new_record(match: Match) -> Row | None:
    """Returns the first row of the board that decides the prizes, if this game has beaten its best score."""
    records, board = match.ctx.records, boards_at_stake(match)[0]
    best, before = next(iter(records.standings(board)), None), match.best_before.get(board)
    if not gives_prizes(records, board):  # Luck or typed scores make no record.
        return None
    if best is None or before is None or best.player not in match.players:
        return None
    return best if (best.score < before if board.lowest_wins else best.score > before) else None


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
        self._is_duel = match.mode.id == match.game.final_mode and not match.occasion
        self._winner = winner_of(match.result) if self._is_duel and match.result else None
        self._retires = False
        if self._winner is not None and match.streak(self._winner) >= _LONGEST_STREAK:
            title, note = Message("app.champion", name=match.live_name(self._winner)), Message("app.retires")
            self._ending = replace(ending, headline=title, note=note, sound="honours", cheer=2)
            self._retires = True
        self._record = _new_record(match)
        self._record_at = _FANFARE_SECONDS if self._ending.cheer > 1 else 0.0
        if self._record:
            self.sounds_due.append((self._record_at, "record", 0))
        if self._record_at or not self._record:
            self.ctx.sound(self._ending.sound)

    def keys(self) -> Keys:
        ctx, t, match = self.ctx, self.ctx.t, self._played
        board = match.game.board_of(match.mode)
        scores = opener(Leaderboard, ctx, match.game, partial(start_afresh, ctx), self._played.players, board)
        keys = {
            **self._ending.keys,
            5: Key("scores", t("app.scores"), scores, icons.TROPHY),
            BACK: Key("quit", t("app.quit"), ctx.home, icons.HOME),
        }
        if self._nameless:
            keys[6] = Key("name", t("app.name_it"), self._ask_whose_name, icons.PENCIL)
        likeliest, *others = self._ways_on() or [Key("onward", t("final.onward"), ctx.home, icons.NEXT)]
        keys[GO] = replace(likeliest, main=True)
        for key in others:
            buttons = (2, 3) if key.id == "new_players" else (1,)
            if free := [button for button in buttons if button not in keys]:
                keys[free[0]] = key
        return keys

    def update(self) -> None:
        # It counts too if the players walked away from a page that covered this one.
        alone = self.ctx.clock.alone_at > self.made_at
        if alone and self._invited_at is None and not self._played.occasion:
            self._invited_at = self.now

    def deserted(self) -> None:
        self.ctx.speak()
        super().deserted()

    def game_state(self) -> dict[str, Any] | None:
        return self._game_state

    def draw(self, canvas: Canvas) -> None:
        ending, record = self._ending, self._shown_record
        canvas.page = self._invited_at, record is None
        if self._invited_at is not None:
            self._draw_invitation(canvas, self.now - self._invited_at)
            return
        if record:
            self._draw_record(canvas, record, self.now - self._record_at)
            return
        if ending.cheer:
            decorations.rays(canvas)
        if ending.wide:
            canvas.text(self.ctx.t.say(ending.headline), Box(48, 30, 1184, 84), 72, ending.color)
            canvas.text(self.ctx.t.say(ending.detail), Box(48, 112, 1184, 40), 32, MUTED)
            ending.show.draw(canvas, Box(40, 166, 1200, 400), self.now)
        else:
            stage = Box(40, 52, 590, 504)
            if self._is_duel:
                draw_series(canvas, self._played, stage.strip(-16, 92))
                stage = stage.strip(84, 424)
            ending.show.draw(canvas, stage, self.now)
            self._draw_words(canvas, Box(660, 24, 580, 308), self._animal)
            self._draw_standing(canvas, Box(650, 334, 600, 236))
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
            ways.append(Key("again", t("app.again"), lambda: match.rematch().open(), icons.AGAIN))
        if self._rematch_allowed and self._ending.next_mode:
            mode = game.mode(self._ending.next_mode)
            label = t("app.next_opponent", name=t(f"{game.id}.modes.{mode.id}.name"))
            ways.insert(0, Key("next", label, lambda: match.in_mode(mode).open(), mode.art))
        if self._winner is not None and not self._retires:
            challenge = partial(self._challenge, 1 - self._winner)
            ways.append(Key("challenger", t("app.challenger"), challenge, icons.CROWN))
        return [*ways, Key("new_players", t("app.new_players"), self._make_room, icons.PEOPLE)]

    def _challenge(self, seat: int) -> None:
        challenger = new_face(self.ctx, directory_for(self))
        self.ctx.records.add(challenger)
        self._played.challenged(seat, challenger.id).open()

    def _make_room(self) -> None:
        if self._invited_at is not None:  # Friends who take over at once keep the language.
            self.ctx.speak()
        start_afresh(self.ctx, self._played.game, self._played.mode)

    def _draw_invitation(self, canvas: Canvas, since: float) -> None:
        decorations.rays(canvas)
        canvas.text(self.ctx.t("app.who_is_next"), Box(50, 44, 1180, 88), 76)
        keys = {button: key for button, key in self.keys().items() if key.main or key.id == "new_players"}
        ask_with_faces(canvas, self._played, keys, since)
        self._draw_words(canvas, stall.RIGHT.inset(20))

    def _draw_record(self, canvas: Canvas, record: Row, since: float) -> None:
        t, records, board = self.ctx.t, self.ctx.records, boards_at_stake(self._played)[0]
        decorations.rays(canvas)
        canvas.text(t("app.record"), Box(48, 30, 1184, 120), 104, GOLD)
        face = Box.around(330, 410 - round(10 * wave(since, 1.2)), 290)
        canvas.sprite(animal_of_player(records, record.player) or icons.TROPHY, face)
        falling = round(40 * (1 - ease_out(progress(since, 0, 0.5))))
        canvas.sprite(icons.CROWN, Box.around(face.cx, face.y - 34 - falling, 140))
        canvas.text(records.name_of(records.owner_of(record.player)), Box(540, 220, 670, 170), 76, lines=2)
        canvas.text(board.in_words(t, record.score), Box(540, 400, 670, 130), 96, GOLD)
        decorations.confetti(canvas, since, 64, _RECORD_SECONDS, (face.cx, 380))
        decorations.fairy_lights(canvas, since)

    def _draw_standing(self, canvas: Canvas, box: Box) -> None:
        match = self._played
        if words := consequence(match):
            canvas.panel(box, radius=28)
            canvas.sprite(icons.TROPHY, Box.around(box.x + 84, box.cy, 120))
            canvas.text(words, Box(box.x + 160, box.y + 12, box.w - 180, box.h - 24), 42, GOLD, lines=4)
        else:
            draw_top(canvas, self.ctx, self._board, box.strip(0, 180), 3, self.now, self._played.players)
            canvas.text(rule_of(self.ctx, self._board), box.strip(186, 50), 20, MUTED, heavy=False, lines=2)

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
        elif self._shown_record:
            leds.icon(icons.LED_CROWN, GOLD)
        elif self._ending.cheer and 4 < self.now % 12 < 4 + 3.6 * self._ending.cheer:
            leds.fireworks(self.now % 12 - 4)
        else:
            self._ending.show.draw_leds(leds, self.now)

    @property
    def _animal(self) -> Art | None:
        """The animal of the person whom the headline names."""
        headline = self._ending.headline
        values = headline.values.values() if isinstance(headline, Message) else ()
        seats = (name.seat for name in values if isinstance(name, LiveName))
        return next((self._played.animal(seat) for seat in seats if self._played.players[seat]), None)

    @property
    def _nameless(self) -> list[str]:
        """The nicknames that can be given a name, the best score first.

        One with games from an earlier visit cannot: anybody could take that face, and with it the games.
        """
        match, records = self._played, self.ctx.records
        scores = dict(zip(self._played.players, match.result.scores if match.result else (), strict=False))
        nicknames = [player for player in self._played.players if player and can_name(self.ctx, player)]
        seated = [player for result in match.sitting for player in result.play.players]
        own = [player for player in nicknames if records.games_of(player) <= seated.count(player)]
        return sorted(own, key=lambda player: -scores[player])

    @property
    def _board(self) -> Board:
        """The board that decides the prizes, unless these players are only on the other one."""
        boards, row_of = boards_at_stake(self._played), self.ctx.records.row_of
        return next((b for b in boards if any(row_of(b, p) for p in self._played.players if p)), boards[0])

    @property
    def _shown_record(self) -> Row | None:
        return self._record if 0 <= self.now - self._record_at < _RECORD_SECONDS else None

    def _ask_whose_name(self) -> None:
        ctx, seated = self.ctx, [player for player in self._played.players if player]

        def name(player: str) -> None:
            ctx.push(name_afterwards(ctx, player, exclude=seated))

        def line(player: str) -> Choice:
            label, animal = ctx.records.name_of(player), animal_of_player(ctx.records, player)
            return Choice("seat", label, "", partial(name, player), animals=[animal])

        if len(nameless := self._nameless) == 1:
            name(nameless[0])
        else:
            pick(ctx, "whose_name", "app.whose_name", map(line, nameless))

    @property
    def _rematch_allowed(self) -> bool:
        match = self._played
        level = self._is_duel and len(set(match.series())) == 1
        queued_out = self.ctx.settings.queue and match.round >= _REMATCHES_IN_QUEUE and not level
        return not (queued_out or match.occasion or self._retires)

    @property
    def _note(self) -> str:
        if self._ending.note:
            return self.ctx.t.say(self._ending.note)
        if not self._played.ranked and not self._played.occasion:
            return self.ctx.t("app.unranked")
        return "" if self._rematch_allowed or self._played.occasion else self.ctx.t("app.next_please")
