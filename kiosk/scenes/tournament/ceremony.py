"""The prize-giving. The helper sets the pace, and display stations follow."""

from kiosk.framework.context import Context
from kiosk.framework.keys import BACK, GO, back_key
from kiosk.framework.menus import Page
from kiosk.framework.scene import Key, Keys
from kiosk.records.model import Reveal
from kiosk.scenes.tournament.podium import PATIENCE, PodiumShow
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.leds import Leds


class Ceremony(Page):
    name = "podium"
    idle_limit = PATIENCE

    def __init__(self, ctx: Context, podium: str) -> None:
        super().__init__(ctx)
        self._podium = PodiumShow(ctx, podium)
        self._call(0)

    def keys(self) -> Keys:
        podium, keys = self._podium, {BACK: back_key(self.ctx)}
        if podium.rolling(self.now):
            keys[GO] = Key(
                "reveal", self.ctx.t("final.onward"), lambda: podium.end_roll(self.now), icons.NEXT, main=True
            )
        elif podium.called < len(podium.places):
            label = self.ctx.t("final.place", rank=podium.places[podium.called].rank)
            keys[GO] = Key("reveal", label, lambda: self._call(podium.called + 1), icons.TROPHY, main=True)
        return keys

    def update(self) -> None:
        self._podium.update(self.now)

    def draw(self, canvas: Canvas) -> None:
        self._podium.draw(canvas, 566, self.now)

    def draw_leds(self, leds: Leds) -> None:
        self._podium.draw_leds(leds, self.now)

    def close(self) -> None:
        super().close()
        self.ctx.records.add(Reveal(podium=None))

    def _call(self, places: int) -> None:
        self._podium.call(places, self.now)
        self.ctx.records.add(Reveal(podium=self._podium.id, places=places))
