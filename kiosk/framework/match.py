"""One game between its players: saved after every move, and recorded exactly once."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from kiosk.framework.context import IN_USE, Context
from kiosk.framework.game import Ending, Game, Mode
from kiosk.records.boards import Board
from kiosk.records.model import GiveUp, Play, Result, new_id
from kiosk.records.station import station_id
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art

_SAVED = "saved-game"
_UNUSABLE = "set-aside-game"
_PUT_ASIDE = "put-aside-"
_MOST_RESUMES = 3

log = logging.getLogger(__name__)


class _State(msgspec.Struct, frozen=True):
    id: str
    """Becomes the result's id, so that a resumed game cannot count twice."""
    play: Play
    ranked: bool
    round: int = 0
    resumes: int = 0
    """How often it was resumed without a move being made."""
    occasion: str = ""
    station: str = ""
    clearings: frozenset[str] = frozenset()
    """Those that were known when it was saved. A further one has cleared this match too."""
    earlier: tuple[str, ...] = ()
    """The results of the games before it, since the start page."""


def winner_of(result: Result) -> int | None:
    """Returns the seat that has won a duel, or None after a draw."""
    best = max(result.scores)
    return result.scores.index(best) if result.scores.count(best) == 1 else None


class Match:
    def __init__(self, ctx: Context, state: _State) -> None:
        self.ctx = ctx
        self.game: Game = ctx.game(state.play.game)
        self.mode: Mode = self.game.mode_at(ctx.records, state.play.mode)
        self.occasion = state.occasion
        self.round = state.round
        """0 for the first game of these players, 1 for their rematch."""
        self.result: Result | None = None
        self.ending: Ending | None = None
        self.best_before: dict[Board, float] = {}
        """After `finish`: the best score that each board had without this game."""
        self._state = state
        self._saving: Future[None] | None = None
        self._began_at: float | None = None
        """Unknown for a game that was resumed."""
        self._running = False

    @classmethod
    def new(
        cls,
        ctx: Context,
        game: Game,
        mode: Mode,
        players: tuple[str, ...],
        *,
        first: int = 0,
        occasion: str = "",
    ) -> "Match":
        """`players` are the people's ids. A match with an `occasion`, such as a final, has no rematch."""
        seats = (*players, None) if mode.computer else players
        play = Play(game=game.id, mode=mode.id, players=seats, first=first)
        return cls(ctx, _State(new_id(), play, mode.ranked, occasion=occasion))

    @classmethod
    def load(cls, ctx: Context, dumped: str) -> "Match":
        """Raises ValueError if the text is damaged, or names a game or a mode that is not there."""
        try:
            return cls(ctx, msgspec.json.decode(dumped, type=_State))
        except msgspec.DecodeError as error:
            raise ValueError("this is no saved match") from error

    @classmethod
    def interrupted(cls, ctx: Context) -> "Match | None":
        """The match that a crash or a power cut ended, unless it cannot be read or keeps crashing."""
        saved = ctx.records.local.get(_SAVED)
        if saved is None:
            return None
        cause = "it was resumed too often"
        try:
            match = cls.load(ctx, saved)
            if match.is_cleared:
                return None
            if match.is_complete():
                match.finish(match.play.moves)
                return None
            if match._state.resumes < _MOST_RESUMES:
                return match
        except Exception as error:  # Whatever a game makes of it, the kiosk has to start.
            cause = type(error).__name__
        log.warning("The saved game cannot be continued and is set aside: %s", cause)
        ctx.records.add(local={_SAVED: None, _UNUSABLE: saved})
        return None

    @property
    def id(self) -> str:
        return self._state.id

    @property
    def play(self) -> Play:
        return self._state.play

    @property
    def players(self) -> tuple[str | None, ...]:
        """Who has each seat now: a nickname may have got a name after the game."""
        return tuple(player and self.ctx.records.owner_of(player) for player in self.play.players)

    @property
    def ranked(self) -> bool:
        return self._state.ranked

    @property
    def sitting(self) -> list[Result]:
        """The games that have been played in a row since the start page, oldest first."""
        return list(filter(None, map(self.ctx.records.result, (*self._state.earlier, self.id))))

    @property
    def is_cleared(self) -> bool:
        """Whether some station has cleared the rehearsal, or erased a player, since this match was saved."""
        records = self.ctx.records
        named = all(records.player(player) for player in self.play.players if player)
        return not (named and records.clearings() <= self._state.clearings)

    @property
    def stored(self) -> bool:
        """Whether the result may be shown."""
        return self._saving is not None and self._saving.done()

    def name(self, seat: int) -> str:
        return self.ctx.seat_name(self.play, self.players[seat])

    def animal(self, seat: int) -> Art | None:
        """The picture that belongs beside the seat's name; for the computer, its character."""
        player = self.players[seat]
        return animal_of_player(self.ctx.records, player) if player else self.mode.art

    def live_name(self, seat: int) -> "LiveName":
        return LiveName(self, seat)

    def series(self) -> list[int]:
        """Counts each seat's wins in the sitting's duels between these players."""
        winners = [winner_of(result) for result in self.sitting if result.play.players == self.players]
        return [winners.count(seat) for seat in range(len(self.players))]

    def streak(self, seat: int) -> int:
        """Counts the people whom a seat has beaten in a row. Beating a friend again adds nothing."""
        decided = (result for result in reversed(self.sitting) if winner_of(result) is not None)
        won = takewhile(lambda result: winner_of(result) == seat, decided)
        return len({result.play.players[1 - seat] for result in won} - {None})

    def start(self, *, resumed: bool = False) -> None:
        """From now on it is the game that a restart offers to resume."""
        if self.ctx.brand_new:
            self.ctx.records.station.set(IN_USE, True)
        self._running = True
        self._began_at = None if self.play.moves else self.ctx.now
        state, here = self._state, station_id(self.ctx.records.folder)
        if state.station != here and (resumed or state.station):  # A cloned card makes a game of its own.
            state = replace(state, id=new_id())
        self._store(replace(state, resumes=state.resumes + resumed, station=here))

    def open(self, *, resumed: bool = False) -> None:
        """Starts the match, and puts its game on the screen in place of all that is there."""
        aside = _keys_of(self)
        self.start(resumed=resumed)
        if aside:  # It has been saved as the running match first, so that no power cut can lose it.
            self.ctx.records.add(local=dict.fromkeys(aside))
        self.ctx.home()
        self.ctx.push(self.game.scene(self))

    def rematch(self) -> "Match":
        first = (self.play.first + 1) % len(self.play.players)
        play = replace(self.play, players=self.players, moves="", first=first)
        return self._followed_by(play, self.mode, self.round + 1)

    def challenged(self, seat: int, challenger: str) -> "Match":
        """A new match, in which the challenger takes this seat and begins."""
        players = (*self.players[:seat], challenger, *self.players[seat + 1 :])
        return self._followed_by(replace(self.play, players=players, moves="", first=seat), self.mode, 0)

    def in_mode(self, mode: Mode) -> "Match":
        """A new match of the same people, in which the first seat begins."""
        match = Match.new(self.ctx, self.game, mode, tuple(filter(None, self.players)))
        return self._followed_by(match.play, mode, self.round + (self.result is not None))

    def _followed_by(self, play: Play, mode: Mode, round: int) -> "Match":
        earlier = (*self._state.earlier, self.id)
        return Match(self.ctx, _State(new_id(), play, mode.ranked, round, earlier=earlier))

    def dump(self) -> str:
        """All that `load` needs to go on with it."""
        return msgspec.json.encode(self._state).decode()

    def save(self, moves: str) -> None:
        """Call it after every move, with all that is needed to continue."""
        if moves != self.play.moves:
            self._store(replace(self._state, play=replace(self.play, moves=moves), resumes=0))

    def unrank(self) -> None:
        self._give_up()
        self._store(replace(self._state, ranked=False))

    def finish(self, moves: str) -> Result:
        """Records the result. Call it with the last move, before any animation."""
        if self.result is None:
            self._state = replace(self._state, play=replace(self.play, moves=moves))
            scores = self.game.scores(self.play)
            label = self.ctx.clock.wall().isoformat(timespec="seconds")
            took = None if self._began_at is None else round(self.ctx.now - self._began_at, 1)
            self.result = Result(
                id=self.id, play=self.play, scores=scores, ranked=self.ranked, at=label, seconds=took
            )
            tops = ((board, self.ctx.records.standings(board)) for board in self.game.boards)
            self.best_before = {board: rows[0].score for board, rows in tops if rows}
            self._saving = self.ctx.records.add(self.result, local={_SAVED: None})
        return self.result

    def show(self, ending: Ending) -> None:
        """After `finish`. The app opens the result screen as soon as the result is on the disk."""
        self.ending = ending

    def abandon(self) -> None:
        """There will be nothing to resume. A game that was played to its end still counts; no other does."""
        if self.is_complete():
            self.finish(self.play.moves)
        else:
            self._give_up()
            self.ctx.records.set_local(_SAVED, None)

    def is_complete(self) -> bool:
        try:
            self.game.scores(self.play)
        except (ValueError, LookupError):  # A game may look for a last move that is not there yet.
            return False
        return True

    def _give_up(self) -> None:
        """A game that a power cut ended, and that nobody has resumed, is not running and costs nothing."""
        at_stake, self._running = self._running and self.mode.at_stake, False
        if self.ranked and at_stake and at_stake(self.play) and not self.is_cleared:
            people = filter(None, self.play.players)
            self.ctx.records.add(*(GiveUp(game=self.game.id, mode=self.mode.id, player=p) for p in people))

    def _store(self, state: _State) -> None:
        self._state = replace(state, clearings=self.ctx.records.clearings())
        self.ctx.records.set_local(_SAVED, self.dump())


