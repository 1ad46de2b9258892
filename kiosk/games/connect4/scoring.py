"""Points and boards. The totals reward playing a lot; the other boards cannot be farmed."""

from collections.abc import Sequence
from functools import partial

from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.rules import DRAW_POINTS, Position
from kiosk.records.model import Board, Entry, Play

DUEL = "duel"
LEVEL_OF = {f"level{level}": level for level in LEVELS}
"""By mode."""

_DUELS_COUNTED = 3


def scores(play: Play) -> tuple[int, ...]:
    people = [player is not None for player in play.players]
    if play.mode not in (DUEL, *LEVEL_OF) or people != [True, play.mode == DUEL] or play.first not in (0, 1):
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


TOTAL = Board("connect4", "total", _total)
DUELS = Board("connect4", "duels", _best_duels)
BEST_WINS = {mode: Board("connect4", mode, partial(_best_win, mode)) for mode in LEVEL_OF}
