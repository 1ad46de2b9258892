"""Who gets a certificate, and for what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kiosk.event.classes import class_order
from kiosk.event.names.spelling import fold
from kiosk.event.prizes.places import PLACES, prize_board
from kiosk.event.prizes.podiums import FINAL, Podium, podium, podiums
from kiosk.event.prizes.teams import CLASSES
from kiosk.event.tournament.state import decided_final
from kiosk.framework.game import Game
from kiosk.records.boards import Board, Entry
from kiosk.records.model import Result
from kiosk.records.view import View

PODIUM = PLACES
PUBLIC_PLACES = 10
"""As many as the leaderboard shows."""


@dataclass(frozen=True, slots=True)
class Award:
    player: str
    game: Game
    rank: int | None = None
    """None for taking part."""
    score: float | None = None
    """None for a place in the final."""
    podium: Podium | None = field(default=None, compare=False, repr=False)
    """Where it was won."""


class ClassAward(NamedTuple):
    school_class: str
    rank: int
    score: float


AnyAward = Award | ClassAward


def to_print(
    records: View, games: Sequence[Game], places: int = PODIUM, *, everyone: bool = False
) -> list[AnyAward]:
    """The players' certificates, and then those of the classes."""
    return [
        *(for_everyone if everyone else for_winners)(records, games, places),
        *for_classes(records, games),
    ]


def for_winners(records: View, games: Sequence[Game], places: int = PODIUM) -> list[Award]:
    """The final, the prize boards, the year groups. A shared place is a place for all who share it."""
    return [award for one in podiums(records, games, places) for award in _awards_on(one, games)]


def for_classes(records: View, games: Sequence[Game]) -> list[ClassAward]:
    classes = podium(records, games, CLASSES.id)
    return [ClassAward(row.name, row.rank, row.score) for row in (classes.rows if classes else ())]


def for_everyone(records: View, games: Sequence[Game], places: int = PODIUM) -> list[Award]:
    """The winners' awards, and one for each other player. Sorted by class and name, which tells no rank."""
    awards = for_winners(records, games, places)
    served = {award.player for award in awards}
    top_ten = (one for one in podiums(records, games, PUBLIC_PLACES) if not one.year)
    shown = sorted((a for one in top_ten for a in _awards_on(one, games)), key=lambda award: award.rank or 0)
    for award in (*shown, *_for_taking_part(records, games)):
        if award.player not in served:
            served.add(award.player)
            awards.append(award)
    awards.sort(key=lambda award: fold(records.name_of(award.player)))
    awards.sort(key=lambda award: class_order(class_of(records, award)))
    return awards


def in_final(records: View, games: Sequence[Game]) -> list[Award]:
    final = podium(records, games, FINAL)
    return _awards_on(final, games) if final else []


def board_of(records: View, award: Award) -> Board:
    return (award.podium and award.podium.board) or prize_board(records, award.game)


def best_game(records: View, award: Award) -> Result | None:
    """Among games without points, the one that lasted longest. A finalist may never have had to play."""
    if last := last_of_final(records, award):
        return last
    board = board_of(records, award)
    oldest_first = [r for r in reversed(records.results_of(award.player)) if r.play.game == award.game.id]
    row = records.row_of(board, award.player)
    # The board counts the earliest games only, if it was frozen.
    counted = [result for result in oldest_first if result.ranked][: row.games if row else None]
    board_sign, sign = (-1 if lowest else 1 for lowest in (board.lowest_wins, award.game.fewest_wins))

    def merit(result: Result) -> tuple[float, ...]:
        """First by what the game alone is worth on the board: there, a higher level beats more points."""
        score = score_of(result, award.player)
        worth = board.rate([Entry(result.play.mode, score, ())]) or 0
        return worth > 0, board_sign * worth, score > 0, sign * score, len(result.play.moves)

    return max(counted or oldest_first, key=merit, default=None)


def last_of_final(records: View, award: Award) -> Result | None:
    """The game that decided a place in the final. For the champion, that is the final itself."""
    final = decided_final(records) if award.podium and award.podium.id == FINAL else None
    games = filter(None, map(records.result, reversed(final.begun))) if final else ()
    return next((game for game in games if award.player in game.play.players), None)


def score_of(result: Result, player_id: str) -> int:
    return result.scores[result.play.players.index(player_id)]


def school_class(records: View, player_id: str) -> str:
    """Empty if the name is not shown, since the class would help to guess it."""
    player = records.player(player_id)
    return player.school_class if player and player.approved and not records.is_hidden(player_id) else ""


def class_of(records: View, award: AnyAward) -> str:
    """The class to which a certificate is taken."""
    return award.school_class if isinstance(award, ClassAward) else school_class(records, award.player)


def awaits_approval(records: View, player_id: str) -> bool:
    player = records.player(player_id)
    return player is not None and not player.approved and not records.is_hidden(player_id)


def _awards_on(podium: Podium, games: Sequence[Game]) -> list[Award]:
    """None for the classes' podium, which belongs to no game."""
    board = podium.board
    hosts = (game for game in games if game.id == podium.game)
    return [
        Award(row.player, game, row.rank, row.score if board else None, podium)
        for game in hosts
        for row in podium.rows
    ]


def _for_taking_part(records: View, games: Sequence[Game]) -> Iterator[Award]:
    for player in records.players():
        results = records.results_of(player.id)
        played = Counter(result.play.game for result in results)
        scored = Counter(result.play.game for result in results if score_of(result, player.id) > 0)
        favourite = max(games, key=lambda game: (scored[game.id], played[game.id]))
        if played[favourite.id] and not records.is_disqualified(player.id):
            yield Award(player.id, favourite)
