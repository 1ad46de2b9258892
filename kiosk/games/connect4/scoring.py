"""Points and boards.

The totals reward playing a lot, and one person on both seats can fill them and the board of duels. The ladder
and the best wins count one game against the computer, so only a better game moves a player up there.
"""

from collections.abc import Sequence
from functools import lru_cache, partial

from kiosk.api import GUEST, Board, Doubt, Entry, Feat, Message, Play
from kiosk.games.connect4.bitboard import column_cells, playable, winning_moves
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.rules import DRAW_POINTS, WIN_BASE, Position

DUEL = "duel"
LEVEL_OF = {f"level{level}": level for level in LEVELS}
"""By mode."""

_DUELS_COUNTED = 3
_RUNG = 100  # More than any win brings, so that a higher level always leads.


def scores(play: Play) -> tuple[int, ...]:
    people = [player is not None for player in play.players]
    known = play.mode in (DUEL, *LEVEL_OF) or play.mode.startswith(GUEST)
    if not known or people != [True, play.mode == DUEL] or play.first not in (0, 1):
        raise ValueError("these are not the seats of a game of Connect Four")
    outcome = Position.from_moves(play.moves).outcome
    if outcome is None:
        raise ValueError("the game is not over")
    if outcome.winner is None:
        return outcome.points, outcome.points
    return (outcome.points, 0) if outcome.winner == play.first else (0, outcome.points)


def _total(entries: Sequence[Entry]) -> int:
    return sum(entry.score for entry in entries)


def _best_win(mode: str, entries: Sequence[Entry]) -> int | None:
    return max((e.score for e in entries if e.mode == mode and e.score > DRAW_POINTS), default=None)


def _best_duels(entries: Sequence[Entry]) -> int | None:
    best: dict[object, int] = {}
    for entry in entries:
        if entry.mode == DUEL:
            best[entry.rivals] = max(entry.score, best.get(entry.rivals, 0))
    return sum(sorted(best.values())[-_DUELS_COUNTED:]) or None


def _highest_win(entries: Sequence[Entry]) -> int | None:
    wins = (entry for entry in entries if entry.mode in LEVEL_OF and entry.score > DRAW_POINTS)
    return max((_RUNG * LEVEL_OF[win.mode] + win.score for win in wins), default=None)


def _feat(score: float) -> Feat:
    level, points = divmod(int(score), _RUNG)
    return Feat(f"level{level}", Message("connect4.moves", count=WIN_BASE - points))


TOTAL = Board("connect4", "total", _total)
DUELS = Board("connect4", "duels", _best_duels)
LADDER = Board("connect4", "ladder", _highest_win, feat=_feat)
BEST_WINS = {mode: Board("connect4", mode, partial(_best_win, mode)) for mode in LEVEL_OF}


@lru_cache(maxsize=16384)
def never_defended(moves: str) -> bool:
    """Whether the loser did not once block a three in a row, not even at the end."""
    own = taken = 0
    for number, mark in enumerate(moves):
        cell = playable(taken) & column_cells(int(mark))
        by_loser = (len(moves) - number) % 2 == 0  # The last disc is the winner's.
        if by_loser and cell & winning_moves(own ^ taken, taken):
            return False
        own, taken = own ^ taken, taken | cell
    return True


def _is_undefended(play: Play, seconds: float | None) -> bool:
    return never_defended(play.moves)


# This is what a duel looks like when one person plays both seats, or a friend lets them win.
# A beginner overlooks a three too. So it takes several such wins, and most of a player's.
UNDEFENDED = Doubt("prizes.staged.undefended", frozenset([DUEL]), _is_undefended, times=4, share=0.7)
