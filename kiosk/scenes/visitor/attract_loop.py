"""Which slide the attract screen shows when."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from kiosk.event.prizes.teams import team_boards
from kiosk.framework.context import Context
from kiosk.framework.game import DEMO_SECONDS, Game
from kiosk.records.model import Board
from kiosk.scenes.visitor import parade
from kiosk.scenes.visitor.leaderboard import main_boards, top_rows

BOARD_SECONDS = 7


class Slide(NamedTuple):
    kind: Literal["stall", "board", "parade"]
    game: Game
    """Where green leads from this slide."""
    seconds: float
    board: Board | None = None


def slides(ctx: Context) -> Iterator[Slide]:
    """One lap. The catalogue's first game opens it, comes back between the others, and has the parade."""
    first, *others = sorted(ctx.offered, key=ctx.games.index)
    turns = [game for other in others for game in (first, other)] or [first]
    for number, game in enumerate(turns):
        yield Slide("stall", game, DEMO_SECONDS)
        boards = [board for board in main_boards(ctx, game) if top_rows(ctx, board)]
        # A game that comes round several times spreads its boards over its turns.
        for board in boards[turns[:number].count(game) :: turns.count(game)]:
            yield Slide("board", game, BOARD_SECONDS, board)
    for board in team_boards(ctx.records):
        if top_rows(ctx, board):
            yield Slide("board", first, BOARD_SECONDS, board)
    yield Slide("parade", first, parade.SECONDS)


def slide_at(lap: list[Slide], now: float) -> tuple[Slide, float]:
    """The slide, and the time at which it began."""
    began = now - now % sum(slide.seconds for slide in lap)
    for slide in lap[:-1]:
        if now < began + slide.seconds:
            return slide, began
        began += slide.seconds
    return lap[-1], began
