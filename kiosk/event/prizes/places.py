"""A board as it counts for prizes: pupils only, and with the ties that were played off decided."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, takewhile
from operator import attrgetter

from kiosk.event.classes import year_of
from kiosk.event.tournament.bracket import Bracket
from kiosk.event.tournament.state import decided_play_offs
from kiosk.records.model import Board, Row
from kiosk.records.standings.view import View

PLACES = 3
"""On a podium."""


def contest_of(board: Board) -> str:
    """The name by which a play-off knows its board."""
    return f"{board.game}.{board.id}"


def pupil_rows(records: View, board: Board, year: str = "") -> Iterator[Row]:
    """Best first, ranked among themselves. Only the rows that are asked for are made."""

    def competes(row: Row) -> bool:
        player = records.player(row.player)
        in_year = not year or (player is not None and year_of(player.school_class) == year)
        return in_year and records.group_of(row.player) == "pupil"

    return ranked_anew(filter(competes, records.standings(board)))


def prize_rows(records: View, board: Board, year: str = "") -> Iterator[Row]:
    return played_off(records, contest_of(board), pupil_rows(records, board, year))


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
    place = {records.owner_of(player): rank for rank, player in play_off.all_placings}
    for rank, group in groupby(rows, attrgetter("rank")):
        tied = list(group)
        if all(row.player in place for row in tied):
            tied.sort(key=lambda row: place[row.player])
            order = [place[row.player] for row in tied]
            tied = [row._replace(rank=rank + order.index(place[row.player])) for row in tied]
        yield from tied
