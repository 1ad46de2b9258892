"""A round of the party: how it is stored, how long it may take, and who stands on the podium."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from kiosk.api import BUTTONS, Play
from kiosk.games.bowling.screen.throw import LaneState, Shot, swing

# Three frames have seven balls at most. With these times, a round stays under a minute.
JOIN_SECONDS = 9.0
AIM_SECONDS = 4.4
"""Then the lane throws by itself. By then the line has passed the pins three times, and is at the edge."""
BALL_SECONDS = 2.7

_MIDDLE = 4
_REACH = 0.85  # Of the single lane's swing. The line turns at the corner pin, short of the gutter.
_PODIUM = 3


def moves_of(lanes: Mapping[int, LaneState]) -> str:
    """Writes each button with its own game, as in `2=X7:058 5=4591`."""
    return " ".join(f"{button}={lane.moves}" for button, lane in lanes.items())


def lanes_of(play: Play) -> dict[int, LaneState]:
    """Returns each button's game, in the order of the seats. Raises ValueError for an impossible play."""
    parts = [part.split("=") for part in play.moves.split()]
    alone = replace(play, players=play.players[:1], first=0)
    lanes = {int(button): LaneState.of(replace(alone, moves=moves)) for button, moves in parts}
    if list(lanes) != [b for b in BUTTONS if b in lanes] or not len(parts) == len(lanes) == len(play.players):
        raise ValueError("each player needs a button of their own, from left to right")
    return lanes


def shot_after(seconds: float, state: LaneState) -> Shot:
    """Returns where a ball goes that has waited so long.

    The line starts at an edge, so whoever hammers hits little. It is the same for every lane.
    """
    side = -1 if len(state.lane.rolls) % 2 else 1
    return Shot(_MIDDLE, side * _REACH * swing(seconds))


def places(totals: Sequence[int]) -> list[int | None]:
    """Gives the best three their place. Whoever has beaten nobody gets none, so that nobody is shown last."""
    ranks = [1 + sum(other > total for other in totals) for total in totals]
    return [rank if rank == 1 or (rank <= _PODIUM and rank < max(ranks)) else None for rank in ranks]


def round_state(lanes: dict[int, LaneState]) -> dict[str, Any]:
    """What a replay's `state` says about a round, also on the podium."""
    return {
        "buttons": list(lanes),
        "rolls": [list(state.lane.rolls) for state in lanes.values()],
        "totals": [state.lane.game.score_so_far() for state in lanes.values()],
        "ready": [],
    }
