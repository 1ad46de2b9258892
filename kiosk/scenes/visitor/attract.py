"""The screen that waits for visitors: each game plays itself in turn, beside its leaderboard.

A parade follows the last game. While there is a final, it shows the bracket instead.
"""

from functools import partial
from random import Random

from kiosk.config.texts import Texts
from kiosk.framework.context import Context
from kiosk.framework.game import DEMO_SECONDS, Game, Show
from kiosk.framework.match import Match
from kiosk.framework.scene import Key, Keys, Scene, open_match
from kiosk.scenes.setup.buttons import LearnButtons
from kiosk.scenes.tournament.match_picker import MatchPicker, is_overtaken
from kiosk.scenes.visitor import parade
from kiosk.scenes.visitor.how_to import HowTo
from kiosk.scenes.visitor.leaderboard import Leaderboard
from kiosk.scenes.visitor.modes import choose_mode
from kiosk.scenes.visitor.standings import draw_top, list_seats
from kiosk.ui import decorations, icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED

_RESUME_SECONDS = 900


class Attract(Scene):
    name = "attract"
    asks_when_idle = False
    tells_of_frozen_ranking = tells_of_troubles = looks_for_sound = True

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._interrupted = Match.interrupted(ctx)
        self._picker = MatchPicker(ctx)
        self._seed = ctx.rng.random()
        self._demos: dict[int, Show] = {}

    def keys(self) -> Keys:
        ctx, t, final = self.ctx, self.ctx.t, self._picker.final
        keys = {
            5: Key("scores", t("app.scores"), lambda: ctx.push(Leaderboard(ctx, self._game)), icons.TROPHY),
            6: Key("how_to", t("app.how_to"), lambda: ctx.push(HowTo(ctx, self._game)), icons.QUESTION),
            7: Key("language", t("app.other_language"), self._switch_language, icons.SPEECH),
        }
        for button, game in enumerate(ctx.offered, start=1):
            shown = game is self._game and not self._interrupted and not final
            keys[button] = Key(
                game.id, t(f"{game.id}.title"), partial(choose_mode, ctx, game), game.art, shown
            )
        if ctx.brand_new:
            from kiosk.scenes.staff.machine import open_setup  # Other starts do not wait for it.

            keys[self._spare_button] = Key("setup", t("helper.machine.setup"), partial(open_setup, ctx))
        if final:
            return keys | self._picker.keys(final, self._spare_button, self._interrupted)
        if self._interrupted:
            resume = partial(open_match, self._interrupted, resumed=True)
            keys[self._spare_button] = Key("resume", t("app.resume"), resume, icons.PLAY, main=True)
        return keys

    def update(self) -> None:
        if self.ctx.cabinet.rig.stranger and self.ctx.brand_new:
            self.ctx.push(LearnButtons(self.ctx))
        if self._interrupted and (self.now > _RESUME_SECONDS or is_overtaken(self._interrupted)):
            self._interrupted.abandon()
            self._interrupted = None

    def deserted(self) -> None:
        self.ctx.t = Texts(self.ctx.preferences.language)

    def draw(self, canvas: Canvas) -> None:
        if final := self._picker.final:
            self._picker.draw(canvas, final, self._interrupted, self.now)
            return
        decorations.fairy_lights(canvas, self.now)
        t, game, since = self.ctx.t, self._game, self._turn[1]
        if since >= DEMO_SECONDS:
            parade.draw(canvas, self.ctx.offered, since - DEMO_SECONDS)
            return
        canvas.text(self.ctx.settings.event or t("app.event"), Box(64, 30, 560, 30), 26, MUTED, "left")
        canvas.text(t("app.invitation"), Box(62, 62, 560, 80), 76, align="left")
        self._demo.draw(canvas, Box(64, 154, 540, 414), since)
        if self._interrupted:
            self._draw_offer(canvas, self._interrupted)
            return
        canvas.text(t(f"{game.id}.title"), Box(680, 44, 536, 56), 46, GOLD, "left")
        canvas.text(t(f"{game.id}.pitch"), Box(680, 100, 536, 38), 27, MUTED, "left", heavy=False)
        draw_top(canvas, self.ctx, game.boards[0], Box(680, 154, 536, 414), 5, since)

    def draw_leds(self, leds: Leds) -> None:
        if self.ctx.cabinet.screen_missing:
            leds.write(self.ctx.t("run.screen_missing"), self.now)
        elif final := self._picker.final:
            self._picker.draw_leds(leds, final, self._interrupted, self.now)
        elif (since := self._turn[1]) >= DEMO_SECONDS:
            parade.draw_leds(leds, since - DEMO_SECONDS)
        else:
            self._demo.draw_leds(leds, since)

    @property
    def _turn(self) -> tuple[int, float]:
        """Its number, and the time since it began. The last turn of a lap runs on into the parade."""
        games = len(self.ctx.offered)
        lap, since = divmod(self.now, games * DEMO_SECONDS + (0 if self._interrupted else parade.SECONDS))
        place = min(games - 1, int(since // DEMO_SECONDS))
        return int(lap) * games + place, since - place * DEMO_SECONDS

    @property
    def _game(self) -> Game:
        games = self.ctx.offered
        return self._interrupted.game if self._interrupted else games[self._turn[0] % len(games)]

    @property
    def _demo(self) -> Show:
        """Made when it is first looked at, with a seed of its own, so that looking changes nothing."""
        turn = self._turn[0]
        if turn not in self._demos:
            self._demos = {turn: self._game.demo(Random(self._seed + turn))}
        return self._demos[turn]

    @property
    def _spare_button(self) -> int:
        return 4 if len(self.ctx.offered) < 4 else 6

    def _switch_language(self) -> None:
        self.ctx.t = Texts("en" if self.ctx.t.language == "de" else "de")

    def _draw_offer(self, canvas: Canvas, match: Match) -> None:
        card = Box(680, 154, 536, 414)
        names = list_seats(match)
        canvas.panel(card, radius=28)
        canvas.panel(card, canvas.palette.good, 28, border=4)
        canvas.text(self.ctx.t("app.interrupted"), card.strip(28, 110, 28), 42, lines=2)
        canvas.text(names, card.strip(146, 136, 28), 34, GOLD, lines=5)
        draw_button(canvas, self._spare_button, card.x + 130, card.y + 334, 76)
        canvas.text(self.ctx.t("app.resume"), Box(card.x + 186, card.y + 300, 320, 64), 38, align="left")
