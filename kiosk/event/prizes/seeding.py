"""Who has earned a place in a knockout, best first."""

from collections.abc import Iterable
from itertools import islice

from kiosk.event.prizes.choice import prize_board
from kiosk.event.prizes.places import prize_rows
from kiosk.records.model import MOST_ENTRANTS, Board, Rules
from kiosk.records.standings.view import View


def best_pupils(records: View, game: Rules, count: int) -> list[str]:
    rows = islice(prize_rows(records, prize_board(records, game)), count)
    return [row.player for row in rows if row.score > 0]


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
