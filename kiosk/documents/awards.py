"""Who gets a certificate, and for what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kiosk.event.classes import class_order
from kiosk.event.final import decided_final, finals
from kiosk.event.names.spelling import fold
from kiosk.event.prizes.podiums import FINAL, PLACES, Podium, podiums, prize_board, was_played_off
from kiosk.framework.game import Game
from kiosk.records.boards import Entry
from kiosk.records.model import Freeze, Result
from kiosk.records.view import View

_PUBLIC_PLACES = 10  # As many as the leaderboard shows.


class Award(NamedTuple):
    player: str
    """Or a class."""
    game: Game | None
    """None for a class."""
    podium: Podium | None = None
    """Where it was won. None for taking part."""
    rank: int = 0
    score: float = 0


def for_winners(records: View, games: Sequence[Game], places: int = PLACES) -> list[Award]:
    """One for each row of each podium. A shared place is a place for all who share it."""
    by_id = {game.id: game for game in games}
    return [
        Award(row.player, by_id.get(podium.game), podium, row.rank, row.score)
        for podium in podiums(records, games, places)
        for row in podium.rows
    ]


def for_everyone(records: View, games: Sequence[Game], places: int = PLACES) -> list[Award]:
    """The winners' awards, and one for each other player. Sorted by class and name, which tells no rank."""
    awards = for_winners(records, games, places)
    served = {award.player for award in awards}
    top_ten = (a for a in for_winners(records, games, _PUBLIC_PLACES) if a.podium and not a.podium.year)
    for award in (*sorted(top_ten, key=lambda award: award.rank), *_for_taking_part(records, games)):
        if award.player not in served:
            served.add(award.player)
            awards.append(award)
    awards.sort(key=lambda award: (award.game is None, fold(records.name_of(award.player))))
    awards.sort(key=lambda award: class_order(class_of(records, award)))
    return awards


def best_game(records: View, player: str, game: Game, podium: Podium | None = None) -> Result | None:
    """The game that a certificate shows. Among games without points, it is the one that lasted longest.

    For a place in the final it is the game that decided it, if the finalist ever had to play.
    """
    if podium and podium.board is None and (final := decided_final(records)):
        begun = [*reversed(final.begun)]
        if was_played_off(records, podium, player):
            play_offs = (one for one in finals(records) if one.play_off and one.play_off.contest == FINAL)
            begun[:0] = (game for one in play_offs if one.bracket.champion for game in reversed(one.begun))
        latest_first = filter(None, map(records.result, begun))
        if last := next((result for result in latest_first if player in result.play.players), None):
            return last
    board = (podium and podium.board) or prize_board(records, game)
    oldest_first = [r for r in reversed(records.results_of(player)) if r.play.game == game.id]
    freezes = {freeze.id for freeze in records.facts(Freeze)}
    counted = [result for result in oldest_first if result.ranked and freezes.isdisjoint(result.frozen_by)]
    board_sign, sign = (-1 if lowest else 1 for lowest in (board.lowest_wins, game.fewest_wins))

    def merit(result: Result) -> tuple[float, ...]:
        """First by what the game alone is worth on the board: there, a higher level beats more points."""
        score = score_of(result, player)
        worth = board.rate([Entry(result.play.mode, score, ())]) or 0
        return worth > 0, board_sign * worth, score > 0, sign * score, len(result.play.moves)

    return max(counted or oldest_first, key=merit, default=None)


def score_of(result: Result, player_id: str) -> int:
    return result.scores[result.play.players.index(player_id)]


def school_class(records: View, player_id: str) -> str:
    """Empty if the name is not shown, since the class would help to guess it."""
    player = records.player(player_id)
    return player.school_class if player and player.approved and not records.is_hidden(player_id) else ""


def class_of(records: View, award: Award) -> str:
    """The class to which a certificate is taken."""
    return school_class(records, award.player) if award.game else award.player


def _for_taking_part(records: View, games: Sequence[Game]) -> Iterator[Award]:
    for player in records.players():
        results = records.results_of(player.id)
        played = Counter(result.play.game for result in results)
        scored = Counter(result.play.game for result in results if score_of(result, player.id) > 0)
        favourite = max(games, key=lambda game: (scored[game.id], played[game.id]))
        if played[favourite.id] and not records.is_disqualified(player.id):
            yield Award(player.id, favourite)
