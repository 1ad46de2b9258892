"""Drawing a tournament, running it, and giving the prizes."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from kiosk.config.texts import Problem
from kiosk.event.prizes.places import prize_rows
from kiosk.event.tournament.bracket import Pair
from kiosk.event.tournament.state import GAME, MODE, latest_final
from kiosk.records.model import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Begin,
    Board,
    Close,
    Draw,
    Leave,
    Player,
    Release,
    Reveal,
)
from kiosk.records.records import Records
from kiosk.records.standings.view import View


def best_players(records: View, board: Board, count: int) -> list[str]:
    """Pupils only."""
    return [row.player for row in islice(prize_rows(records, board), count) if row.score > 0]


def with_entrant(records: Records, board: Board, seeds: Sequence[str], player: Player) -> list[str]:
    """The seeds with one more, best first. A newcomer is stored, and approved since a helper entered them."""
    if records.player(player.id) is None:
        records.add(replace(player, approved=True))

    def rank(seed: str) -> float:
        row = records.row_of(board, seed)
        return row.rank if row else float("inf")

    return sorted([*seeds, player.id], key=rank)


def draw(records: Records, seeds: Sequence[str]) -> None:
    """Starts a tournament of these players, best first."""
    if not FEWEST_ENTRANTS <= len(set(seeds)) == len(seeds) <= MOST_ENTRANTS:
        raise Problem("prizes.error.entrants", fewest=FEWEST_ENTRANTS, most=MOST_ENTRANTS)
    records.add(Draw(seeds=tuple(seeds), game=GAME, mode=MODE))


def begin_game(records: Records, final: str, pair: Pair, result: str) -> None:
    """`result` is the id that the game's result will have."""
    records.add(Begin(final=final, pair=pair, result=result))


def release_game(records: Records, final: str, result: str) -> None:
    """This game will not be finished, so its pair can play anywhere again."""
    records.add(Release(final=final, result=result))


def release_pair(records: Records, final: str, pair: Pair) -> None:
    """For a pair whose station has failed in the middle of their game."""
    latest = latest_final(records)
    for result, playing in latest.unfinished.items() if latest and latest.id == final else ():
        if playing == pair:
            release_game(records, final, result)


def mark_absent(records: Records, final: str, player: str, *, absent: bool = True) -> None:
    records.add(Leave(final=final, player=player, absent=absent))


def close(records: Records, final: str, *, closed: bool = True) -> None:
    records.add(Close(final=final, closed=closed))


def reveal(records: Records, podium: str | None, places: int = 0) -> None:
    """Shows this many places of a podium at every station. None ends the prize-giving."""
    records.add(Reveal(podium=podium, places=places))
