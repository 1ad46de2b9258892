"""Points and boards.

The totals reward playing a lot, and one person on both seats can fill them. So the ladder decides the prizes:
only a better win moves a player up there.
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
_DUEL_RUNGS = 98
"""The ladder has one rung for each rival beaten in a duel, between those of level 1 and level 2."""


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
    return max((win.score for win in _wins(entries) if win.mode == mode), default=None)


def _best_duels(entries: Sequence[Entry]) -> int | None:
    best: dict[object, int] = {}
    for entry in entries:
        if entry.mode == DUEL:
            best[entry.rivals] = max(entry.score, best.get(entry.rivals, 0))
    return sum(sorted(best.values())[-_DUELS_COUNTED:]) or None


def _wins(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.score > DRAW_POINTS]


def _highest_level(entries: Sequence[Entry]) -> int | None:
    wins = (win for win in _wins(entries) if win.mode in LEVEL_OF)
    return max((_RUNG * LEVEL_OF[win.mode] + win.score for win in wins), default=None)


def _highest_rung(entries: Sequence[Entry]) -> int | None:
    """Anybody can stage a duel, so no number of them reaches a win against level 2."""
    wins = _wins(entries)
    rivals = {win.rivals for win in wins if win.mode == DUEL}
    rungs = {mode: level + _DUEL_RUNGS * (level > 1) for mode, level in LEVEL_OF.items()}
    rungs[DUEL] = 1 + min(len(rivals), _DUEL_RUNGS)
    return max((_RUNG * rungs[win.mode] + win.score for win in wins if win.mode in rungs), default=None)


def _moves(points: int) -> Message:
    return Message("connect4.moves", count=WIN_BASE - points)


def _level_feat(score: float) -> Feat:
    level, points = divmod(int(score), _RUNG)
    mode = f"level{level}"
    name, moves = Message(f"connect4.modes.{mode}.name"), _moves(points)
    sentence = Message("feats.computer", name=name, level=level, levels=len(LEVELS), count=WIN_BASE - points)
    return Feat(mode, moves, Message("app.feat", opponent=name, detail=moves), sentence)


def _rung_feat(score: float) -> Feat:
    rung, points = divmod(int(score), _RUNG)
    if 1 <= (rivals := rung - 1) <= _DUEL_RUNGS:
        detail = Message("feats.rivals", count=rivals, moves=_moves(points))
        return Feat(DUEL, detail, detail, Message("feats.duels", count=rivals, moves=_moves(points)))
    return _level_feat(score - _RUNG * _DUEL_RUNGS * (rung > 1))


_points_board = partial(Board, "connect4", counted="app.points")
TOTAL = _points_board("total", _total)
DUELS = _points_board("duels", _best_duels)
BEST_WINS = {mode: _points_board(mode, partial(_best_win, mode)) for mode in LEVEL_OF}
LADDER = Board("connect4", "best_win", _highest_rung, feat=_rung_feat, default_prizes=True)
COMPUTER_LADDER = Board("connect4", "ladder", _highest_level, feat=_level_feat, shown=False)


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
