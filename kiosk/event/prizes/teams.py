"""Class against class, and pupils against teachers.

A player earns points by their place on each prize board, so that one tireless player cannot carry a team.
A class's sum is divided by its size, so that a large class has no advantage.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from kiosk.config.texts import Texts
from kiosk.event.classes import class_order
from kiosk.event.prizes.places import first_places, prize_boards, pupil_rows, ranked_anew
from kiosk.records.boards import Board, Row, Rules
from kiosk.records.view import View

# These give the teams' rows their texts and their format. They rank no player.
CLASSES = Board("showcase", "classes", rate=lambda _: None, decimals=1)
GROUPS = Board("showcase", "groups", rate=lambda _: None)
TEAM_BOARDS = (CLASSES, GROUPS)

_POINTS_FOR_FIRST = 100
_SMALLEST_CLASS = 10  # Or a stray line in a class list would be a class of one, and unbeatable.
_SIDES = ("pupil", "teacher")
_BEST_OF_A_SIDE = 3


def team_boards(records: View) -> list[Board]:
    """Those that have two teams to compare."""
    there = {CLASSES: len(records.class_sizes()) > 1, GROUPS: records.teachers_play()}
    return [board for board in TEAM_BOARDS if there[board]]


def team_rows(records: View, games: Sequence[Rules], board: Board, t: Texts) -> Sequence[Row]:
    """What may be shown of one of the `TEAM_BOARDS`."""
    if board is CLASSES:
        return class_rows(records, games)
    rows = records.once((GROUPS, *games), lambda: _group_rows(records, games))
    return [row._replace(name=t(f"showcase.groups.{row.player}")) for row in rows]


def class_rows(records: View, games: Sequence[Rules]) -> Sequence[Row]:
    """For the public: at most the better half, and never the last."""
    rows = all_class_rows(records, games)
    lowest_shown = max(1, min(len(rows) // 2, rows[-1].rank - 1)) if rows else 0
    return first_places(rows, lowest_shown)


def all_class_rows(records: View, games: Sequence[Rules]) -> Sequence[Row]:
    """A row's `games` is the number of pupils. It takes two classes to make a list."""
    boards, sizes = _boards(records, games), records.class_sizes()

    def ranked() -> list[Row]:
        points: Counter[str] = Counter()
        for board in boards:
            for row in first_places(pupil_rows(records, board), _POINTS_FOR_FIRST):
                points[records.class_of(row.player)] += _POINTS_FOR_FIRST + 1 - row.rank
        # Rounded first: classes that show the same figure share a rank.
        scores = {c: round(points[c] / max(n, _SMALLEST_CLASS), CLASSES.decimals) for c, n in sizes.items()}
        return _ranked(scores, sizes)

    return records.once((CLASSES, boards), ranked) if len(sizes) > 1 else []


def _group_rows(records: View, games: Sequence[Rules]) -> list[Row]:
    """On each board where both sides have scored, their best meet. So the numbers of a side matter little."""
    points: Counter[str] = Counter()
    for board in _boards(records, games) if records.teachers_play() else ():
        teams = [_best_of(records, board, side) for side in _SIDES]
        size = min(map(len, teams))
        for row in ranked_anew(sorted(row for team in teams for row in team[:size])):
            points[records.group_of(row.player)] += 2 * _BEST_OF_A_SIDE + 1 - row.rank
    return _ranked(points, Counter())


def _boards(records: View, games: Sequence[Rules]) -> tuple[Board, ...]:
    return tuple(board for game in games for board in prize_boards(records, game))


def _best_of(records: View, board: Board, side: str) -> list[Row]:
    rows = records.standings(board, with_vacant=True)
    own = (row for row in rows if row.score > 0 and records.group_of(row.player) == side)
    return list(islice(own, _BEST_OF_A_SIDE))


def _ranked(scores: Mapping[str, float], sizes: Mapping[str, int]) -> list[Row]:
    best_first = sorted(scores.values(), reverse=True)
    rows = (
        Row(best_first.index(score) + 1, team, team, score, sizes[team]) for team, score in scores.items()
    )
    return sorted(rows, key=lambda row: (row.rank, class_order(row.name)))
