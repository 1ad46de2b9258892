"""Finding results by what an organiser remembers of them."""

from collections.abc import Callable, Mapping

from kiosk.event.players import find_players
from kiosk.records.model import Result
from kiosk.records.standings.view import View

_MOST_WORDS = 5


def find_results(records: View, text: str, titles: Mapping[str, str]) -> list[str]:
    """Their ids, newest first.

    Each word must fit a player's name or class, the game's title, or the time ("10:4").
    """
    results = records.each_result()
    for word in text.casefold().split()[:_MOST_WORDS]:
        results = filter(_fits(records, word, titles), results)
    return [result.id for result in results]


def _fits(records: View, word: str, titles: Mapping[str, str]) -> Callable[[Result], bool]:
    if ":" in word:
        clock = "T" + word.rjust(len(word) + 2 - word.index(":"), "0")
        return lambda result: clock in result.at
    players = {player.id for player in find_players(records, word)}
    games = {game for game, title in titles.items() if word in title.casefold()}
    return lambda result: result.play.game in games or not players.isdisjoint(result.play.players)
