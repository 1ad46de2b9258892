"""Finding results by what an organiser remembers of them."""

from collections.abc import Mapping, Sequence

from kiosk.event.players import find_players
from kiosk.records.model import Result
from kiosk.records.standings.view import View

_MOST_WORDS = 5


def find_results(records: View, text: str, titles: Mapping[str, str]) -> Sequence[Result]:
    """Newest first. Each word must fit a player's name or class, the game's title, or the time ("10:4")."""
    results = records.results()
    for word in text.casefold().split()[:_MOST_WORDS]:
        if ":" in word:
            clock = "T" + word.rjust(len(word) + 2 - word.index(":"), "0")
            results = [result for result in results if clock in result.at]
        else:
            players = {player.id for player in find_players(records, word)}
            games = {game for game, title in titles.items() if word in title.casefold()}
            results = [r for r in results if r.play.game in games or not players.isdisjoint(r.play.players)]
    return results