@dataclass(frozen=True)
class LiveName:
    """A value for a `Message`: the name that a seat has at the moment when the message is shown."""

    match: Match
    seat: int

    def __str__(self) -> str:
        return self.match.name(self.seat)


def put_aside(match: Match) -> None:
    """Frees the kiosk for others. The match stays on this station until it is resumed, if it has a move."""
    if match.play.moves:
        records = match.ctx.records
        last = max(
            (int(key.removeprefix(_PUT_ASIDE)) for key in records.local if key.startswith(_PUT_ASIDE)),
            default=0,
        )
        records.add(local=dict.fromkeys(_keys_of(match)) | {f"{_PUT_ASIDE}{last + 1:06}": match.dump()})
    match.abandon()
    match.ctx.home()


def matches_aside(ctx: Context, game: Game) -> list[Match]:
    """The latest first, without those that cannot be read, or have been recorded or cleared."""
    matches, records = [], ctx.records
    for key in sorted((key for key in records.local if key.startswith(_PUT_ASIDE)), reverse=True):
        with suppress(ValueError):
            matches.append(Match.load(ctx, records.local[key]))
    return [
        match
        for match in matches
        if match.game is game and not (records.result(match.id) or match.is_cleared)
    ]


def _keys_of(match: Match) -> list[str]:
    saved = match.ctx.records.local
    return [key for key in saved if key.startswith(_PUT_ASIDE) and match.id in saved[key]]
