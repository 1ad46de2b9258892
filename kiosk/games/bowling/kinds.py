"""The kinds of bowling, the mode under which each is stored, and the board on which it is ranked."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kiosk.games.bowling.rules import PINS, TEN_PIN, Size
from kiosk.records.model import Board, Entry

LANE_PINS = (10, 9, 6)
LANE_FRAMES = (10, 5, 3)
SCREEN_FRAMES = (5, 10)


class Kind(NamedTuple):
    size: Size
    on_screen: bool = False
    bumpers: bool = False

    @property
    def mode_id(self) -> str:
        if self.on_screen:
            return f"screen-{self.size.frames}" + ("-bumpers" if self.bumpers else "")
        return "lane" if self.size == TEN_PIN else f"lane-{self.size.pins}x{self.size.frames}"

    @property
    def board_id(self) -> str:
        """Bumpers have no board of their own: anybody may use them, and they do not help to a strike."""
        return "best" if self == Kind(TEN_PIN) else self._replace(bumpers=False).mode_id


KINDS = (
    *(Kind(Size(pins, frames)) for pins in LANE_PINS for frames in LANE_FRAMES),
    *(Kind(Size(PINS, frames), True, bumpers) for frames in SCREEN_FRAMES for bumpers in (False, True)),
)
_KIND_OF_MODE = {kind.mode_id: kind for kind in KINDS}


def kind_of(mode_id: str) -> Kind:
    if mode_id not in _KIND_OF_MODE:
        raise ValueError(f"bowling has no mode {mode_id!r}")
    return _KIND_OF_MODE[mode_id]


def _best_game(mode_ids: frozenset[str], entries: Sequence[Entry]) -> int | None:
    return max((entry.score for entry in entries if entry.mode in mode_ids), default=None)


def _board(board_id: str) -> Board:
    mode_ids = frozenset(kind.mode_id for kind in KINDS if kind.board_id == board_id)
    return Board("bowling", board_id, partial(_best_game, mode_ids), own_prizes=True, play_off=min(mode_ids))


BOARDS = {kind.board_id: _board(kind.board_id) for kind in KINDS}
