"""The top of each board as it was last seen, for the seconds in which thousands of results are loading."""

from collections.abc import Callable, Iterable

import msgspec

from kiosk.records.model import Board
from kiosk.records.standings.ranking import Place, Ranking

_PLACES = 1000


def previews_of(boards: Iterable[tuple[Board, Ranking]]) -> dict[str, str]:
    """As entries of the local state. They hold ids, and no names."""
    return {_key(board): msgspec.json.encode(ranking.places[:_PLACES]).decode() for board, ranking in boards}


def preview(board: Board, local: Callable[[str], str | None]) -> Ranking | None:
    try:
        places = msgspec.json.decode(local(_key(board)) or "", type=list[Place])
    except msgspec.DecodeError:
        return None
    ranking = Ranking()
    for place in places:
        ranking.put(place.player, place)
    return ranking


def _key(board: Board) -> str:
    return f"records.preview.{board.game}.{board.id}"
