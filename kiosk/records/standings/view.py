"""The questions that can be put to the records. All are answered from memory."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from kiosk.records.model import Board, Note, Player, Result, Row
from kiosk.records.standings.census import Census
from kiosk.records.standings.ledger import Ledger
from kiosk.records.standings.ranking import Ranking, Standings
from kiosk.records.standings.rulings import PlayerGroup

T = TypeVar("T")


class View:
    def __init__(self, ledger: Ledger) -> None:
        self.revision = 0
        """Changes whenever one of these answers may have changed."""
        self._current = ledger
        self._answers: dict[object, Any] = {}

    @property
    def frozen(self) -> bool:
        return self._ledger.frozen_at is not None

    def standings(self, board: Board) -> Sequence[Row]:
        """Best first."""
        return self._cached(board, lambda: Standings(self._ranking(board), self.name_of))

    @contextmanager
    def ranked_on(self, boards: Iterable[Board]) -> Iterator[None]:
        """For reading many boards once: they are ranked in one pass, and take no memory afterwards."""
        ledger = self._ledger
        added = [board for board in boards if (board.game, board.id) not in ledger.boards]
        ledger.prepare(added)
        try:
            yield
        finally:
            for board in added:
                ledger.boards.pop((board.game, board.id), None)
                self._answers.pop(board, None)

    def row_of(self, board: Board, player_id: str) -> Row | None:
        return self._ranking(board).row_of(player_id, self.name_of)

    def player(self, player_id: str) -> Player | None:
        return self._ledger.roster.players.get(player_id)

    def players(self) -> Sequence[Player]:
        """Most recently active first; without those who were erased, cleared or claimed."""
        return self._cached("players", self._ledger.players)

    def names(self) -> Mapping[str, Sequence[str]]:
        """Every name that is stored, by player: former names and those of cleared players too."""
        roster = self._ledger.roster
        return {player: [named.name for named in roster.names(player)] for player in roster.mentioned()}

    def name_of(self, player_id: str) -> str:
        """The name to show, anywhere."""
        return self._cached_for(player_id, "name", self._ledger.name_of)

    def owner_of(self, player_id: str) -> str:
        """Who has this player's results: they themselves, unless claimed."""
        return self._ledger.claims.owner(player_id)

    def is_hidden(self, player_id: str) -> bool:
        return player_id in self._ledger.roster.hidden

    def is_erased(self, player_id: str) -> bool:
        return player_id in self._ledger.roster.erased

    def is_disqualified(self, player_id: str) -> bool:
        return self._ledger.is_disqualified(player_id)

    def disqualified(self) -> Sequence[str]:
        """The players who are off all boards and prizes, unless they are erased."""
        return sorted(filter(self.player, self._ledger.rulings.disqualified), key=self.name_of)

    def group_of(self, player_id: str) -> PlayerGroup:
        """Everybody is a pupil until the organiser or their class says otherwise."""
        return self._ledger.group_of(player_id)

    def class_sizes(self) -> Mapping[str, int]:
        """The number of pupils in each class that has any."""
        return self._cached("classes", lambda: +self._census().class_sizes)

    def teachers_play(self) -> bool:
        return bool(self._census().playing_teachers)

    def unenrolled(self) -> Collection[str]:
        """The pupils who were erased together with everyone else."""
        return self._ledger.roster.erased - self._ledger.roster.singled_out

    def games_of(self, player_id: str) -> int:
        return self._cached_for(player_id, "games", lambda player: len(self._ledger.played_by(player)))

    def result(self, result_id: str) -> Result | None:
        return self._ledger.result(result_id)

    def results(self, limit: int | None = None) -> Sequence[Result]:
        """Newest first, in the same order on every station; without voided ones, and with claims applied."""
        return self._cached(("results", limit), lambda: list(islice(self._ledger.results(), limit)))

    def each_result(self, *, oldest_first: bool = False) -> Iterator[Result]:
        """Like `results`, without holding them all in memory. The records must not change meanwhile."""
        return self._ledger.results(oldest_first=oldest_first)

    def voided(self) -> Sequence[Result]:
        """Newest first."""
        return self._cached("voided", lambda: list(self._ledger.voided()))

    def results_of(self, player_id: str) -> Sequence[Result]:
        """Newest first."""
        return [self._ledger.claimed(stamp) for stamp in reversed(self._ledger.played_by(player_id))]

    def counts(self) -> Mapping[str, int]:
        """The number of results of each game that has any."""
        return +self._ledger.counts

    def notes(self, topic: str) -> Sequence[Note]:
        """Oldest first."""
        return self._cached(("notes", topic), lambda: self._ledger.notes(topic))

    def once(self, question: object, answer: Callable[[], T]) -> T:
        """For an answer that is slow to work out: it is kept until the records change. Do not alter it."""
        return self._cached(("once", question), answer)

    @property
    def _ledger(self) -> Ledger:
        return self._current

    def _ranking(self, board: Board) -> Ranking:
        return self._ledger.ranking(board)

    def _census(self) -> Census:
        return self._cached("census", self._ledger.census)

    def _cached(self, question: object, answer: Callable[[], T]) -> T:
        if question not in self._answers:
            self._answers[question] = answer()
        known: T = self._answers[question]
        return known

    def _cached_for(self, player_id: str, question: str, answer: Callable[[str], T]) -> T:
        """One dict for all players takes half the memory of a question for each."""
        answers: dict[str, T] = self._cached(question, dict)
        if player_id not in answers:
            answers[player_id] = answer(player_id)
        return answers[player_id]

    def _revise(self, ledger: Ledger) -> None:
        self._current = ledger
        self.revision += 1
        self._answers = {}
