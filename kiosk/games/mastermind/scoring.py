"""Points and boards.

One game of Mastermind is mostly luck, and whoever may try without end gets lucky. So the prizes go by the
best three of a player's first five codes. A further game can never lower anybody's points.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from kiosk.api import Board, Doubt, Entry, GameOption, Play
from kiosk.games.mastermind.rounds import FAILED

COUNTED_GAMES, ATTEMPTS = 3, 5
_FEW_TRIES = 4
JUNIOR_PRIZES = GameOption("mastermind.junior_prizes", (False, True))
"""Off by default, because the junior game is luck."""


def points_for(tries: int) -> int:
    """10 for the first try, 1 for the tenth, and none for a code that was not cracked."""
    return FAILED - tries


def _points(entries: Sequence[Entry], attempts: float = ATTEMPTS) -> int | None:
    games = [points_for(one.score) for one in entries if one.mode == "crack" and one.attempt <= attempts]
    return sum(sorted(games)[-COUNTED_GAMES:]) if games else None


def _mean_tries(attempts: float, entries: Sequence[Entry]) -> float | None:
    """The same order as the points. A game that is lost or missing counts as `FAILED`."""
    points = _points(entries, attempts)
    return None if points is None else (COUNTED_GAMES * FAILED - points) / COUNTED_GAMES


def _fewest_tries(mode: str, entries: Sequence[Entry]) -> int | None:
    """A lost game takes no place on the board."""
    return min((one.score for one in entries if one.mode == mode and one.score != FAILED), default=None)


def _has_junior_prizes(options: Mapping[str, object]) -> bool:
    return options.get(JUNIOR_PRIZES.name) is True


def _is_lucky(play: Play, seconds: float | None) -> bool:
    _secret, *guesses = play.moves.split()
    return len(guesses) <= _FEW_TRIES


# Each new nickname has five codes of its own, and a child can put her name to the lucky ones alone.
PICKED = Doubt("prizes.staged.picked", frozenset(["crack"]), _is_lucky, times=2, by_nickname=True)

_by_mean = partial(Board, "mastermind", lowest_wins=True, decimals=1, shown=False)
_by_tries = partial(Board, "mastermind", lowest_wins=True, counted="mastermind.screen.tries")
POINTS = Board("mastermind", "points", _points, play_off="crack", counted="app.points")
JUNIORS = _by_tries(
    "junior",
    partial(_fewest_tries, "junior"),
    own_prizes=True,
    prizes_if=_has_junior_prizes,
    play_off="junior",
)
BOARDS = (
    _by_mean("average", partial(_mean_tries, ATTEMPTS)),
    POINTS,
    _by_tries("fewest_tries", partial(_fewest_tries, "crack"), play_off="crack", shown=False),
    JUNIORS,
    _by_mean("best_three", partial(_mean_tries, float("inf"))),
)
