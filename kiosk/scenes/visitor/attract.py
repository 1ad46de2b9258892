"""The screen that waits for visitors: a stall for each game in turn, with boards and a parade between them.

While there is a final, it shows the bracket instead.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

from kiosk.config import languages
from kiosk.config.direction import isolated
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import team_boards
from kiosk.framework.context import Context
from kiosk.framework.game import DEMO_SECONDS, Game, Introduction, Mode, Show
from kiosk.framework.match import Match
from kiosk.framework.menus import game_key, more_key, opener
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import GAME_BUTTONS, GO, Key, Keys, Scene
from kiosk.records.boards import Board
from kiosk.scenes.final.tree import (
    Tree,
    begin,
    is_overtaken,
    offered_final,
    release_dropped_game,
    ties_to_offer,
)
from kiosk.scenes.setup.buttons import LearnButtons
from kiosk.scenes.visitor import stall
from kiosk.scenes.visitor.cards import draw_seats
from kiosk.scenes.visitor.leaderboard import Leaderboard, draw_board, main_boards, top_rows, write_leader
from kiosk.scenes.visitor.modes import HowTo, choose_mode
from kiosk.scenes.visitor.start import start_easiest
from kiosk.ui import decorations, icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED
from kiosk.ui.widgets import draw_logo

_BOARD_SECONDS = 7
_PARTY_SECONDS = 10
_SIDE_BUTTON = 6
_GROUP_SECONDS = 0.2  # The rest of a group's hands land in this time, and must not act on the next screen.
_RESUME_SECONDS = 900
_RESUME_ON_GREEN_SECONDS = 90  # After that, whoever presses green is more likely to be the next child.


class Slide(NamedTuple):
    kind: Literal["stall", "party", "board", "parade"]
    game: Game
    """Where green leads from this slide."""
    seconds: float
    board: Board | None = None
    party: Mode | None = None
    """The mode with a button each that it shows."""


def slides(ctx: Context) -> Iterator[Slide]:
    """Yields one lap.

    The catalogue's first game opens it, comes back between the others, and has the parade.
    """
    first, *others = sorted(ctx.offered, key=ctx.games.index)
    turns = [game for other in others for game in (first, other)] or [first]
    for number, game in enumerate(turns):
        yield Slide("stall", game, DEMO_SECONDS)
        boards = [board for board in main_boards(ctx, game) if top_rows(ctx, board)]
        # A game that comes round several times spreads its boards over its turns.
        for board in boards[turns[:number].count(game) :: turns.count(game)]:
            yield Slide("board", game, _BOARD_SECONDS, board)
    for game in ctx.offered:
        for mode in game.starts_at(ctx.records).values():
            if mode.join and mode.introduction:
                yield Slide("party", game, _PARTY_SECONDS, party=mode)
    for board in team_boards(ctx.records):
        if top_rows(ctx, board):
            yield Slide("board", first, _BOARD_SECONDS, board)
    yield Slide("parade", first, stall.PARADE_SECONDS)


@lru_cache(maxsize=1)
def _made(demo: Callable[[Random], Show], seed: float) -> Show:
    """Makes a demo when it is first looked at. It has a seed of its own, so that looking changes nothing."""
    return demo(Random(seed))


class Attract(Scene):
    name = "attract"
    asks_when_idle = False
    tells_of_frozen_ranking = tells_of_troubles = looks_for_sound = True

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._interrupted = Match.interrupted(ctx)
        self._seed = ctx.rng.random()
        self._lap, self._revision = list(slides(ctx)), ctx.records.revision
        self._share_buttons()

    def keys(self) -> Keys:
        ctx, t, slide = self.ctx, self.ctx.t, self._slide[0]
        game, play, urgent = slide.game, partial(start_easiest, ctx), self._urgent_keys()
        free = [button for button in GAME_BUTTONS if button not in urgent]
        games = [game_key(ctx, one, partial(choose_mode, ctx)) for one in ctx.offered]
        keys = dict(zip(free, games, strict=False))
        keys[GO] = Key("play", t("app.go"), partial(play, game), icons.PLAY, main=True)
        if len(offered := ctx.languages) > 1:
            # The key names the next language in its own script.
            following = dict(pairwise(offered)).get(t.language, offered[0])
            label = languages.name_of(following)
            keys[7] = Key("language", label, partial(ctx.speak, following), icons.SPEECH)
        scores = Key("scores", t("app.scores"), opener(Leaderboard, ctx, game, play), icons.TROPHY)
        how_to = Key("how_to", t("app.how_to"), opener(HowTo, ctx, game), icons.QUESTION)
        # The boards and the rules get the buttons that the games have left, or else share one.
        if len(games) <= 3:
            keys |= {5: scores, 6: how_to}
        elif len(games) == 4:
            keys[6] = more_key(ctx, [scores, how_to])
        else:
            keys[7] = more_key(ctx, [*filter(None, [keys.get(7)]), *games[len(free) :], scores, how_to])
        return keys | urgent

    def _urgent_keys(self) -> dict[int, Key]:
        """Returns the keys that are offered only now and then, and take their buttons from all others."""
        ctx, t, keys = self.ctx, self.ctx.t, {}
        if ctx.brand_new:
            from kiosk.scenes.helper.main import open_setup  # Only a new Pi has to wait for this import.

            keys[_SIDE_BUTTON] = Key("setup", t("helper.machine.setup"), partial(open_setup, ctx))
        final, match = offered_final(ctx), self._interrupted
        if final and len(ties_to_offer(final, match)) > 1:
            keys[_SIDE_BUTTON] = Key("other_pair", t("final.other_pair"), self.turn, icons.NEXT)
        if final and (tree := self._tree) and tree.due:
            start = partial(begin, ctx, final, tree.due)
            keys[GO] = Key("final", t("final.next_game"), start, icons.PLAY, main=True)
        if match:
            main = match.id in final.begun if final else self._awaited is not None
            resume = Key("resume", t("app.resume"), partial(match.open, resumed=True), icons.AGAIN, main)
            keys[GO if main else _SIDE_BUTTON] = resume
        return keys

    @property
    def _tree(self) -> Tree | None:
        """The final that is on offer, with the tie that green begins."""
        if not (final := offered_final(self.ctx)):
            return None
        ties = ties_to_offer(final, self._interrupted)
        return Tree(self.ctx, final.bracket, final, ties[self.turns % len(ties)] if ties else None)

    def update(self) -> None:
        ctx = self.ctx
        if self._revision != ctx.records.revision:
            self._lap, self._revision = list(slides(ctx)), ctx.records.revision
        if ctx.cabinet.rig.stranger and ctx.brand_new:
            ctx.push(LearnButtons(ctx))
        if self._interrupted and self._interrupted.is_cleared:
            self._interrupted = None
        if self._interrupted and (self.now > _RESUME_SECONDS or is_overtaken(self._interrupted)):
            self._interrupted.abandon()
            self._interrupted = None
        release_dropped_game(ctx, self._interrupted)
        self._share_buttons()
        if self._join and ctx.now >= ctx.presses.group_at + _GROUP_SECONDS:
            ctx.push(self._join(ctx))

    def _share_buttons(self) -> None:
        """Welcomes a group, unless the kiosk waits for the players of a final or of an interrupted game."""
        join = next((slide.party.join for slide in self._lap if slide.party), None)
        self._join = None if offered_final(self.ctx) or self._awaited else join
        self.sharing = Sharing.OPEN_TO_GROUPS if self._join else Sharing.ONE_HAND

    def deserted(self) -> None:
        self.ctx.speak()

    def draw(self, canvas: Canvas) -> None:
        if tree := self._tree:
            tree.draw(canvas, 570, self.now)
            return
        slide, since = self._slide
        canvas.page = slide
        if slide.board:
            draw_board(canvas, self.ctx, slide.board, since, ())
        elif slide.kind == "parade":
            stall.draw_parade(canvas, self.ctx.offered, since)
        elif slide.kind == "party":
            canvas.text(self.ctx.t(f"{self._introduction.texts}.pitch"), Box(50, 34, 1180, 88), 70)
            self._demo.draw(canvas, Box(20, 136, 1240, 430), since)
            return  # Seven lanes leave no room for the lights.
        else:
            self._draw_stall(canvas, slide.game, since)
        decorations.fairy_lights(canvas, self.now)

    def draw_leds(self, leds: Leds) -> None:
        slide, since = self._slide
        if self.ctx.cabinet.screen_missing:
            leds.write(self.ctx.t("run.screen_missing"), self.now)
        elif tree := self._tree:
            tree.draw_leds(leds, self.now)
        elif slide.board:
            write_leader(leds, self.ctx, slide.board, since)
        elif slide.kind == "parade":
            stall.light_parade(leds, since)
        else:
            self._demo.draw_leds(leds, since)

    @property
    def _awaited(self) -> Match | None:
        """The interrupted match, while its players are likely to be still standing here."""
        return self._interrupted if self.now < _RESUME_ON_GREEN_SECONDS else None

    @property
    def _slide(self) -> tuple[Slide, float]:
        """The slide on show, and the time since it began."""
        if match := self._awaited:
            return Slide("stall", match.game, DEMO_SECONDS), self.now % DEMO_SECONDS
        since = self.now % sum(slide.seconds for slide in self._lap)
        for slide in self._lap[:-1]:
            if since < slide.seconds:
                return slide, since
            since -= slide.seconds
        return self._lap[-1], since

    @property
    def _introduction(self) -> Introduction:
        slide = self._slide[0]
        return (slide.party and slide.party.introduction) or slide.game.introduction(self.ctx.records)

    @property
    def _demo(self) -> Show:
        return _made(self._introduction.demo, self._seed + round(self.now - self._slide[1]))

    def _draw_stall(self, canvas: Canvas, game: Game, since: float) -> None:
        ctx, t = self.ctx, self.ctx.t
        mode, logo = game.easiest(ctx.records), logo_of(ctx.records)
        decorations.rays(canvas)
        stall.draw_green_button(canvas, self.now)
        above = filter(None, (ctx.settings.event or t("app.event"), languages.note_of(t.language)))
        canvas.text("  ·  ".join(map(isolated, above)), Box(190, 28, 900, 28), 24, MUTED)
        draw_logo(canvas, logo, Box(1096, 34, 140, 96))
        pitch = "app.challenge" if mode.computer else f"{self._introduction.texts}.pitch"
        headline = t("app.interrupted" if self._awaited else pitch, name=mode.text(t, game.id, "name"))
        canvas.text(headline, Box.around(640, 100, 890 if logo else 1180, 88), 76)
        canvas.text(t(f"{game.id}.title"), stall.LEFT.strip(0, 44), 38, GOLD)
        self._demo.draw(canvas, stall.LEFT.strip(48, stall.LEFT.h - 48), since)
        if self._awaited:
            draw_seats(canvas, self._awaited, stall.RIGHT)
        else:
            stall.draw_character(canvas, mode, self.now)
