"""Every podium of an event, and playing off a tie on one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Protocol

from kiosk.config.direction import isolated
from kiosk.config.texts import Message, Problem
from kiosk.event.classes import class_order, year_of
from kiosk.event.options import options_of
from kiosk.event.prizes.places import (
    PLACES,
    contest_of,
    first_places,
    gives_prizes,
    played_off,
    prize_boards,
    prize_rows,
    winning_rows,
)
from kiosk.event.prizes.teams import CLASSES, all_class_rows
from kiosk.event.tournament.state import Final, decided_final, placings
from kiosk.records.boards import Board, Row, Rules
from kiosk.records.model import FEWEST_ENTRANTS, MOST_ENTRANTS, PlayOff
from kiosk.records.view import View

FINAL = "final"


class _Mode(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def ranked(self) -> bool: ...

    @property
    def computer(self) -> bool: ...


class Playable(Rules, Protocol):
    """What a play-off needs to know of a game."""

    @property
    def modes(self) -> Sequence[_Mode]: ...

    @property
    def fewest_wins(self) -> bool: ...


@dataclass(frozen=True)
class Podium:
    id: str
    """A game's chosen board has the game's id."""
    title: Message
    game: str
    board: Board | None
    """None for the final, whose rows have no score."""
    rows: tuple[Row, ...]
    """Best first. On the classes' podium, a row's player is a class."""
    year: str = ""

    @property
    def players(self) -> list[str]:
        return [row.player for row in self.rows]

    @property
    def rule(self) -> Message | str:
        return Message(f"{self.board.game}.boards.{self.board.id}.rule") if self.board else ""

    @property
    def ties(self) -> list[tuple[Row, ...]]:
        """Those that can be played off. Classes that are level share their place."""
        steps = (tuple(rows) for _, rows in groupby(self.rows, attrgetter("rank")))
        return [step for step in steps if len(step) > 1 and self.board is not CLASSES]


def podiums(records: View, games: Sequence[Rules], places: int = PLACES) -> list[Podium]:
    """Those with somebody on them: the final, the games, the classes, the year groups."""
    made = (make() for _, make in _makers(records, games, places))
    return [podium for podium in made if podium.rows]


def missing_podiums(records: View, games: Sequence[Rules]) -> list[tuple[Message, Message]]:
    """The title of each podium that an organiser would look for and that is empty, with the reason."""
    missing = []
    for game in games:
        boards = prize_boards(records, game)
        if boards and not any(winning_rows(records, board, PLACES) for board in boards):
            missing.append((Message(f"{game.id}.title"), _why_empty(records, game, boards)))
        for board in game.boards:
            if not gives_prizes(records, board) and records.standings(board):
                missing.append((_title_of(board), Message(f"prizes.off.{game.id}")))
    return missing


def _why_empty(records: View, game: Rules, boards: Sequence[Board]) -> Message:
    if not records.counts().get(game.id):
        return Message("prizes.empty.not_played")
    if any(row.score > 0 for board in boards for row in records.standings(board)):
        return Message("prizes.empty.no_pupil")
    rule = Message(f"{game.id}.boards.{boards[0].id}.rule")
    return Message("prizes.empty.frozen" if records.frozen else "prizes.empty.no_score", rule=rule)


def podium(records: View, games: Sequence[Rules], podium_id: str) -> Podium | None:
    """It may be empty. None if the event has no such podium."""
    return next((make() for known, make in _makers(records, games, PLACES) if known == podium_id), None)


def play_off_for(records: View, games: Sequence[Playable], podium_id: str, rank: int) -> PlayOff:
    """Draws a knockout among those who share this rank. The stations show it as they show a final."""
    found = podium(records, games, podium_id)
    if found is None or found.board is CLASSES:
        raise Problem("prizes.error.no_tie")
    board = found.board
    # The cut for the final lies below the podium.
    rows = first_places(prize_rows(records, board, found.year), rank) if board else found.rows
    if len(tied := [row for row in rows if row.rank == rank]) < FEWEST_ENTRANTS:
        raise Problem("prizes.error.no_tie")
    if len(tied) > MOST_ENTRANTS:
        raise Problem("prizes.error.large_tie", count=len(tied), most=MOST_ENTRANTS)
    game = next(game for game in games if game.id == found.game)
    modes = sorted(game.modes, key=lambda mode: (not mode.ranked, mode.computer))
    return PlayOff(
        seeds=tuple(row.player for row in tied),
        contest=contest_of(board) if board else FINAL,
        rank=rank,
        game=game.id,
        mode=(board and board.play_off) or modes[0].id,
        lowest_wins=game.fewest_wins or bool(board and board.lowest_wins),
    )


def tie_in_words(tied: Sequence[Row]) -> Message:
    return Message("prizes.menu.tie", rank=tied[0].rank, names=", ".join(isolated(row.name) for row in tied))


def _makers(records: View, games: Sequence[Rules], places: int) -> Iterator[tuple[str, Callable[[], Podium]]]:
    """Each id with a way to make its podium, since one is often all that is needed."""

    def of_games(year: str) -> Iterator[tuple[str, Callable[[], Podium]]]:
        for game in games:
            for number, board in enumerate(prize_boards(records, game)):
                own = (contest_of(board) if number else game.id) + (f"-{year}" if year else "")
                yield own, partial(_of_board, records, own, board, year, places, named=number > 0)

    if (final := decided_final(records)) and any(game.id == final.game for game in games):
        yield FINAL, partial(_of_final, records, final)
    yield from of_games("")
    yield CLASSES.id, partial(_of_classes, records, games)
    if options_of(records).prizes_by_year:
        for year in sorted({year_of(p.school_class) for p in records.players()} - {""}, key=class_order):
            yield from of_games(year)


def _of_final(records: View, final: Final) -> Podium:
    rows = (Row(rank, player, records.name_of(player), 0, 0) for rank, player in placings(records))
    kept = tuple(row for row in played_off(records, FINAL, rows) if row.rank <= PLACES)
    return Podium(FINAL, final.title, final.game, None, kept)


def _of_classes(records: View, games: Sequence[Rules]) -> Podium:
    """The last class is not called up as such, unless all are level."""
    rows = all_class_rows(records, games)
    places = min(PLACES, max(1, rows[-1].rank - 1)) if rows else 0
    title = Message(f"{CLASSES.game}.boards.{CLASSES.id}.title")
    return Podium(CLASSES.id, title, CLASSES.game, CLASSES, tuple(first_places(rows, places)))


def _title_of(board: Board) -> Message:
    game, title = Message(f"{board.game}.title"), Message(f"{board.game}.boards.{board.id}.title")
    return Message("final.of_board", game=game, board=title)


def _of_board(records: View, podium_id: str, board: Board, year: str, places: int, *, named: bool) -> Podium:
    title = _title_of(board) if named else Message(f"{board.game}.title")
    if year:
        title = Message("final.of_year", game=title, year=year)
    return Podium(
        podium_id, title, board.game, board, tuple(winning_rows(records, board, places, year)), year
    )
