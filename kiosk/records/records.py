"""The records as the kiosk and its commands use them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self, TypeVar

from kiosk.records.background import Pace, Routine, Ticket, attempt
from kiosk.records.database import Database, DiskTrouble
from kiosk.records.folder import Folder
from kiosk.records.follower import Follower
from kiosk.records.ledger import Ledger
from kiosk.records.model import MOST_CLEARED, Board, Clear, Erase, Note, Player, Record, Result, Row, Rules
from kiosk.records.ranking import Standings
from kiosk.records.stamp import Stamp, mentions, stamped
from kiosk.records.union import Intake, Union
from kiosk.records.writer import Writer
from kiosk.texts import Message

__all__ = ["Records", "Ticket"]

T = TypeVar("T")
_LOOK_SECONDS = 0.25
_BACKUP_SECONDS = 60


class Records:
    """Answers from memory and saves behind the scenes. Only `union` and `merge` are for other threads."""

    def __init__(self, folder: Path, *, threaded: bool, kiosk: bool, games: Sequence[Rules]) -> None:
        self.folder = folder
        self.revision = 0
        """Changes whenever an answer may have changed, apart from `local` and `troubles`."""
        self._threaded = threaded
        self._kiosk = kiosk
        self._home = threading.get_ident()
        self._files = Folder(folder, kiosk=kiosk)
        self._local: dict[str, str] = {}
        self._answers: dict[object, Any] = {}
        self._errands: deque[tuple[Callable[[], None], Ticket]] = deque()
        self._next_look = self._next_backup = float("-inf")
        self._backup_due = False
        self._scrub_checked = not kiosk
        self._writer = Writer(self._files, threaded=threaded)
        boards = [board for game in games for board in game.boards]
        self._follower = Follower(self._files, self._writer, boards, threaded=threaded)
        self.union = Union(self._files, games, self._look_soon)
        try:
            self._load()
        except BaseException:
            self._writer.routine.stop()
            self._files.unlock()
            raise
        self._looker = Routine("records-follower", self._follower.look, _LOOK_SECONDS, threaded=threaded)
        self._keeper = Routine("records-keeper", self._keep_house, _BACKUP_SECONDS, threaded=threaded)
        if threaded:
            self._looker.wake()

    @classmethod
    def open(cls, folder: Path, *, threaded: bool, kiosk: bool = False, games: Sequence[Rules] = ()) -> Self:
        """With `threaded`, no call waits for the disk; without, everything is done at once.

        The `kiosk` keeps a second one out, makes backups, repairs damage, and plays on when it cannot save.
        Results from elsewhere are checked against `games`, whose boards are prepared ahead.
        """
        return cls(folder, threaded=threaded, kiosk=kiosk, games=games)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until all is saved, if the disk allows it."""
        for routine in (self._looker, self._keeper, self._writer.routine):
            routine.stop()
        self._writer.routine.run()
        if self._threaded and self._follower.complete:
            self._take_news()
            self._looker.run()
        self._backup_due = self._kiosk
        self._keeper.run()
        self._files.unlock()

    def poll(self, now: float) -> None:
        """Call it every frame: it brings in what others have stored."""
        if not self._threaded and now >= self._next_look:
            self._next_look = now + 1
            self._writer.routine.run()
            self._looker.run()
        self._take_news()
        if self._kiosk and now >= self._next_backup and self._follower.complete:
            self._next_backup = now + _BACKUP_SECONDS
            self._backup_due = True
            self._keeper.wake()

    @property
    def troubles(self) -> tuple[Message, ...]:
        """What the screen should warn of, the worst first."""
        found: list[Message] = []
        if trouble := self._writer.trouble or self._looker.trouble:
            found.append(Message(f"records.warnings.{_WARNINGS.get(trouble.key, 'not_saving')}"))
        elif self._keeper.trouble:
            found.append(Message("records.warnings.no_backup"))
        if self._files.restored:
            found.append(Message("records.warnings.restored"))
        return tuple(found)

    @property
    def loaded(self) -> bool:
        """False for the first moments if there are thousands of results: the boards are still empty."""
        return self._follower.complete

    # Writing

    def add(self, *records: Record, local: Mapping[str, str | None] | None = None) -> Ticket:
        """All or nothing, and readable at once. A record whose id is known changes nothing."""
        return self._add(self._stamp(records), dict(local or {}))

    def set_local(self, key: str, value: str | None) -> Ticket:
        """State of this station alone, which is never merged or exported."""
        return self.add(local={key: value})

    def clear(self) -> Ticket:
        """Takes back all results, walk-up players, notes and freezes known here, and keeps a backup."""
        if not self.loaded:
            self._looker.run()
            self._take_news()
        ids = self._ledger.rehearsal()
        parts = range(0, len(ids), MOST_CLEARED)
        stamps = self._stamp(Clear(records=tuple(ids[start : start + MOST_CLEARED])) for start in parts)
        without = {stamp.record.id for stamp in stamps}
        if stamps:
            self._errand(lambda: self._copy_to(self._files.next_backup("before-clearing"), without))
        return self._add(stamps, {})

    def backup(self, file: Path) -> Ticket:
        """All records as one file, even those that a full disk has not taken yet."""
        return self._errand(lambda: self._copy_to(file, set()))

    def merge(self, file: Path) -> Intake:
        """Takes in a backup. This waits for the disk, so the kiosk calls it on a worker's thread."""
        return self.union.merge(file)

    def scrub(self) -> Ticket:
        """Cleans the folder of erased names, and deletes damaged files. Every `Erase` causes this too."""
        return self._errand(self._files.scrub)

    # Reading

    def local(self, key: str) -> str | None:
        return self._local.get(key)

    @property
    def frozen(self) -> bool:
        return self._ledger.frozen_at is not None

    def standings(self, board: Board) -> Sequence[Row]:
        """Best first."""
        return self._cached(board, lambda: Standings(self._ledger.ranking(board), self.name_of))

    def row_of(self, board: Board, player_id: str) -> Row | None:
        return self._ledger.ranking(board).row_of(player_id, self.name_of)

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
        return self._cached(("name", player_id), lambda: self._ledger.name_of(player_id))

    def owner_of(self, player_id: str) -> str:
        """Who has this player's results: they themselves, unless claimed."""
        return self._ledger.claims.owner(player_id)

    def is_hidden(self, player_id: str) -> bool:
        return player_id in self._ledger.roster.hidden

    def is_erased(self, player_id: str) -> bool:
        return player_id in self._ledger.roster.erased

    def games_of(self, player_id: str) -> int:
        return self._cached(("games", player_id), lambda: len(self._ledger.played_by(player_id)))

    def result(self, result_id: str) -> Result | None:
        return self._ledger.result(result_id)

    def results(self, limit: int | None = None) -> Sequence[Result]:
        """Newest first, in the same order on every station; without voided ones, and with claims applied."""
        return self._cached(("results", limit), lambda: list(islice(self._ledger.results(), limit)))

    def results_of(self, player_id: str) -> Sequence[Result]:
        """Newest first."""
        return [self._ledger.claimed(stamp) for stamp in reversed(self._ledger.played_by(player_id))]

    def counts(self) -> Mapping[str, int]:
        """The number of results of each game that has any."""
        return +self._ledger.counts

    def notes(self, topic: str) -> Sequence[Note]:
        """Oldest first."""
        return self._cached(("notes", topic), lambda: self._ledger.notes(topic))

    @property
    def _ledger(self) -> Ledger:
        return self._follower.ledger

    def _cached(self, question: object, answer: Callable[[], T]) -> T:
        if question not in self._answers:
            self._answers[question] = answer()
        known: T = self._answers[question]
        return known

    def _revise(self) -> None:
        self.revision += 1
        self._answers = {}

    def _load(self) -> None:
        if self._kiosk and not self._survives(self._files.lock):
            self._writer.submit((), {})  # Raises the warning now, and lowers it once the disk works.
        self._survives(self._follower.load)
        self._survives(lambda: self._local.update(self._files.read(Database.local)))

    def _survives(self, work: Callable[[], None]) -> bool:
        try:
            work()
        except DiskTrouble:
            if not self._kiosk:
                raise
            return False
        return True

    def _stamp(self, records: Iterable[Record]) -> list[Stamp]:
        return [stamped(record, clock) for clock, record in enumerate(records, self._ledger.clock + 1)]

    def _add(self, stamps: list[Stamp], local: dict[str, str | None]) -> Ticket:
        if self._kiosk or self._threaded:
            ticket = self._writer.submit(stamps, local)
        else:
            self._files.write(lambda database: database.store(stamps, local))
            ticket = Ticket(settled=True)
        self._local = {key: value for key, value in (self._local | local).items() if value is not None}
        if stamps:
            erases = self._forget_local(stamps)
            self._follower.add(stamps)
            self._revise()
            if erases:
                self._look_soon()
        return ticket

    def _forget_local(self, stamps: list[Stamp]) -> bool:
        erased = [stamp.record.player for stamp in stamps if isinstance(stamp.record, Erase)]
        words = erased + [named.name for player in erased for named in self._ledger.roster.names(player)]
        self._local = {key: value for key, value in self._local.items() if not mentions(value, words)}
        return bool(erased)

    def _look_soon(self) -> None:
        if self._threaded:
            self._looker.wake()
        elif threading.get_ident() == self._home:
            self._looker.run()
            self._take_news()

    def _take_news(self) -> None:
        if news := self._follower.news:
            self._forget_local(news.stamps)
            if self._follower.take_news():
                self._revise()
            if self._follower.saw_erasure:
                self._keeper.wake()

    def _errand(self, work: Callable[[], None]) -> Ticket:
        if not (self._kiosk or self._threaded):
            work()
            return Ticket(settled=True)
        ticket = Ticket()
        self._errands.append((work, ticket))
        self._keeper.wake()
        return ticket

    def _copy_to(self, file: Path, without: set[str]) -> None:
        unsaved = self._writer.unsaved()
        self._files.copy_to(
            file,
            lambda database: (s for s in chain(database.everything(), unsaved) if s.record.id not in without),
        )

    def _keep_house(self) -> None:
        while self._errands:
            work, ticket = self._errands.popleft()
            ticket.settle(attempt(work))
        erased, self._follower.saw_erasure = self._follower.saw_erasure, False
        if erased or not self._scrub_checked:
            self._scrub_checked = False
            self._files.scrub(only_if_due=not erased)
            self._scrub_checked = True
        if self._backup_due:
            self._files.back_up(Pace(50, threaded=self._threaded))
            self._backup_due = False


_WARNINGS = {"records.disk_full": "disk_full", "records.read_only": "read_only"}
