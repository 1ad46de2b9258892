"""One event's records, as the kiosk, its page and its commands use them."""

import logging
import math
import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from msgspec.structs import replace

from kiosk.config.texts import Message, Problem
from kiosk.jobs import AT_ONCE
from kiosk.records import migration
from kiosk.records.boards import Rules
from kiosk.records.database import Cursor, Database, DiskTrouble, explained
from kiosk.records.folder import FIRST_EVENT, EventFolder, check_known, event_ids, make_current, make_folder
from kiosk.records.ledger import Ledger
from kiosk.records.model import (
    LONGEST_LIST,
    Action,
    Erase,
    Player,
    PutAway,
    Record,
    Rename,
    Result,
    Undo,
    new_id,
)
from kiosk.records.stamp import Stamp, is_erasure, stamped
from kiosk.records.station import StationTable, station_id
from kiosk.records.view import View

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5
_BACKUP_SECONDS = 60
_RESTORED_SECONDS = 600
_TAKEN_IN_A_FRAME, _RANKED_IN_A_FRAME = 60, 16  # Either takes about a third of a frame at 15,000 results.
_WARNINGS = {"records.disk_full": "disk_full", "records.read_only": "read_only"}


class _Change(NamedTuple):
    stamps: Sequence[Stamp]
    local: Mapping[str, str | None]


