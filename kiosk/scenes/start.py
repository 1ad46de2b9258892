"""The start page: who plays."""

from kiosk.context import Context
from kiosk.game import Game, Mode
from kiosk.match import Match
from kiosk.names.nicknames import nickname
from kiosk.records.model import Player
from kiosk.scene import Key, Keys, Scene
from kiosk.scenes.common import BACK, GO, back_key
from kiosk.scenes.leaderboard import BeforeGame
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box


class Start(Scene):
    name = "start"

    def __init__(self, ctx: Context, game: Game, mode: Mode) -> None:
        super().__init__(ctx)
        self._game = game
        self._mode = mode
        self._players: list[Player] = []
        for _ in range(mode.seats.start):
            taken = {player.name for player in (*ctx.records.players(), *self._players)}
            self._players.append(Player(name=nickname(ctx.t.language, ctx.rng, taken), origin="nickname"))

    def keys(self) -> Keys:
        return {
            GO: Key("go", self.ctx.t("app.go"), self._go, icons.PLAY, main=True),
            BACK: back_key(self.ctx),
        }

    def draw(self, canvas: Canvas) -> None:
        for seat, player in enumerate(self._players):
            canvas.text(player.name, Box(48, 120 + 70 * seat, 1184, 70), 52)

    def _go(self) -> None:
        self.ctx.records.add(*self._players)
        players = tuple(player.id for player in self._players)
        self.ctx.go(BeforeGame(Match.new(self.ctx, self._game, self._mode, players)))
