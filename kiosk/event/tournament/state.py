"""How a final stands, worked out from the notes and the results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kiosk.event.tournament.bracket import Bracket, Games, Pair, Tie
from kiosk.event.tournament.notes import Begun, Closed, Drawn, Left, Revealed, TournamentNote, read_notes
from kiosk.records.standings.view import View

GAME, MODE = "connect4", "duel"


@dataclass(frozen=True)
class Final:
    id: str
    bracket: Bracket
    games: Games
    left: frozenset[str]
    erased: frozenset[str]
    begun: dict[str, Pair]
    """By the id that the game's result has, or will have."""
    closed: bool

    @property
    def due(self) -> Tie | None:
        """The tie that was begun last, while it is open; or else the next."""
        ties, last = self.bracket.playable, [*self.begun.values()][-1:]
        return min(ties, key=lambda tie: tie.pair not in last, default=None)

    @property
    def contenders(self) -> list[str]:
        """Who still has a game to play."""
        waiting = {side for tie in self.bracket.ties if not tie.settled for side in tie.sides}
        return [player for player in self.bracket.seeds if player in waiting - self.left]

    @property
    def may_return(self) -> list[str]:
        """Who has left, and could come back without undoing a game that others have played since."""

        def played(absent: frozenset[str]) -> int:
            return sum(tie.played for tie in Bracket.of(self.bracket.seeds, self.games, absent).ties)

        absent = self.left | self.erased
        away = [player for player in self.bracket.seeds if player in absent - self.erased]
        return [player for player in away if played(absent - {player}) >= played(absent)]


def latest_final(records: View) -> Final | None:
    """Cheap enough for every frame."""
    return _latest(records, records.revision)


def open_final(records: View) -> Final | None:
    final = latest_final(records)
    return None if final is None or final.closed else final


def placings(records: View) -> list[tuple[int, str]]:
    """Rank and player id, best first, in the latest final that has a champion. Two can be third."""
    places = next(filter(None, (final.bracket.placings for final in _finals(records))), [])
    owners = ((rank, records.owner_of(player)) for rank, player in places)
    return [(rank, player) for rank, player in owners if not records.is_erased(player)]


def ceremony(records: View) -> tuple[str, Revealed]:
    """The last word on a prize-giving, with the id of its note."""
    cues = [(cue, told) for cue, told in read_notes(records) if isinstance(told, Revealed)]
    return cues[-1] if cues else ("", Revealed(None))


@lru_cache(maxsize=1)
def _latest(records: View, revision: int) -> Final | None:
    return next(_finals(records), None)


def _finals(records: View) -> Iterator[Final]:
    """Newest first."""
    story = list(read_notes(records))
    for final, told in reversed(story):
        if isinstance(told, Drawn):
            own = [e for _, e in story if isinstance(e, Begun | Left | Closed) and e.final == final]
            yield _follow(records, final, told.seeds, own)


def _follow(records: View, final: str, seeds: Sequence[str], story: Sequence[TournamentNote]) -> Final:
    begun = {told.result: told.pair for told in story if isinstance(told, Begun)}
    marks = {told.player: told.absent for told in story if isinstance(told, Left)}
    closed = next((told.closed for told in reversed(story) if isinstance(told, Closed)), False)
    left = frozenset(player for player in seeds if marks.get(player))
    erased = frozenset(player for player in seeds if records.is_erased(records.owner_of(player)))
    games: defaultdict[Pair, list[str | None]] = defaultdict(list)
    for result_id, pair in begun.items():
        result = records.result(result_id)
        if result and len(result.scores) == len(pair):
            first, second = result.scores
            games[pair].append(None if first == second else pair[second > first])
    return Final(final, Bracket.of(seeds, games, left | erased), dict(games), left, erased, begun, closed)
