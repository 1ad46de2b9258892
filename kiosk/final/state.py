"""How a final stands, worked out from the notes and the results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kiosk.final.bracket import Bracket, Pair
from kiosk.final.notes import Begun, Closed, Drawn, Event, Left, events
from kiosk.records.view import View

GAME, MODE = "connect4", "duel"


@dataclass(frozen=True)
class Final:
    id: str
    bracket: Bracket
    absent: frozenset[str]
    begun: dict[str, Pair]
    """By the id that the game's result has, or will have."""
    closed: bool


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


@lru_cache(maxsize=1)
def _latest(records: View, revision: int) -> Final | None:
    return next(_finals(records), None)


def _finals(records: View) -> Iterator[Final]:
    """Newest first."""
    story = list(events(records))
    for final, event in reversed(story):
        if isinstance(event, Drawn):
            own = [e for _, e in story if isinstance(e, Begun | Left | Closed) and e.final == final]
            yield _follow(records, final, event.seeds, own)


def _follow(records: View, final: str, seeds: Sequence[str], story: Sequence[Event]) -> Final:
    begun = {event.result: event.pair for event in story if isinstance(event, Begun)}
    left = {event.player: event.absent for event in story if isinstance(event, Left)}
    closed = next((event.closed for event in reversed(story) if isinstance(event, Closed)), False)
    absent = frozenset(p for p in seeds if left.get(p) or records.is_erased(records.owner_of(p)))
    games: defaultdict[Pair, list[str | None]] = defaultdict(list)
    for result_id, pair in begun.items():
        result = records.result(result_id)
        if result and len(result.scores) == len(pair):
            first, second = result.scores
            games[pair].append(None if first == second else pair[second > first])
    return Final(final, Bracket.of(seeds, games, absent), absent, begun, closed)
