"""Which page the attract screen shows when."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from kiosk.event.prizes.teams import team_boards
from kiosk.framework.context import Context
from kiosk.framework.game import DEMO_SECONDS, Game
from kiosk.records.model import Board
from kiosk.scenes.visitor import parade
from kiosk.scenes.visitor.leaderboard import main_boards, top_rows

BOARD_SECONDS = 7


class Page(NamedTuple):
    kind: Literal["stall", "board", "parade"]
    game: Game
    """Where green leads from this page."""
    seconds: float
    board: Board | None = None


def pages(ctx: Context) -> Iterator[Page]:
    """One lap. The catalogue's first game opens it, comes back between the others, and has the parade."""
    first, *others = sorted(ctx.offered, key=ctx.games.index)
    turns = [game for other in others for game in (first, other)] or [first]
    for number, game in enumerate(turns):
        yield Page("stall", game, DEMO_SECONDS)
        boards = [board for board in main_boards(ctx, game) if top_rows(ctx, board)]
        # A game that comes round several times spreads its boards over its turns.
        for board in boards[turns[:number].count(game) :: turns.count(game)]:
            yield Page("board", game, BOARD_SECONDS, board)
    for board in team_boards(ctx.records):
        if top_rows(ctx, board):
            yield Page("board", first, BOARD_SECONDS, board)
    yield Page("parade", first, parade.SECONDS)


def page_at(lap: list[Page], now: float) -> tuple[Page, float]:
    """The page, and the time at which it began."""
    began = now - now % sum(page.seconds for page in lap)
    for page in lap[:-1]:
        if now < began + page.seconds:
            return page, began
        began += page.seconds
    return lap[-1], began
