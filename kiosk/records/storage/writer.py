"""Changes on their way to the disk. They stay queued, in order, until they are durable."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kiosk.config.texts import Problem
from kiosk.records.stamp import Stamp
from kiosk.records.storage.background import Routine, Ticket, attempt
from kiosk.records.storage.folder import Folder

RETRY_SECONDS = 2


class _Change(NamedTuple):
    stamps: Sequence[Stamp]
    local: Mapping[str, str | None]
    ticket: Ticket


class Writer:
    def __init__(self, folder: Folder, *, threaded: bool) -> None:
        self.trouble: Problem | None = None
        self._folder = folder
        self._queue: deque[_Change] = deque()
        self.routine = Routine("records-writer", self._flush, RETRY_SECONDS, threaded=threaded)

    def submit(self, stamps: Sequence[Stamp], local: Mapping[str, str | None]) -> Ticket:
        change = _Change(stamps, local, Ticket())
        self._queue.append(change)
        self.routine.wake()
        return change.ticket

    def unsaved(self) -> list[Stamp]:
        return [stamp for change in self._queue.copy() for stamp in change.stamps]

    def _flush(self) -> None:
        changes = self._queue.copy()
        if not changes:
            return
        stamps = [stamp for change in changes for stamp in change.stamps]
        local = {key: value for change in changes for key, value in change.local.items()}
        # The warning is up before any ticket settles, so no unsaved result is shown without it.
        self.trouble = attempt(lambda: self._folder.write(lambda database: database.store(stamps, local)))
        for change in changes:
            if not self.trouble:
                self._queue.popleft()
            change.ticket.settle(self.trouble)
        if self.trouble:
            raise self.trouble
