"""The boards that decide the prizes: pupils only, with played-off ties decided, and who enters a knockout."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, takewhile
from operator import attrgetter

from kiosk.event.classes import year_of
from kiosk.event.final import Bracket, decided_play_offs
from kiosk.records.boards import Board, Row, Rules
from kiosk.records.model import MOST_ENTRANTS
from kiosk.records.view import View


def board_choices(game: Rules) -> list[Board]:
    """The boards between which the organiser chooses. The first holds without a choice."""
    main, *others = (board for board in game.boards if board.shown)
    choices = [main, *(board for board in others if not (main.own_prizes or board.own_prizes))]
    return sorted(choices, key=lambda board: not board.default_prizes)


def prize_board(records: View, game: Rules) -> Board:
    """The board of the game's main podium."""
    return next(iter(prize_boards(records, game)), game.boards[0])


def prize_boards(records: View, game: Rules) -> list[Board]:
    """The chosen board, and then those that have prizes of their own.

    An earlier event may have chosen a board that is no longer on offer. It keeps its winners.
    """
    stored = (board for board in game.boards if board.id == records.options().get(f"{game.id}.prizes"))
    boards = [next(stored, board_choices(game)[0]), *(board for board in game.boards if board.own_prizes)]
    return [board for board in dict.fromkeys(boards) if gives_prizes(records, board)]


def gives_prizes(records: View, board: Board) -> bool:
    """False if the event's options keep this board from having a podium."""
    return board.prizes_if is None or board.prizes_if(records.options())


PLACES = 3
"""On a podium."""


def contest_of(board: Board) -> str:
    """The name by which a play-off knows its board."""
    return f"{board.game}.{board.id}"


def pupil_rows(records: View, board: Board, year: str = "") -> Iterator[Row]:
    """Best first, ranked among themselves and the vacant places. Only the rows asked for are made."""

    def competes(row: Row) -> bool:
        in_year = not year or year_of(records.class_of(row.player)) == year
        return in_year and records.group_of(row.player) == "pupil"

    return ranked_anew(filter(competes, records.standings(board, with_vacant=True)))


def prize_rows(records: View, board: Board, year: str = "") -> Iterator[Row]:
    rows = played_off(records, contest_of(board), pupil_rows(records, board, year))
    return (row for row in rows if not records.is_vacant(row.player))


def winning_rows(records: View, board: Board, places: int, year: str = "") -> list[Row]:
    """Nobody is named as the last, unless that is a place on the podium."""
    rows = first_places(prize_rows(records, board, year), places)
    if rows and rows[-1].rank > PLACES and not any(islice(prize_rows(records, board, year), len(rows), None)):
        return [row for row in rows if row.rank < rows[-1].rank]
    return rows


def first_places(rows: Iterable[Row], places: int) -> list[Row]:
    """A game without a point wins nothing."""
    return list(takewhile(lambda row: row.rank <= places and row.score > 0, rows))


def ranked_anew(rows: Iterable[Row]) -> Iterator[Row]:
    """Closes the gaps that others have left. Those who shared a rank still do."""
    rank = former = 0
    for place, row in enumerate(rows, start=1):
        if row.rank != former:
            rank, former = place, row.rank
        yield row if rank == former else row._replace(rank=rank)


def played_off(records: View, contest: str, rows: Iterable[Row]) -> Iterator[Row]:
    for bracket in decided_play_offs(records, contest):
        rows = _decided_by(records, bracket, rows)
    return iter(rows)


def _decided_by(records: View, play_off: Bracket, rows: Iterable[Row]) -> Iterator[Row]:
    """A play-off decides a tie only if all who are in that tie took part."""
    place = {records.owner_of(player): rank for rank, player in reversed(play_off.placings)}
    for rank, group in groupby(rows, attrgetter("rank")):
        tied = list(group)
        if all(row.player in place for row in tied):
            tied.sort(key=lambda row: place[row.player])
            order = [place[row.player] for row in tied]
            tied = [row._replace(rank=rank + order.index(place[row.player])) for row in tied]
        yield from tied


def best_pupils(records: View, game: Rules, count: int) -> list[str]:
    rows = islice(prize_rows(records, prize_board(records, game)), count)
    return [row.player for row in rows if row.score > 0]


def tie_at_the_cut(records: View, game: Rules, count: int) -> list[Row]:
    """All who are level with the last of the `best_pupils`, if there is no room for some of them."""
    rows = first_places(prize_rows(records, prize_board(records, game)), count)
    return [row for row in rows if row.rank == rows[-1].rank] if len(rows) > count else []


def seeded(records: View, board: Board, players: Iterable[str]) -> list[str]:
    """Puts players in the order of the board, each once. Those who are level keep their order."""

    def rank(player: str) -> float:
        row = records.row_of(board, player)
        return row.rank if row else float("inf")

    return sorted(dict.fromkeys(players), key=rank)


def class_champions(records: View, game: Rules) -> list[str]:
    """The best pupil of each class that has scored, as far as a bracket has room."""
    champions: dict[str, str] = {}
    for row in prize_rows(records, prize_board(records, game)):
        if row.score > 0 and (player := records.player(row.player)) and player.school_class:
            champions.setdefault(player.school_class, player.id)
    return list(islice(champions.values(), MOST_ENTRANTS))
