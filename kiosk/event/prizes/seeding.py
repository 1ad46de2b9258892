"""Who has earned a place in a knockout, best first."""

from itertools import islice

from kiosk.event.prizes.choice import prize_board
from kiosk.event.prizes.places import prize_rows
from kiosk.event.tournament.running import best_players
from kiosk.records.model import MOST_ENTRANTS, Rules
from kiosk.records.standings.view import View


def best_pupils(records: View, game: Rules, count: int) -> list[str]:
    return best_players(records, prize_board(records, game), count)


def class_champions(records: View, game: Rules) -> list[str]:
    """The best pupil of each class that has scored, as far as a bracket has room."""
    champions: dict[str, str] = {}
    for row in prize_rows(records, prize_board(records, game)):
        if row.score > 0 and (player := records.player(row.player)) and player.school_class:
            champions.setdefault(player.school_class, player.id)
    return list(islice(champions.values(), MOST_ENTRANTS))
