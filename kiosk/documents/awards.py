"""Who gets a certificate, and for what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kiosk.event.classes import class_order
from kiosk.event.names.spelling import fold
from kiosk.event.tournament import state as final
from kiosk.framework.game import Game
from kiosk.records.model import Result, Row
from kiosk.records.snapshot import Snapshot
from kiosk.records.standings.public import public_rows

PODIUM = 3
PUBLIC_PLACES = 10
"""As many as the leaderboard shows."""


class Award(NamedTuple):
    player: str
    game: Game
    rank: int | None = None
    """None for taking part."""
    score: float | None = None
    """On the game's main board; None for a place in the final."""


def for_winners(records: Snapshot, games: Sequence[Game], places: int = PODIUM) -> list[Award]:
    """The final, then each game's main board. A shared place is a place for all who share it."""
    return [*in_final(records, games), *_on_boards(records, games, places)]


def for_everyone(records: Snapshot, games: Sequence[Game], places: int = PODIUM) -> list[Award]:
    """The winners' awards, and one for each other player. Sorted by class and name, which tells no rank."""
    awards = for_winners(records, games, places)
    served = {award.player for award in awards}
    shown = sorted(_on_boards(records, games, PUBLIC_PLACES), key=lambda award: award.rank or 0)
    for award in (*shown, *_for_taking_part(records, games)):
        if award.player not in served:
            served.add(award.player)
            awards.append(award)

    def order(award: Award) -> tuple[tuple[str, str], str]:
        return class_order(class_of(records, award)), fold(records.name_of(award.player))

    return sorted(awards, key=order)


def in_final(records: Snapshot, games: Sequence[Game]) -> list[Award]:
    hosts = [game for game in games if game.id == final.GAME]
    return [Award(player, game, rank) for game in hosts for rank, player in final.placings(records)]


def top_rows(records: Snapshot, game: Game, places: int) -> list[Row]:
    rows = records.standings(game.boards[0])
    return [row for row in public_rows(rows, len(rows)) if row.rank <= places]


def best_game(records: Snapshot, award: Award) -> Result | None:
    """Among games without points, the one that lasted longest. A finalist may never have had to play."""
    board = award.game.boards[0]
    oldest_first = [r for r in reversed(records.results_of(award.player)) if r.play.game == award.game.id]
    row = records.row_of(board, award.player)
    # The board counts the earliest games only, if it was frozen.
    counted = [result for result in oldest_first if result.ranked][: row.games if row else None]

    def merit(result: Result) -> tuple[bool, int, int]:
        score = score_of(result, award.player)
        return score > 0, -score if board.lowest_wins else score, len(result.play.moves)

    return max(counted or oldest_first, key=merit, default=None)


def score_of(result: Result, player_id: str) -> int:
    return result.scores[result.play.players.index(player_id)]


def school_class(records: Snapshot, player_id: str) -> str:
    """Empty if the name is not shown, since the class would help to guess it."""
    player = records.player(player_id)
    return player.school_class if player and player.approved and not records.is_hidden(player_id) else ""


def class_of(records: Snapshot, award: Award) -> str:
    """The class to which a certificate is taken."""
    return school_class(records, award.player)


def awaits_approval(records: Snapshot, player_id: str) -> bool:
    player = records.player(player_id)
    return player is not None and not player.approved and not records.is_hidden(player_id)


def _on_boards(records: Snapshot, games: Sequence[Game], places: int) -> Iterator[Award]:
    for game in games:
        for row in top_rows(records, game, places):
            yield Award(row.player, game, row.rank, row.score)


def _for_taking_part(records: Snapshot, games: Sequence[Game]) -> Iterator[Award]:
    for player in records.players():
        results = records.results_of(player.id)
        played = Counter(result.play.game for result in results)
        scored = Counter(result.play.game for result in results if score_of(result, player.id) > 0)
        favourite = max(games, key=lambda game: (scored[game.id], played[game.id]))
        if played[favourite.id]:
            yield Award(player.id, favourite)
