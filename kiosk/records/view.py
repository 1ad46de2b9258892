"""The questions that can be put to the records. All are answered from memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast

from kiosk.records.boards import Board, Row
from kiosk.records.ledger import Ledger, mode_of
from kiosk.records.model import (
    Action,
    Clear,
    Option,
    OptionValue,
    Player,
    PlayerGroup,
    Record,
    Rename,
    Result,
)
from kiosk.records.roster import group_of_class
from kiosk.records.stamp import Snapshot, Stamp

T = TypeVar("T")
R = TypeVar("R", bound=Record)


class Done(NamedTuple):
    action: Action
    records: Sequence[Record]
    """Those that it made."""
    station: str
    """The first letters of the station's id."""
    undone: bool


class View(Ledger):
    """The records of one event. One thread at a time may read it."""

    def __init__(self, event_id: str, stamps: Iterable[Stamp]) -> None:
        self.event_id = event_id
        self.revision = 0
        """Changes whenever one of the answers may have changed."""
        self._answers: dict[object, Any] = {}
        super().__init__(stamps)

    def snapshot(self) -> Snapshot:
        """The records as they are now, for another thread. It includes what the disk has not taken yet."""
        return Snapshot(self.event_id, list(self.stamps))

    def once(self, question: object, answer: Callable[[], T], *, about: str = "") -> T:
        """Keeps an answer that is slow to work out until the records change. Do not alter it.

        One that depends only on the games of the player it is `about` outlasts everybody else's games.
        """
        answers = self._answers_about[about] if about else self._answers
        if question not in answers:
            answers[question] = answer()
        known: T = answers[question]
        return known

    # The event

    def facts(self, kind: type[R]) -> Sequence[R]:
        """The records of this kind that are neither undone nor cleared, oldest first."""
        return self.once(kind, lambda: self.in_force(kind))

    def options(self) -> Mapping[str, OptionValue]:
        """The latest value of each option that the organiser has chosen. Nothing has checked them."""
        return self.once("options", lambda: {option.name: option.value for option in self.facts(Option)})

    @property
    def frozen(self) -> bool:
        return bool(self._freezes)

    def clearings(self) -> frozenset[str]:
        """An id for each time that the rehearsal was cleared."""
        stamps = (stamp for stamp in self._stamps_of(Clear) if type(stamp.record) is Clear)
        return frozenset(stamp.action or stamp.record.id for stamp in stamps if self.holds(stamp))

    def history(self) -> Sequence[Done]:
        """What organisers have done, at any station, the latest first."""
        return [
            Done(
                stamp.record,
                [one.record for one in self._of_action[stamp.record.id] if one is not stamp],
                stamp.source.partition("-")[0],
                undone=not self.holds(stamp),
            )
            for stamp in reversed(self._stamps_of(Action))
            if isinstance(stamp.record, Action)
        ]

    def withdrawals(self, backup: "View") -> set[str]:
        """The ids of the undos that keep something from counting here which counts in the backup."""
        counting = filter(backup.holds, backup.stamps)
        return {undo for stamp in counting for undo in self._withdrawals(stamp)}

    # Boards

    def standings(self, board: Board, *, with_vacant: bool = False) -> Sequence[Row]:
        """Best first, and valid until the records change.

        The place of a child who was erased after the prizes were settled is vacant, and nobody moves up.
        """
        self._prepare([board])
        rows = self._rankings[board]
        if with_vacant or not self._vacant:
            return rows
        return self.once(board, lambda: [row for row in rows if row.player not in self._vacant])

    def is_vacant(self, player_id: str) -> bool:
        return player_id in self._vacant

    def row_of(self, board: Board, player_id: str) -> Row | None:
        self._prepare([board])
        return self._rankings[board].row_of(player_id)

    # Players

    def player(self, player_id: str) -> Player | None:
        return self._roster.players.get(player_id)

    def players(self) -> Sequence[Player]:
        """Most recently active first; without those who were erased, cleared or claimed."""
        recency, players = self._recency, self._roster.players
        return self.once("players", lambda: [players[id] for id in sorted(recency, key=recency.__getitem__)])

    def names(self) -> Mapping[str, Sequence[str]]:
        """Every name that is stored, by player and oldest first: former ones and cleared players' too."""
        found = {
            player: [stamp.record.name for stamp in stamps if isinstance(stamp.record, Player | Rename)]
            for player, stamps in self._about.items()
        }
        return {player: names for player, names in found.items() if names}

    def people_named(self) -> int:
        """Of how many people a name is stored. One person can have several ids."""
        return len({*map(self.owner_of, self.names())})

    def owner_of(self, player_id: str) -> str:
        """Who has this player's results: they themselves, unless claimed."""
        return self._claims.owner(player_id)

    def is_hidden(self, player_id: str) -> bool:
        return player_id in self._roster.hidden

    def is_erased(self, player_id: str) -> bool:
        """Whether this one person was erased. Erasing everything leaves no id to ask about."""
        return player_id in self._erasures.players

    def disqualified(self) -> Sequence[str]:
        """The players who are off all boards and prizes, unless they are erased."""
        return sorted(filter(self.player, self._roster.disqualified), key=lambda id: (self.name_of(id), id))

    def group_of(self, player: str) -> PlayerGroup:
        """A teacher who takes a name stays a teacher. But no nickname can make a pupil of a class a guest."""
        groups = self._roster.groups
        if school_class := self.class_of(player):
            return groups.get(player) or group_of_class(school_class)
        family = sorted(self._claims.family(player), key=lambda one: (one != player, one)) if groups else ()
        return next((groups[one] for one in family if one in groups), "pupil")

    def class_of(self, player: str) -> str:
        """The class for which a place counts, even a vacant one."""
        found = self._roster.players.get(player)
        return found.school_class if found else self._vacant.get(player, "")

    def class_sizes(self) -> Mapping[str, int]:
        """The number of pupils in each class that has any."""
        pupils = (one for one in self._ranked if self.group_of(one) == "pupil")
        return self.once("classes", lambda: Counter(filter(None, map(self.class_of, pupils))))

    def teachers_play(self) -> bool:
        teachers = (one for one in self._ranked if self.group_of(one) == "teacher")
        return self.once("teachers", lambda: any(map(self.games_of, teachers)))

    # Results

    def result(self, result_id: str) -> Result | None:
        return self._claimed(self._results[result_id]) if result_id in self._standing else None

    def first_seats(self, result_id: str) -> Sequence[str | None]:
        """Who sat there when it was played, before any nickname took a name."""
        return cast(Result, self._results[result_id].record).play.players

    def results(self, limit: int | None = None) -> Sequence[Result]:
        """Newest first, in the same order on every station; without voided ones, and with claims applied."""
        stamps = (stamp for stamp in reversed(self._of_kind[Result]) if stamp.record.id in self._standing)
        return self.once(("results", limit), lambda: list(map(self._claimed, islice(stamps, limit))))

    def results_of(self, player_id: str) -> Sequence[Result]:
        """Newest first."""
        return [self._claimed(stamp) for stamp in reversed(self._played_by(player_id))]

    def games_of(self, player_id: str) -> int:
        return len(self._played_by(player_id))

    def attempts(self, player_id: str, game: str, mode: str) -> int:
        """How many ranked games of this mode the player has finished or given up."""
        return sum(mode_of(stamp) == (game, mode) for stamp in self._attempts_of(player_id))

    def voided(self) -> Sequence[Result]:
        """Newest first, without those of a cleared rehearsal."""
        stamps = filter(None, map(self._results.get, self._voided - self._cleared))
        return [self._claimed(stamp) for stamp in sorted(stamps, key=Stamp.order, reverse=True)]

    def counts(self) -> Mapping[str, int]:
        """The number of results of each game that has any."""
        return self.once("counts", lambda: Counter(self._standing.values()))
