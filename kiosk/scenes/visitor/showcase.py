"""A station without buttons: the boards, the latest results and the final, for a projector."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kiosk.config.direction import isolated
from kiosk.config.texts import Texts
from kiosk.event.final import NO_CEREMONY, Final, latest_final, open_final
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import podium, prize_boards, team_boards
from kiosk.framework.context import Context
from kiosk.framework.scene import Scene
from kiosk.framework.station import Station
from kiosk.records.boards import Board
from kiosk.records.model import Result
from kiosk.scenes.final.podium import CeremonyWatch, PodiumShow
from kiosk.scenes.final.tree import Tree
from kiosk.scenes.visitor.leaderboard import draw_board, top_rows, write_leader
from kiosk.ui import decorations, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.led_font import legible
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED
from kiosk.ui.widgets import draw_logo

_PAGE_SECONDS = 15
_PART_SECONDS = _PAGE_SECONDS / 4
"""A bracket of 32 has four parts."""
_FRESH_SECONDS = 5
_BOTTOM = 606
"""Of a page. The ticker is below it."""
_LISTED, _SEARCHED = 5, 200


class _Page(NamedTuple):
    """A page for the screen and the matrix. Both functions get the seconds for which the page has been up."""

    draw: Callable[[Canvas, float], None]
    draw_leds: Callable[[Leds, float], None]


class Showcase(Scene):
    name = "display"
    tells_of_troubles = True
    idle_limit = float("inf")

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._pages: list[_Page] = []
        self._laps = 0
        self._revision: int | None = None
        self._latest: list[Result] = []
        self._arrived_at = 0.0
        self._final: Final | None = None
        self._podium: PodiumShow | None = None
        self._ceremony, self._revealed = CeremonyWatch(ctx.records, lambda: self.now), NO_CEREMONY
        self.update()

    def update(self) -> None:
        if self._revision != self.ctx.records.revision:
            self._revision = self.ctx.records.revision
            latest, final = latest_results(self.ctx), open_final(self.ctx.records)
            if latest and latest[0].id not in [result.id for result in self._latest]:
                self._arrived_at = self.now
            if final != self._final:  # News of the final is shown at once.
                self._pages.clear()
            self._latest, self._final = latest, final
        if self._pages and self.now - self.turned_at >= _PAGE_SECONDS:
            del self._pages[0]
            self.turn()
        if not self._pages:
            self._pages, self._laps, self.turned_at = self._lap(), self._laps + 1, self.now
        self._follow_ceremony()

    def draw(self, canvas: Canvas) -> None:
        canvas.page = self._podium or self._pages[0]
        if self._podium:
            self._podium.draw(canvas, _BOTTOM, self.now)
        else:
            self._pages[0].draw(canvas, self.now - self.turned_at)
        age = self.now - self._arrived_at
        for n, result in enumerate(self._latest[:2]):
            lift = 0 if n else round(90 * (1 - ease_out(progress(age, 0, 0.3))))
            box = Box(48 + 604 * n, _BOTTOM + 24 + lift + canvas.spare, 580, 72)
            canvas.panel(box, CARD_DIM if n else CARD_LIT, 36)
            if not n and age < _FRESH_SECONDS:
                canvas.panel(box, GOLD, 36, border=4)
            self._draw_result(canvas, box.inset(14, 0), result)

    def draw_keys(self, canvas: Canvas) -> None:
        """Draws nothing, since this station has no buttons."""

    def draw_leds(self, leds: Leds) -> None:
        if self.ctx.cabinet.screen_missing:
            leds.write(self.ctx.t("run.screen_missing"), self.now)
        elif self._podium:
            self._podium.draw_leds(leds)
        else:
            self._pages[0].draw_leds(leds, self.now - self.turned_at)

    def _follow_ceremony(self) -> None:
        before, revealed = self._revealed, self._ceremony.current(self.ctx.records)
        if revealed == before:
            return
        self._revealed = revealed
        if revealed.podium is None or not podium(self.ctx.records, self.ctx.games, revealed.podium):
            self._podium = None
            return
        if self._podium is None or self._podium.id != revealed.podium or not revealed.places:
            self._podium = PodiumShow(self, revealed.podium)
        self._podium.call(revealed.places)

    def _lap(self) -> list[_Page]:
        """The main boards, one of the further ones, the latest results; and the bracket in between."""
        ctx = self.ctx
        boards, further = projected_boards(ctx)
        boards += [further[self._laps % len(further)]] if further else []
        pages = [self._board_page(board) for board in boards]
        if self._latest:
            pages.append(_Page(self._draw_latest, self._write_latest))
        pages = pages or [_Page(self._draw_welcome, self._write_welcome)]
        if self._final is None:
            return pages
        tree = Tree(ctx, self._final.bracket, self._final, self._final.due)
        between = _Page(
            lambda canvas, age: tree.draw(canvas, _BOTTOM + 14, age, int(age / _PART_SECONDS)), tree.draw_leds
        )
        return [page for other in pages for page in (between, other)]

    def _board_page(self, board: Board) -> _Page:
        return _Page(
            lambda canvas, age: draw_board(canvas, self.ctx, board, age, (), _BOTTOM),
            lambda leds, age: write_leader(leds, self.ctx, board, age),
        )

    def _draw_latest(self, canvas: Canvas, age: float) -> None:
        widgets.heading(canvas, self.ctx.t("showcase.latest"), self.ctx.settings.event)
        for n, result in enumerate(self._latest):
            box = Box(48, 112 + 101 * n, 1184, 90)
            canvas.panel(box, CARD)
            self._draw_result(canvas, box.inset(10, 0), result)

    def _write_latest(self, leds: Leds, age: float) -> None:
        words = describe_result(self.ctx, self._latest[0], legible(self.ctx.t)) if self._latest else ()
        leds.write(" ".join(words), age)

    def _draw_result(self, canvas: Canvas, box: Box, result: Result) -> None:
        words, figure = describe_result(self.ctx, result)
        room = box.h * 2.5 if figure else 0
        canvas.sprite(self.ctx.game(result.play.game).art, Box.around(box.x + box.h / 2, box.cy, box.h * 0.7))
        left = Box(box.x + box.h * 1.05, box.y, box.w - box.h * 1.3 - room, box.h)
        records, side = self.ctx.records, round(box.h * 0.7)
        for player in filter(None, result.play.players):
            if isolated(records.name_of(player)) in words and (animal := animal_of_player(records, player)):
                canvas.sprite(animal, Box(left.x, box.cy - side / 2, side, side))
                left = left._replace(x=left.x + side + 8, w=left.w - side - 8)
        canvas.text(words, left, box.h / 2, align="left", lines=2)
        canvas.text(figure, Box(box.right - room - 14, box.y, room, box.h), box.h * 0.46, GOLD, "right")

    def _draw_welcome(self, canvas: Canvas, age: float) -> None:
        t, games = self.ctx.t, self.ctx.offered
        decorations.fairy_lights(canvas, self.now)
        draw_logo(canvas, logo_of(self.ctx.records), Box(48, 70, 150, 150))
        canvas.text(self.ctx.settings.event or t("app.event"), Box(210, 50, 860, 70), 52, MUTED)
        canvas.text(t("app.invitation"), Box(210, 120, 860, 160), 130)
        pitch = min(390, 1184 / len(games))
        for n, game in enumerate(games):
            x = 640 + pitch * (n - (len(games) - 1) / 2)
            canvas.sprite(game.art, Box.around(x, 420 - round(16 * wave(self.now - n / 3, 2)), 200))
            canvas.text(t(f"{game.id}.title"), Box.around(x, 570, pitch - 20, 64), 50, GOLD)

    def _write_welcome(self, leds: Leds, age: float) -> None:
        leds.write(legible(self.ctx.t)("app.invitation"), self.now, GOLD)


def projected_boards(station: Station) -> tuple[list[Board], list[Board]]:
    """Those that decide a prize and come in every lap, and the others. Empty ones are left out."""
    main = [
        *(board for game in station.offered for board in prize_boards(station.records, game)),
        *team_boards(station.records),
    ]
    others = (board for game in station.offered for board in game.shown_boards if board not in main)
    is_filled = partial(top_rows, station)
    return list(filter(is_filled, main)), list(filter(is_filled, others))


def latest_results(station: Station) -> list[Result]:
    """Returns the results of the games that this station shows, newest first.

    An erased or disqualified player's are not announced.
    """

    def shown(result: Result) -> bool:
        people = filter(None, result.play.players)
        return result.play.game in games and all(
            records.player(p) and not records.is_disqualified(p) for p in people
        )

    games, records = {game.id for game in station.offered}, station.records
    return list(filter(shown, records.results(_SEARCHED)))[:_LISTED]


def describe_result(station: Station, result: Result, t: Texts | None = None) -> tuple[str, str]:
    """Words and a figure. A hall is told who did well, and never a score to be ashamed of."""
    t, game = t or station.t, station.game(result.play.game)
    board = game.board_of(game.mode(result.play.mode))
    seats = [
        (score, player) for score, player in zip(result.scores, result.play.players, strict=True) if player
    ]
    best = max((score for score, _ in seats), default=0)
    everyone = ", ".join(isolated(station.records.name_of(player)) for _, player in seats)
    winners = ", ".join(isolated(station.records.name_of(player)) for score, player in seats if score == best)
    final = latest_final(station.records)
    if final and result.id in final.begun:
        drawn = winners == everyone
        occasion = t("showcase.play_off") if final.play_off else t.say(final.round_of(result.id))
        if len(seats) == 1:
            return everyone, occasion
        return t("showcase.drawn" if drawn else "showcase.won", names=winners), occasion
    if result.ranked and best > 0 and not game.fewest_wins:
        return winners, t("app.points", count=best)
    ranks = [
        row.rank for row in top_rows(station, board) if result.ranked and row.player in result.play.players
    ]
    return everyone, t("final.place", rank=ranks[0]) if ranks and best > 0 else ""
