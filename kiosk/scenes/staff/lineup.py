"""Who takes part in the final. The bracket is shown as it would be."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from kiosk.actions.prizes import draw, play_off
from kiosk.event.prizes.places import best_pupils, class_champions, prize_board, seeded, tie_at_the_cut
from kiosk.event.prizes.podiums import tie_in_words
from kiosk.event.tournament.bracket import Bracket
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, Menu, Page
from kiosk.framework.scene import BACK, GO, Key, Keys, back_key
from kiosk.records.boards import Row
from kiosk.records.model import FEWEST_ENTRANTS, MOST_ENTRANTS, Player
from kiosk.scenes.staff.actions import act
from kiosk.scenes.staff.menu import close_menu, opener
from kiosk.scenes.tournament.tree import draw_bracket
from kiosk.scenes.visitor.naming.ask import AskName
from kiosk.scenes.visitor.pause import draw_question
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD

_ONE_SCREEN = 8


def to_the_bracket(ctx: Context) -> None:
    """Closes the whole menu, so that the waiting screen calls the first pair."""
    ctx.sound("great")
    close_menu(ctx)


class Lineup(Page):
    name = "helper_lineup"
    idle_limit = 300.0  # The finalists have to be found first.

    def __init__(self, ctx: Context, game: Game, count: int) -> None:
        super().__init__(ctx)
        self._game = game
        self._seeds = best_pupils(ctx.records, game, count)
        self._best = best_pupils(ctx.records, game, MOST_ENTRANTS)
        self._champions = class_champions(ctx.records, game)
        self._turns = 0

    def keys(self) -> Keys:
        ctx, t = self.ctx, self.ctx.t
        keys = {BACK: back_key(ctx)}
        if len(self._seeds) < MOST_ENTRANTS:
            ask = opener(AskName, ctx, self._add, self._seeds, by_helper=True)
            keys[1] = Key("add", t("final.lineup.add"), ask)
        if self._seeds:
            keys[2] = Key("remove", t("final.lineup.remove"), self._ask_whom_to_remove)
        if len(self._best) > _ONE_SCREEN:
            half = MOST_ENTRANTS // 2
            best = self._best[: MOST_ENTRANTS if len(self._seeds) == half < len(self._best) else half]
            keys[3] = Key("best", t("final.lineup.best", count=len(best)), partial(self._line_up, best))
        if tied := self._tie:
            given = {"podium": self._game.id, "rank": tied[0].rank}
            start = partial(act, ctx, play_off, given, then=partial(to_the_bracket, ctx))
            keys[5] = Key("play_off", t(f"{play_off.texts}.label"), start, icons.TROPHY)
        elif len(self._champions) >= FEWEST_ENTRANTS:
            keys[5] = Key("champions", t("final.lineup.champions"), partial(self._line_up, self._champions))
        if len(self._seeds) > _ONE_SCREEN:
            keys[6] = Key("part", t("final.lineup.part"), self._turn, icons.NEXT)
        if len(self._seeds) >= FEWEST_ENTRANTS:
            keys[GO] = Key("go", t("final.lineup.start"), self._start, icons.PLAY, main=True)
        return keys

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        if len(self._seeds) >= FEWEST_ENTRANTS:
            draw_bracket(
                canvas, self.ctx, Bracket.of(self._seeds, {}), None, 570, self.now, turns=self._turns
            )
            words = t("final.lineup.ready", count=len(self._seeds))
            if self._tie:
                words = t("prizes.cut.tie", tie=tie_in_words(self._tie))
            canvas.text(words, Box(48, 492, 1184, 46), 36, GOLD, lines=2)
        elif self._seeds:
            alone = t("final.lineup.alone", name=self.ctx.records.name_of(self._seeds[0]))
            draw_question(canvas, icons.TROPHY, t("final.lineup.title"), alone)
        else:
            draw_question(canvas, icons.TROPHY, t("final.lineup.title"), t("final.lineup.empty"))

    @property
    def _tie(self) -> list[Row]:
        """Those who are level at the cut, for as long as the helper has not chosen between them."""
        count = len(self._seeds)
        return (
            tie_at_the_cut(self.ctx.records, self._game, count) if self._seeds == self._best[:count] else []
        )

    def _line_up(self, players: Sequence[str]) -> None:
        self._seeds, self._turns = list(players), 0

    def _turn(self) -> None:
        self._turns += 1

    def _add(self, player: Player) -> None:
        board = prize_board(self.ctx.records, self._game)
        if self.ctx.records.player(player.id) is None:  # A helper has entered the newcomer's name.
            self.ctx.records.add(replace(player, approved=True))
        self._seeds = seeded(self.ctx.records, board, [*self._seeds, player.id])

    def _ask_whom_to_remove(self) -> None:
        def remove(player: str) -> None:
            self._seeds.remove(player)
            self.ctx.pop()

        lines = [Choice("player", self.ctx.records.name_of(p), "", partial(remove, p)) for p in self._seeds]
        self.ctx.push(Menu(self.ctx, "helper_remove", "final.lineup.remove", lambda: lines))

    def _start(self) -> None:
        act(self.ctx, draw, {"players": self._seeds}, then=partial(to_the_bracket, self.ctx))
