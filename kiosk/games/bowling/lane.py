"""The kinds of bowling with their boards, and the turns and corrections of several players on one lane."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from kiosk.api import Board, Entry, Play
from kiosk.games.bowling.rules import PINS, TEN_PIN, BowlingGame, Size

LANE_PINS = (10, 9, 6)
LANE_FRAMES = (10, 5, 3)
SCREEN_FRAMES = (5, 10)


class Kind(NamedTuple):
    size: Size
    on_screen: bool = False
    bumpers: bool = False
    together: bool = False

    @property
    def mode_id(self) -> str:
        if self.together:
            return "party"
        if self.on_screen:
            return f"screen-{self.size.frames}" + ("-bumpers" if self.bumpers else "")
        return "lane" if self.size == TEN_PIN else f"lane-{self.size.pins}x{self.size.frames}"

    @property
    def board_id(self) -> str:
        """The board on which this kind is ranked.

        Bumpers have no board of their own: anybody may use them, and they do not help to a strike.
        """
        return "best" if self == Kind(TEN_PIN) else self._replace(bumpers=False).mode_id


PARTY = Kind(Size(PINS, 3), on_screen=True, together=True)
KINDS = (
    *(Kind(Size(pins, frames)) for pins in LANE_PINS for frames in LANE_FRAMES),
    *(Kind(Size(PINS, frames), True, bumpers) for frames in SCREEN_FRAMES for bumpers in (False, True)),
    PARTY,
)
_KIND_OF_MODE = {kind.mode_id: kind for kind in KINDS}


def kind_of(mode_id: str) -> Kind:
    if mode_id not in _KIND_OF_MODE:
        raise ValueError(f"bowling has no mode {mode_id!r}")
    return _KIND_OF_MODE[mode_id]


def _best_game(mode_ids: frozenset[str], entries: Sequence[Entry]) -> int | None:
    return max((entry.score for entry in entries if entry.mode in mode_ids), default=None)


def _has_real_lane(options: Mapping[str, object]) -> bool:
    """Anybody can type twelve strikes, so the score keeper gives prizes only where a lane is watched."""
    return options.get("bowling.real_lane") is True or options.get("bowling.kinds") == "real"


def _board(kind: Kind) -> Board:
    mode_ids = frozenset(one.mode_id for one in KINDS if one.board_id == kind.board_id)
    return Board(
        "bowling",
        kind.board_id,
        partial(_best_game, mode_ids),
        own_prizes=not kind.together,  # Three frames are too few to tell skill from luck.
        play_off=min(mode_ids),
        counted="app.points",
        prizes_if=None if kind.on_screen else _has_real_lane,
    )


BOARDS = {kind.board_id: _board(kind) for kind in KINDS}


MOST_PLAYERS = 6
_MOST_BALLS = 21 * MOST_PLAYERS
_COUNTS = "0123456789X"
_FORMER = "<"


class Ball(NamedTuple):
    turn: int
    """Counts the frames of all players, in the order of play."""
    seat: int
    frame: int
    number: int
    """In its frame, from 1."""
    standing: int
    """Before the ball."""
    pins: int
    mark: str


@dataclass(frozen=True)
class Lane:
    """Never changes: a ball or a correction gives a new lane."""

    seats: int
    first: int = 0
    rolls: tuple[int, ...] = ()
    """Everybody's, in the order of play."""
    former: "Lane | None" = field(default=None, repr=False)
    """During a correction, the lane before it. Its later balls can be kept instead of entered again."""
    size: Size = TEN_PIN

    @classmethod
    def of(cls, play: Play) -> "Lane":
        """Raises ValueError for an impossible play."""
        if not play.first < len(play.players) <= MOST_PLAYERS:
            raise ValueError("bowling takes one to six players, one of whom begins")
        size = kind_of(play.mode).size
        lane, *former = (
            cls(len(play.players), play.first, tuple(map(_COUNTS.index, moves)), size=size)
            for moves in play.moves.split(_FORMER, 1)
        )
        for part in (lane, *former):
            if len(part.rolls) > _MOST_BALLS:
                raise ValueError("no game of bowling has so many balls")
            _replay(part.seats, part.first, size, part.rolls)
        return replace(lane, former=former[0]) if former else lane

    @property
    def moves(self) -> str:
        """A character for each ball, with X for ten. During a correction, `<` and the former balls follow."""
        own = "".join(_COUNTS[pins] for pins in self.rolls)
        return own + _FORMER + self.former.moves if self.former else own

    @property
    def games(self) -> tuple[BowlingGame, ...]:
        """The game of each seat. They are shared, and must not be changed."""
        return self._replayed.games

    @property
    def balls(self) -> tuple[Ball, ...]:
        return self._replayed.balls

    @property
    def seat(self) -> int:
        """Who bowls next."""
        return (self.first + self._replayed.turn) % self.seats

    @property
    def game(self) -> BowlingGame:
        """That of the player who bowls next."""
        return self.games[self.seat]

    @property
    def over(self) -> bool:
        return self.game.over

    @cached_property
    def taken_back(self) -> tuple[Ball, ...]:
        """The balls that a correction has removed, and that still fit."""
        if self.former is None:
            return ()
        turn = self._replayed.turn
        entered = tuple(ball for ball in self.balls if ball.turn == turn)
        before = tuple(ball for ball in self.former.balls if ball.turn == turn)
        rest = before[len(entered) :] if before[: len(entered)] == entered else ()
        return rest + tuple(ball for ball in self.former.balls if ball.turn > turn)

    @property
    def next_before(self) -> Ball | None:
        """What the next ball was before it was taken back."""
        return next((ball for ball in self.taken_back if ball.turn == self._replayed.turn), None)

    def state(self) -> dict[str, Any]:
        """The `game` entry of a replay's `state`."""
        return {
            "rolls": [list(game.rolls) for game in self.games],
            "totals": [game.running_total() for game in self.games],
            "seat": None if self.over else self.seat,
        }

    def roll(self, pins: int) -> "Lane":
        lane = replace(self, rolls=(*self.rolls, pins))
        return lane if lane.taken_back else lane.drop_later()

    def undo(self) -> "Lane":
        return replace(self, rolls=self.rolls[:-1], former=self.former or self)

    def keep_later(self) -> "Lane":
        """Ends a correction, once its frame is whole again. Frames do not depend on each other."""
        return replace(self, rolls=self.rolls + tuple(ball.pins for ball in self.taken_back), former=None)

    def drop_later(self) -> "Lane":
        return replace(self, former=None)

    def completed(self) -> "Lane | None":
        """The whole game, if there is one: as it is, as corrected, or as it was before the correction."""
        corrected = self.keep_later() if self.game.ball == 1 else None
        return next((lane for lane in (self, corrected, self.former) if lane and lane.over), None)

    @cached_property
    def _replayed(self) -> "_Replayed":
        return _replay(self.seats, self.first, self.size, self.rolls)


class _Replayed(NamedTuple):
    games: tuple[BowlingGame, ...]
    balls: tuple[Ball, ...]
    turn: int


@lru_cache(maxsize=32)
def _replay(seats: int, first: int, size: Size, rolls: tuple[int, ...]) -> _Replayed:
    """Works out everybody's game from the rolls.

    It builds on the lane of a ball ago, so that a new ball costs the same late in a game as early.
    """
    if not rolls:
        return _Replayed(tuple(BowlingGame((), *size) for _ in range(seats)), (), 0)
    games, balls, turn = _replay(seats, first, size, rolls[:-1])
    seat, pins = (first + turn) % seats, rolls[-1]
    before = games[seat]
    ball = Ball(turn, seat, before.frame, before.ball, before.standing, pins, before.mark(pins))
    after = BowlingGame((*before.rolls, pins), *size)
    games = (*games[:seat], after, *games[seat + 1 :])
    return _Replayed(games, (*balls, ball), turn + (after.over or after.ball == 1))
