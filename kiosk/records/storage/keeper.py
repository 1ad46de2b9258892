"""Housekeeping that no frame waits for: backups, and cleaning the files of erased names."""

from collections import deque
from collections.abc import Callable, Sequence

from kiosk.records.storage.background import Pace, Routine, Ticket, attempt
from kiosk.records.storage.folder import Folder
from kiosk.records.storage.follower import Follower

BACKUP_SECONDS = 60


class Keeper:
    def __init__(
        self, folder: Folder, follower: Follower, put_away: Sequence[Folder], *, kiosk: bool, threaded: bool
    ) -> None:
        """The kiosk first finishes any erasure that a power cut has interrupted, in the `put_away` too."""
        self.backup_due = False
        self._folder = folder
        self._follower = follower
        self._put_away = list(put_away)
        self._threaded = threaded
        self._chores: deque[tuple[Callable[[], None], Ticket]] = deque()
        self._scrub_checked = not kiosk
        self.routine = Routine("records-keeper", self._keep_house, BACKUP_SECONDS, threaded=threaded)

    def submit(self, work: Callable[[], None]) -> Ticket:
        ticket = Ticket()
        self._chores.append((work, ticket))
        self.routine.wake()
        return ticket

    def _keep_house(self) -> None:
        while self._chores:
            work, ticket = self._chores.popleft()
            ticket.settle(attempt(work))
        erased, self._follower.saw_erasure = self._follower.saw_erasure, False
        if erased or not self._scrub_checked:
            self._scrub_checked = False
            if erased:
                self._folder.scrub()
            else:
                self._folder.finish_scrubbing()
            self._scrub_checked = True
        if self.backup_due:
            self._folder.back_up(Pace(50, threaded=self._threaded))
            self.backup_due = False
        while self._put_away:
            attempt(self._put_away.pop().finish_scrubbing)  # Reading also restores a damaged database.
