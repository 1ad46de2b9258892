"""Results that look staged. They are only listed: whether somebody cheated is for the organiser to say."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kiosk.config.texts import Message
from kiosk.records.boards import Rules
from kiosk.records.model import Result
from kiosk.records.view import View


class Suspicion(NamedTuple):
    player: str
    reason: Message
    results: tuple[Result, ...]
    """Newest first."""


def suspicions(records: View, games: Sequence[Rules]) -> list[Suspicion]:
    """Those with the most games first. Whoever is disqualified or erased is no longer listed."""

    def find_all() -> list[Suspicion]:
        players = (player.id for player in records.players() if not records.is_disqualified(player.id))
        found = (suspicion for player in players for suspicion in _about(player, records, games))
        return sorted(found, key=lambda one: -len(one.results))

    return records.once((suspicions, *games), find_all)


def doubted(records: View, games: Sequence[Rules], game: str, players: Collection[str]) -> list[Suspicion]:
    """What looks staged about these players, such as those on a podium, in this game."""
    found = suspicions(records, games)
    return [one for one in found if one.player in players and one.results[0].play.game == game]


def _about(player: str, records: View, games: Sequence[Rules]) -> Iterator[Suspicion]:
    wins = [
        result
        for result in records.results_of(player)
        if result.ranked and result.scores[result.play.players.index(player)] == max(result.scores)
    ]
    for game in games:
        for doubt in game.doubts:
            own = [win for win in wins if win.play.game == game.id and win.play.mode in doubt.modes]
            staged = tuple(win for win in own if doubt.applies(win.play, win.seconds))
            if len(staged) >= max(1, doubt.times, doubt.share * len(own)):
                count = _nicknames(records, player, staged) if doubt.by_nickname else len(staged)
                if count >= doubt.times:
                    yield Suspicion(player, Message(doubt.text, count=count), staged)


def _nicknames(records: View, player: str, results: Sequence[Result]) -> int:
    """Under how many nicknames these games for one were played, before they became the player's."""
    seats = records.once(_nicknames, lambda: {one.id: one.play.players for one in records.facts(Result)})
    return len({seats[one.id] for one in results} - {(player,)})
