"""Class against class.

A pupil earns points by their place on each game's main board, so that one tireless player cannot carry a
class. The sum is divided by the size of the class, so that a large class has no advantage.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kiosk.records.model import Board, Row, Rules
from kiosk.records.standings.view import View

CLASSES = Board("showcase", "classes", rate=lambda _: None, decimals=1)
"""Gives the rows of `class_rows` their texts and their format. It ranks no player."""

_POINTS_FOR_FIRST = 100
_SMALLEST_CLASS = 10  # Or a stray line in a class list would be a class of one, and unbeatable.


def class_rows(records: View, games: Sequence[Rules]) -> Sequence[Row]:
    """At most the better half, and never the last. A row's `games` is the number of pupils."""
    return _rows(records, records.revision, tuple(game.boards[0] for game in games))


def has_classes(records: View) -> bool:
    """Whether there are at least two to compare."""
    return len(_sizes(records, records.revision)) > 1


def class_order(name: str) -> tuple[str, str]:
    """Puts 5a before 10a."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(4), name.casefold()), name


@lru_cache(maxsize=1)
def _sizes(records: View, revision: int) -> Counter[str]:
    return Counter(player.school_class for player in records.players() if player.school_class)


@lru_cache(maxsize=1)
def _rows(records: View, revision: int, boards: tuple[Board, ...]) -> list[Row]:
    sizes = _sizes(records, revision)
    if len(sizes) < 2:
        return []
    points: Counter[str] = Counter()
    for board in boards:
        for row in _scoring_rows(records.standings(board)):
            if player := records.player(row.player):
                points[player.school_class] += _POINTS_FOR_FIRST + 1 - row.rank
    # Rounded first: classes that show the same figure share a rank.
    scores = {c: round(points[c] / max(size, _SMALLEST_CLASS), CLASSES.decimals) for c, size in sizes.items()}
    ladder = sorted(scores.values(), reverse=True)
    rows = sorted(Row(ladder.index(score) + 1, c, c, score, sizes[c]) for c, score in scores.items())
    lowest_shown = max(1, min(len(rows) // 2, rows[-1].rank - 1))
    return [row for row in rows if row.score > 0 and row.rank <= lowest_shown]


def _scoring_rows(rows: Sequence[Row]) -> Iterator[Row]:
    for row in rows:
        if row.rank > _POINTS_FOR_FIRST or row.score <= 0:
            return
        yield row
