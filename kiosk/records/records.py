"""One event's records, as the kiosk and its commands use them."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Self

from kiosk.config.texts import Message
from kiosk.records import own_state
from kiosk.records.model import ABOUT_EVENT, Board, Erase, Record, Rules, clearing
from kiosk.records.snapshot import Snapshot
from kiosk.records.stamp import Stamp, stamped
from kiosk.records.standings.ledger import Ledger
from kiosk.records.standings.preview import preview, previews_of
from kiosk.records.standings.ranking import Ranking
from kiosk.records.standings.view import View
from kiosk.records.storage.background import Pace, Routine, Ticket
from kiosk.records.storage.database import Database, DiskTrouble
from kiosk.records.storage.event_list import (
    FIRST_EVENT,
    checked_event,
    event_ids,
    folder_of,
    identity,
    make_current,
)
from kiosk.records.storage.folder import Folder
from kiosk.records.storage.follower import LOADED_AT_ONCE, Follower
from kiosk.records.storage.keeper import BACKUP_SECONDS, Keeper
from kiosk.records.storage.union import Intake, Union
from kiosk.records.storage.writer import Writer
from kiosk.records.troubles import Troubles

__all__ = ["Records", "Ticket"]

_LOOK_SECONDS = 0.25


class Records(View):
    """Answers from memory and saves behind the scenes. Other threads may use `union`, `merge` and `write`."""

    def __init__(
        self, folder: Path, *, threaded: bool, kiosk: bool, games: Sequence[Rules], event: str | None = None
    ) -> None:
        super().__init__(Ledger())
        self.folder = folder
        """The data folder, which holds all events."""
        self.games = games
        self.follows = event is None
        """False if one particular event was asked for."""
        self._threaded = threaded
        self._kiosk = kiosk
        self._home = threading.get_ident()
        self._files = Folder(folder, kiosk=kiosk)
        try:
            self._open(checked_event(folder, event))
        except BaseException:
            self._files.unlock()
            raise

    def _open(self, event: str) -> None:
        threaded, events = self._threaded, event_ids(self.folder)
        files = self._files.beside(folder_of(self.folder, event), put_away=event != events[-1])
        self.event_id = self._current_event = event
        self._files = files
        self._local: dict[str, str] = {}
        self._next_look = self._next_backup = float("-inf")
        self._frames = 0
        self._fingerprint: object = None
        self._troubles = Troubles(files)
        self._writer = Writer(files, threaded=threaded)
        self._follower = Follower(files, [b for game in self.games for b in game.boards], threaded=threaded)
        self._load()
        self._revise(self._follower.ledger)
        others = [one for one in events if one != event] if self._kiosk else []
        put_away = [files.beside(folder_of(self.folder, one)) for one in others]
        self._keeper = Keeper(files, self._follower, put_away, kiosk=self._kiosk, threaded=threaded)
        self._looker = Routine("records-follower", self._look, _LOOK_SECONDS, threaded=threaded)
        self.union = Union(files, self.games, self._look_soon, Pace(5, threaded=threaded), event)
        self._writer.routine.start()
        self._keeper.routine.start()

    @classmethod
    def open(
        cls,
        folder: Path,
        *,
        threaded: bool,
        kiosk: bool = False,
        games: Sequence[Rules] = (),
        event: str | None = None,
    ) -> Self:
        """With `threaded`, no call waits for the disk; without, everything is done at once.

        The `kiosk` keeps a second one out, makes backups, repairs damage, and plays on when it cannot save.
        Results from elsewhere are checked against `games`, whose boards are prepared ahead.
        Without an `event`, it is the current one.
        """
        return cls(folder, threaded=threaded, kiosk=kiosk, games=games, event=event)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until all is saved, if the disk allows it."""
        self._finish()
        self._files.unlock()

    @property
    def superseded(self) -> bool:
        """Whether another event has become the current one, and nothing of this one is left unsaved."""
        return self._current_event != self.event_id and not self._writer.unsaved()

    def follow(self) -> bool:
        """Moves on to the current event if that is another, and says so. This waits for the disk."""
        self._look_for_next_event()
        if not self.superseded:
            return False
        current, kept = self._current_event, self._station_state() if self._kiosk else {}
        self._finish()
        self._open(current)
        if kept:
            self.add(local=kept)
        return True

    def make_current(self, event: str, *first_records: Record) -> None:
        """Makes the event if it is new. All programs then `follow`. It may wait on any thread."""
        records = first_records if event == FIRST_EVENT else (identity(event), *first_records)
        stamps = [stamped(record, clock) for clock, record in enumerate(records, 1)]
        files = self._files.beside(folder_of(self.folder, event))
        files.begin_with(stamps, self._station_state())
        make_current(self.folder, event)

    def _station_state(self) -> dict[str, str]:
        local = self._local if self._kiosk else self._files.read(Database.local)
        return own_state.for_next_event(local, self._ledger.roster)

    def poll(self, now: float) -> None:
        """Call it every frame: it brings in what others have stored."""
        self._frames += 1
        if self._threaded and self._frames == 2:  # Loading must not compete with the first picture.
            self._looker.start()
            self._looker.wake()
        if not self._threaded and now >= self._next_look:
            self._next_look = now + 1
            self._writer.routine.run()
            self._look_if_changed()
            self._look_for_next_event()
        self._take_news()
        self._troubles.poll(now)
        if self._kiosk and now >= self._next_backup and self.loaded:
            self._next_backup = now + BACKUP_SECONDS
            self._keeper.backup_due = True
            self._save_previews()
            self._keeper.routine.wake()

    def catch_up(self) -> None:
        """Brings in what others have stored, now. Cheap if that is nothing."""
        self._take_news()
        self._look_if_changed()
        self._take_news()

    @property
    def troubles(self) -> tuple[Message, ...]:
        """What the screen should warn of, the worst first."""
        saving = self._writer.trouble or self._looker.trouble
        return self._troubles.warnings(saving, self._keeper.routine.trouble)

    @property
    def loaded(self) -> bool:
        """False for the first moments if there are thousands of results: the boards are as last seen."""
        return self._follower.complete

    def load_all(self) -> None:
        """Waits for the results, if they are still loading."""
        if not self.loaded:
            self._catch_up()

    def add(self, *records: Record, local: Mapping[str, str | None] | None = None) -> Ticket:
        """All or nothing, and readable at once. A record whose id is known changes nothing."""
        return self._add(self._stamp(records), dict(local or {}))

    def set_local(self, key: str, value: str | None) -> Ticket:
        """State of this station alone, which is never merged or exported."""
        return self.add(local={key: value})

    def clear(self) -> Ticket:
        """Takes back all results, walk-up players, notes and freezes known here, and keeps a backup."""
        self.load_all()
        stamps = self._stamp(clearing(self._ledger.rehearsal()))
        if without := {stamp.record.id for stamp in stamps}:
            self._in_background(lambda: self._files.back_up_as("before-clearing", self._all_but(without)))
        return self._add(stamps, {})

    def wipe(self, *records: Record) -> Ticket:
        """Adds the records and clears all but the event's own notes, in one step and without a backup."""
        self.load_all()
        return self.add(*records, *clearing(self._ledger.rehearsal(kept=(ABOUT_EVENT,))))

    def backup(self, file: Path) -> Ticket:
        """All records as one file, even those that a full disk has not taken yet."""
        return self._in_background(lambda: self._files.copy_to(file, self._all_but(set())))

    def snapshot(self) -> Snapshot:
        """All that the screen knows, whether the disk has taken it or not."""
        self.load_all()
        return Snapshot(self._ledger.stamps)

    def write(self, snapshot: Snapshot, file: Path) -> None:
        """Makes a backup of the snapshot. This waits for the disk, so the kiosk calls it on a worker."""
        self._files.copy_to(file, lambda _: snapshot.stamps)

    def merge(self, file: Path) -> Intake:
        """Takes in a backup. This waits for the disk, so the kiosk calls it on a worker's thread."""
        return self.union.merge(file)

    def scrub(self, *, keep_backups: bool = True) -> Ticket:
        """Cleans the folder of erased names, and deletes damaged files. Every `Erase` causes this too."""
        stored = self._writer.submit((), {}) if self._threaded else Ticket(settled=True)

        def clean() -> None:
            stored.wait()  # The erasures that were added just now come first.
            self._files.scrub(keep_backups=keep_backups)

        return self._in_background(clean)

    def local(self, key: str) -> str | None:
        return self._local.get(key)

    def _ranking(self, board: Board) -> Ranking:
        last_seen = None if self.loaded else self._cached(("last", board), lambda: preview(board, self.local))
        return last_seen or super()._ranking(board)

    def _save_previews(self) -> None:
        if self._kiosk and len(self._ledger.stamps) > LOADED_AT_ONCE // 2:
            previews = previews_of(self._ledger.boards.values())
            if changed := {key: value for key, value in previews.items() if value != self.local(key)}:
                self.add(local=changed)

    def _finish(self) -> None:
        for routine in (self._looker, self._keeper.routine, self._writer.routine):
            routine.stop()
        self._writer.routine.run()
        if self.loaded:
            self._catch_up()
            self._save_previews()
            self._writer.routine.run()
        self._keeper.backup_due = self._kiosk and self.loaded
        self._keeper.routine.run()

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
        self._local = own_state.changed(self._local, local)
        if stamps:
            self._local = own_state.without_erased(self._local, stamps, self._ledger.roster)
            self._follower.add(stamps)
            self._revise(self._follower.ledger)
            if any(isinstance(stamp.record, Erase) for stamp in stamps):
                self._look_soon()
        return ticket

    def _look(self) -> None:
        self._follower.look()
        self._look_for_next_event()

    def _look_for_next_event(self) -> None:
        if self.follows:
            self._current_event = event_ids(self.folder)[-1]

    def _look_if_changed(self) -> None:
        before, self._fingerprint = self._fingerprint, self._files.fingerprint()
        if before != self._fingerprint or self._looker.trouble:  # Or a virtual hour would take seconds.
            self._looker.run()

    def _look_soon(self) -> None:
        if self._threaded:
            self._looker.wake()
        elif threading.get_ident() == self._home:
            self._catch_up()

    def _catch_up(self) -> None:
        self._take_news()
        self._looker.run()
        self._take_news()

    def _take_news(self) -> None:
        if news := self._follower.news:
            self._local = own_state.without_erased(self._local, news.stamps, self._ledger.roster)
            if self._follower.take_news():
                self._revise(self._follower.ledger)
            if news.replaced:
                self._writer.submit(list(self._ledger.stamps.values()), dict(self._local))
            if self._follower.saw_erasure:
                self._keeper.routine.wake()

    def _in_background(self, work: Callable[[], None]) -> Ticket:
        if not (self._kiosk or self._threaded):
            work()
            return Ticket(settled=True)
        return self._keeper.submit(work)

    def _all_but(self, ids: set[str]) -> Callable[[Database], Iterable[Stamp]]:
        unsaved = self._writer.unsaved()
        return lambda database: (s for s in chain(database.everything(), unsaved) if s.record.id not in ids)