class Records(View, AbstractContextManager["Records"]):
    """Answers from memory, and leaves all that waits for the disk to the executor `disk`."""

    def __init__(
        self,
        folder: Path,
        *,
        games: Sequence[Rules] = (),
        event: str | None = None,
        kiosk: bool = False,
        disk: Executor = AT_ONCE,
    ) -> None:
        """Opens an event, by default the current one. Results from elsewhere are checked against `games`.

        The `kiosk` keeps a second one out, makes backups, repairs damage, and plays on when it cannot save.
        For every other program, a fault of the disk is a `Problem`. The `disk` must have only one thread.
        """
        if any(map(os.path.isfile, (folder, *folder.parents))):  # Unlike `Path.is_file`, this never raises.
            raise Problem("records.not_a_folder", folder=folder)
        migration.upgrade(folder)
        if event is not None:
            check_known(folder, event)
        super().__init__(event or event_ids(folder)[-1], ())
        self.folder = folder
        """The data folder, which holds all events."""
        self.games = games
        self.follows = event is None
        """False if one particular event was asked for."""
        self.station = StationTable(folder, self._submit_saving)
        self._kiosk = kiosk
        self._disk = disk
        self._lock = FileLock(folder / "running.lock", timeout=0, thread_local=False)
        self._troubles: dict[str, Problem | None] = {}
        self._restored_until = self._now = -math.inf
        try:
            self._open(self.event_id)
        except BaseException:
            self._lock.release()
            raise

    def _open(self, event: str) -> None:
        self.event_id = self._current_event = event
        self.local: Mapping[str, str] = {}
        """This station's unfinished games in this event. They are never merged or exported."""
        self._source = self._new_source()
        # No kiosk has more of a put-away event in its memory, so anybody may repair that.
        repairs = self._kiosk or event != event_ids(self.folder)[-1]
        self._files = EventFolder(self.folder, event, repairs=repairs)
        self._unsaved: deque[_Change] = deque()
        self._news: deque[Stamp] = deque()
        self._cursor, self._replaced = Cursor(), False
        self._looking: Future[None] | None = None
        self._next_look = self._next_backup = -math.inf
        self._unchecked = event_ids(self.folder) if self._kiosk else []
        for name, work in ("saving", self._keep_others_out), ("reading", self._load):
            try:
                work()
            except DiskTrouble as trouble:
                if not self._kiosk:
                    raise
                self._troubles[name] = trouble
        Ledger.__init__(self, self._news)
        self._news.clear()
        if self._kiosk:  # No frame should have to rank everyone.
            self._prepare(board for game in self.games for board in game.boards)
        self._revise()

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until all is saved, if the disk allows it."""
        self._finish()
        self._lock.release()

    # Changing

    def add(self, *records: Record, local: Mapping[str, str | None] = {}) -> Future[None]:
        """Stores all or nothing. The records can be read at once; the future is done when they are safe.

        At a kiosk it is also done when saving has failed, and `troubles` then says so.
        """
        action = next((record.id for record in records if isinstance(record, Action)), None)
        clocks = enumerate(map(self._with_what_is_known, records), self.clock + 1)
        stamps = [stamped(record, clock, self._source, action) for clock, record in clocks]
        self._unsaved.append(_Change(stamps, dict(local)))
        saved = self._submit_saving()
        self.local = {key: value for key, value in {**self.local, **local}.items() if value}
        self._take(stamps)
        self._rank_waiting()
        return saved

    def set_local(self, key: str, value: str | None) -> None:
        self.add(local={key: value})

    # Keeping up with other programs

    def poll(self, now: float) -> None:
        """Brings in what others have stored, and sees to the backups. The kiosk calls it in every frame."""
        self._now = now
        if now >= self._next_look and (self._looking is None or self._looking.done()):
            self._next_look = now + _LOOK_SECONDS
            self._looking = self._disk.submit(self._look)
        self._take_news(_TAKEN_IN_A_FRAME)
        # In a flood of news, each player is ranked once at the end, and not after each of her games.
        self._rank_waiting(0 if self._news else _RANKED_IN_A_FRAME)
        if self._kiosk and now >= self._next_backup:
            self._next_backup = now + _BACKUP_SECONDS
            self._disk.submit(self._attempt, "backup", self._keep_house)

    def look_soon(self) -> None:
        """Any thread may say with this that the next `poll` will find news."""
        self._next_look = -math.inf

    def catch_up(self) -> None:
        """Brings in all that others have stored. It waits for the disk, and is cheap if that is nothing."""
        self._disk.submit(self._look).result()
        self._take_news(len(self._news))
        self._rank_waiting()

    @property
    def troubles(self) -> tuple[Message, ...]:
        """What the screen should warn of, the worst first."""
        saving = self._troubles.get("saving") or self._troubles.get("reading")
        found = [_WARNINGS.get(saving.key, "not_saving")] if saving else []
        found += ["no_backup"] if self._troubles.get("backup") and not saving else []
        found += ["restored"] if self._files.restored or self._now < self._restored_until else []
        return tuple(Message(f"records.warnings.{name}") for name in found)

    # Events

    @property
    def is_blank(self) -> bool:
        """Whether nothing has happened at this station yet, so that it may join any event."""
        return self.event_id == FIRST_EVENT and not self.stamps

    @property
    def superseded(self) -> bool:
        """Whether another event has become the current one, and nothing of this one is left unsaved."""
        return self._current_event != self.event_id and not self._unsaved

    def follow(self) -> bool:
        """Moves on to the current event if that is another, and says so. It waits for the disk."""
        self._disk.submit(self._look).result()
        if not self.superseded:
            return False
        self._finish()
        self._open(self._current_event)
        return True

    def move_to(self, event: str, *first_records: Record, alone: bool = False) -> None:
        """Puts this event away and goes on with another, new or not. Connected stations follow.

        If it goes `alone`, the event is not put away, and they stay.
        This station changes with the last step, so a power cut leaves it whole in one of the two events.
        """
        files = EventFolder(self.folder, event, repairs=True)
        there = Ledger(files.read(Database.everything))
        reopening = [Undo(target=one.id) for one in there.in_force(PutAway)]
        clocks = enumerate([*reopening, *first_records], there.clock + 1)
        files.store(stamped(record, clock, self._new_source()) for clock, record in clocks)
        if not (self.is_blank or alone):
            self.add(PutAway(next=event)).result()
        make_current(self.folder, event)
        self.follow()

    # On the thread that owns the records

    def _load(self) -> None:
        self._read()
        self.local = self._files.read(Database.local)
        self.station.exchange()

    def _with_what_is_known(self, record: Record) -> Record:
        """Writes into a new record what only its own station can say."""
        if isinstance(record, Result):
            return replace(record, frozen_by=tuple(sorted(self._freezes)))
        if isinstance(record, Erase):
            names = (s for s in self._about.get(record.player, ()) if isinstance(s.record, Player | Rename))
            reach = {stamp.source: stamp.clock for stamp in names}
            kept = self.class_of(record.player) if record.keeps_place else ""
            return replace(record, deleted=tuple(reach.items())[:LONGEST_LIST], school_class=kept)
        return record

    def _new_source(self) -> str:
        return f"{station_id(self.folder)[:8]}-{new_id()[:8]}"

    def _finish(self) -> None:
        if self._kiosk:
            self.catch_up()
            self._disk.submit(self._attempt, "backup", self._files.back_up).result()

    def _submit_saving(self) -> Future[None]:
        if self._kiosk:
            return self._disk.submit(self._attempt, "saving", self._save)
        saved = self._disk.submit(self._save)
        try:
            saved.result()
        finally:
            self._unsaved.clear()
        return saved

    def _take(self, stamps: list[Stamp]) -> None:
        known = [*self._roster.players] if any(map(is_erasure, stamps)) else []
        if self._take_in(stamps):
            self._revise()
        # The database drops the unfinished games of erased players too.
        for player in (player for player in known if not self.player(player)):
            self.local = {key: value for key, value in self.local.items() if player not in value}

    def _take_news(self, most: int) -> None:
        if self._news:
            self._take([self._news.popleft() for _ in range(min(most, len(self._news)))])
        if self._files.restored:
            self._files.restored, self._restored_until = False, max(0, self._now) + _RESTORED_SECONDS
        if self._replaced and self._kiosk:  # The new file may lack something that the memory still has.
            self._replaced = False
            self._unsaved.append(_Change(list(self.stamps), self.local))
            self._submit_saving()

    def _rank_waiting(self, most: int | None = None) -> None:
        if self._rank_anew(most):
            self._revise()

    def _revise(self) -> None:
        self.revision += 1
        self._answers = {}

    # On the thread of the disk

    def _attempt(self, name: str, work: Callable[[], None]) -> None:
        """Notes what goes wrong, for `troubles`. It is tried again, so not even a bug ends the saving."""
        trouble = None
        try:
            work()
        except Problem as problem:
            trouble = problem.with_traceback(None)
        except Exception:
            if not self._troubles.get(name):
                log.exception("Unexpected fault in the records")
            trouble = Problem("records.fault")
        if trouble and not self._troubles.get(name):
            log.warning("%s", trouble)
        self._troubles[name] = trouble

    def _keep_others_out(self) -> None:
        if self._kiosk and not self._lock.is_locked:
            make_folder(self.folder)
            with explained(self.folder / "running.lock"):
                try:
                    self._lock.acquire()
                except Timeout:
                    raise Problem("records.second_kiosk", folder=self.folder) from None

    def _save(self) -> None:
        """Changes stay queued, in order, until they are durable."""
        self._keep_others_out()
        if changes := self._unsaved.copy():
            local = {key: value for change in changes for key, value in change.local.items()}
            self._files.store((stamp for change in changes for stamp in change.stamps), local)
            for _ in changes:
                self._unsaved.popleft()
            if not self._cursor.database:  # From now on, it shows if this file is replaced.
                self._read()
        self.station.exchange()

    def _read(self) -> None:
        for stamps, cursor in self._files.news(self._cursor):
            self._replaced |= self._cursor.database not in ("", cursor.database)
            self._news.extend(stamps)
            self._cursor = cursor
        if self.follows:
            self._current_event = event_ids(self.folder)[-1]

    def _look(self) -> None:
        self._attempt("saving", self._save)
        self._attempt("reading", self._read)

    def _keep_house(self) -> None:
        self._files.scrub()
        self._files.back_up()
        while self._unchecked:  # A power cut may have interrupted an erasure in any event.
            if (event := self._unchecked.pop()) != self.event_id:
                self._attempt("put away", EventFolder(self.folder, event, repairs=True).scrub)
