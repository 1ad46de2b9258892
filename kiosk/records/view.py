"""The questions that can be put to the records. All are answered from memory."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from kiosk.records.boards import Board, Row, Standings
from kiosk.records.ledger import Ledger, mode_of
from kiosk.records.model import Action, Clear, Option, OptionValue, Player, PlayerGroup, Record, Result
from kiosk.records.stamp import Stamp

T = TypeVar("T")
R = TypeVar("R", bound=Record)


class Done(NamedTuple):
    action: Action
    records: Sequence[Record]
    """Those that it made."""
    station: str
    """The first letters of the station's id."""
    undone: bool


class View:
    """The records of one event. One thread at a time may read it.

    Making one costs almost nothing, so a frame can take a snapshot: its first reader works out what follows.
    """

    def __init__(self, event_id: str, stamps: Iterable[Stamp]) -> None:
        self.event_id = event_id
        self.revision = 0
        """Changes whenever one of the answers may have changed."""
        self._given = list(stamps)
        self._answers: dict[object, Any] = {}

    @cached_property
    def _ledger(self) -> Ledger:
        ledger, self._given = Ledger(self._given), []
        return ledger

    @property
    def stamps(self) -> Collection[Stamp]:
        return self._given or self._ledger.stamps.keys()

    def snapshot(self) -> "View":
        """The records as they are now, for another thread. It includes what the disk has not taken yet."""
        return View(self.event_id, self.stamps)

    def once(self, question: object, answer: Callable[[], T]) -> T:
        """Keeps an answer that is slow to work out until the records change. Do not alter it."""
        if question not in self._answers:
            self._answers[question] = answer()
        known: T = self._answers[question]
        return known

    # The event

    def facts(self, kind: type[R]) -> Sequence[R]:
        """The records of this kind that are neither undone nor cleared, oldest first."""
        return self.once(kind, lambda: self._ledger.in_force(kind))

    def options(self) -> Mapping[str, OptionValue]:
        """The latest value of each option that the organiser has chosen. Nothing has checked them."""
        return self.once("options", lambda: {option.name: option.value for option in self.facts(Option)})

    @property
    def frozen(self) -> bool:
        return bool(self._ledger.freezes)

    def clearings(self) -> frozenset[str]:
        """An id for each time that the rehearsal was cleared."""
        ledger = self._ledger
        stamps = (stamp for stamp in ledger.stamps_of(Clear) if type(stamp.record) is Clear)
        return frozenset(stamp.action or stamp.record.id for stamp in stamps if ledger.holds(stamp))

    def history(self) -> Sequence[Done]:
        """What organisers have done, at any station, the latest first."""
        ledger = self._ledger
        return [
            Done(
                stamp.record,
                [one.record for one in ledger.stamps_of_action(stamp.record.id) if one is not stamp],
                stamp.source.partition("-")[0],
                undone=not ledger.holds(stamp),
            )
            for stamp in reversed(ledger.stamps_of(Action))
            if isinstance(stamp.record, Action)
        ]

    def withdrawals(self, backup: "View") -> set[str]:
        """The ids of the undos that keep something from counting here which counts in the backup."""
        counting = filter(backup._ledger.holds, backup.stamps)
        return {undo for stamp in counting for undo in self._ledger.withdrawals(stamp)}

    # Boards

    def standings(self, board: Board, *, with_vacant: bool = False) -> Sequence[Row]:
        """Best first. The place of a child who was erased after the prizes were settled is vacant."""
        ledger = self._ledger
        without = () if with_vacant else ledger.vacant
        return self.once(
            (board, with_vacant), lambda: Standings(ledger.ranking(board), self.name_of, without)
        )

    def is_vacant(self, player_id: str) -> bool:
        return player_id in self._ledger.vacant

    def row_of(self, board: Board, player_id: str) -> Row | None:
        return self._ledger.ranking(board).row_of(player_id, self.name_of)

    # Players

    def player(self, player_id: str) -> Player | None:
        return self._ledger.roster.players.get(player_id)

    def players(self) -> Sequence[Player]:
        """Most recently active first; without those who were erased, cleared or claimed."""
        recency, players = self._ledger.recency, self._ledger.roster.players
        return self.once("players", lambda: [players[id] for id in sorted(recency, key=recency.__getitem__)])

    def names(self) -> Mapping[str, Sequence[str]]:
        """Every name that is stored, by player: former names and those of cleared players too."""
        return self._ledger.names()

    def name_of(self, player_id: str) -> str:
        """The name to show, anywhere."""
        return self._ledger.name_of(player_id)

    def owner_of(self, player_id: str) -> str:
        """Who has this player's results: they themselves, unless claimed."""
        return self._ledger.claims.owner(player_id)

    def is_hidden(self, player_id: str) -> bool:
        return player_id in self._ledger.roster.hidden

    def is_erased(self, player_id: str) -> bool:
        """Whether this one person was erased. Erasing everything leaves no id to ask about."""
        return player_id in self._ledger.erasures.players

    def is_disqualified(self, player_id: str) -> bool:
        return self._ledger.is_disqualified(player_id)

    def disqualified(self) -> Sequence[str]:
        """The players who are off all boards and prizes, unless they are erased."""
        return sorted(filter(self.player, self._ledger.roster.disqualified), key=self.name_of)

    def group_of(self, player_id: str) -> PlayerGroup:
        """Everybody is a pupil until the organiser or their class says otherwise."""
        return self._ledger.group_of(player_id)

    def class_of(self, player_id: str) -> str:
        """The class for which a place counts, even a vacant one."""
        return self._ledger.class_of(player_id)

    def class_sizes(self) -> Mapping[str, int]:
        """The number of pupils in each class that has any."""
        return self.once("classes", lambda: Counter(self._ledger.class_of_pupil.values()))

    def teachers_play(self) -> bool:
        return bool(self._ledger.playing_teachers)

    # Results

    def result(self, result_id: str) -> Result | None:
        return self._ledger.result(result_id)

    def results(self, limit: int | None = None) -> Sequence[Result]:
        """Newest first, in the same order on every station; without voided ones, and with claims applied."""
        return self.once(("results", limit), lambda: list(islice(self.each_result(), limit)))

    def each_result(self, *, oldest_first: bool = False) -> Iterator[Result]:
        """Like `results`, one at a time. The records must not change meanwhile."""
        return self._ledger.results(oldest_first=oldest_first)

    def results_of(self, player_id: str) -> Sequence[Result]:
        """Newest first."""
        return [self._ledger.claimed(stamp) for stamp in reversed(self._ledger.played_by(player_id))]

    def games_of(self, player_id: str) -> int:
        return len(self._ledger.played_by(player_id))

    def attempts(self, player_id: str, game: str, mode: str) -> int:
        """How many ranked games of this mode the player has finished or given up."""
        return sum(mode_of(stamp) == (game, mode) for stamp in self._ledger.attempts_of(player_id))

    def voided(self) -> Sequence[Result]:
        """Newest first."""
        return self.once("voided", self._ledger.voided_results)

    def counts(self) -> Mapping[str, int]:
        """The number of results of each game that has any."""
        return +self._ledger.counts
