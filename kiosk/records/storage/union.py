"""Records from and for other stations, whether they travel in a file or through the hub."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

from kiosk.config.texts import Message, Problem
from kiosk.records.imports import IMPORTED, moves_of_spared_pupils
from kiosk.records.model import ABOUT_EVENT, Erase, Note, Player, Record, Result, Rules
from kiosk.records.stamp import Stamp, decode, encode, stamped
from kiosk.records.storage.background import Pace
from kiosk.records.storage.database import Cursor, Damaged, Database, DiskTrouble
from kiosk.records.storage.event_list import FIRST_EVENT, event_among
from kiosk.records.storage.folder import Folder

LARGEST_RECORD = 64 * 1024
_ABOUT_NAMES = ("player", "rename", "approve", "hide", "claim", "erase", "note")


class Intake(NamedTuple):
    added: int
    known: int
    """Already here, or erased here."""
    set_aside: int


class Encoded(NamedTuple):
    id: str
    data: bytes
    """Self-contained JSON. A record always has the same bytes, on every station."""


class OtherEvent(Problem):
    """A backup belongs to another event than the one that is open."""

    @property
    def theirs(self) -> Message | str:
        """What that event is called."""
        return cast(Message | str, self.values["theirs"])


class Union:
    """Every call waits for the disk, may raise `Problem`, and is safe on any thread."""

    def __init__(
        self,
        folder: Folder,
        games: Sequence[Rules],
        changed: Callable[[], None],
        pace: Pace,
        event: str = FIRST_EVENT,
    ) -> None:
        self.event = event
        self._pace = pace
        self._folder = folder
        self._games = {game.id: game for game in games}
        self._changed = changed

    def since(self, cursor: Cursor | None = None) -> tuple[list[Encoded], Cursor]:
        """The next stored records, and the cursor for the next call. An empty list: no more for now.

        An id comes again when an earlier record of that id has replaced it.
        """
        stamps, after = self._folder.read(lambda database: database.page(cursor or Cursor()))
        return [Encoded(stamp.record.id, encode(stamp)) for stamp in stamps], after

    def erased(self) -> list[str]:
        """The ids of the records that were deleted or turned away here because they hold an erased name."""
        return self._folder.read(Database.erased)

    def players(self) -> list[Stamp]:
        """The stored `Player` records."""
        return self._folder.read(lambda database: database.of_kinds("player"))

    def is_blank(self) -> bool:
        """Whether this is a station on which nothing has happened yet, and which may join any event."""
        used = self._folder.read(lambda database: database.has_kinds("player", "result", "erase", "note"))
        return self.event == FIRST_EVENT and not used

    def take(self, messages: Iterable[bytes]) -> Intake:
        """Stores the sound ones durably, in one transaction, and counts the others."""
        sound, count = [], 0
        for data in messages:
            count += 1
            with suppress(ValueError):
                if len(data) <= LARGEST_RECORD:
                    sound.append(self._checked(decode(data)))
        # The first release merges a backup of any event, and would pass that event's identity on.
        sound = [stamp for stamp in sound if event_among([stamp.record]) in (FIRST_EVENT, self.event)]
        return self._store(sound)._replace(set_aside=count - len(sound))

    def merge(self, file: Path, *, anyway: bool = False) -> Intake:
        """Takes in a backup, or refuses all of it. One of another event is refused unless `anyway`."""
        return self.take_backup(file, self.read_backup(file), anyway=anyway)

    def take_backup(self, file: Path, stamps: list[Stamp], *, anyway: bool = False) -> Intake:
        """The second half of `merge`, for a caller that wants to look at `read_backup` first."""
        theirs = event_among(stamp.record for stamp in stamps)
        if theirs != self.event and not anyway:
            raise OtherEvent("events.other", file=file, theirs=theirs, ours=self.event, id=theirs)
        if theirs != self.event:
            stamps = [stamp for stamp in stamps if not _belongs_to_its_event(stamp.record)]
        return self._store(stamps)

    def read_backup(self, file: Path) -> list[Stamp]:
        """All its records, if every one of them is sound."""
        if not file.is_file():
            raise Problem("records.no_file", file=file)
        backup = Database(file)
        try:
            if not backup.exists():
                raise Problem("records.foreign", file=file)
            backup.verify()
            stamps = list(backup.everything())
        except Damaged:
            raise Problem("records.unreadable", file=file) from None
        except DiskTrouble:
            raise Problem("records.cannot_read", file=file) from None
        try:
            return [self._checked(stamp) for stamp in stamps]
        except ValueError:
            raise Problem("records.impossible", file=file) from None

    def _checked(self, stamp: Stamp) -> Stamp:
        self._pace()
        if isinstance(result := stamp.record, Result):
            game = self._games.get(result.play.game)
            try:
                follows = game is not None and tuple(game.scores(result.play)) == result.scores
            except LookupError:  # A seat or a mode that the game does not have.
                follows = False
            if not follows or result.play.first >= len(result.play.players):
                raise ValueError("the scores do not follow from the moves")
        return stamp

    def _store(self, stamps: list[Stamp]) -> Intake:
        added = 0
        if stamps:
            stamps = [*stamps, *self._folder.read(lambda database: _moves(database, stamps))]
            added = self._folder.write(lambda database: database.store(stamps))
            self._changed()
        return Intake(added, len(stamps) - added, 0)


def _moves(database: Database, arriving: list[Stamp]) -> list[Stamp]:
    """Spares the pupils whom another import's erasure would hit, before their names are deleted."""
    records = [stamp.record for stamp in arriving]
    markers_come = any(isinstance(one, Erase) and one.whole_list for one in records)
    pupils_come = any(isinstance(one, Player) and one.origin == "class" for one in records)
    if not (markers_come or (pupils_come and database.has_kinds("erase"))):
        return []
    both = sorted([*database.of_kinds(*_ABOUT_NAMES), *arriving], key=Stamp.order)
    moves = moves_of_spared_pupils([stamp.record for stamp in both])
    last = max(database.extent()[1], both[-1].clock)
    return [stamped(record, clock) for clock, record in enumerate(moves, last + 1)]


def _belongs_to_its_event(record: Record) -> bool:
    """The identity, the options and the like. They do not come along when two events are mixed."""
    return isinstance(record, Note) and record.topic.startswith(ABOUT_EVENT) and record.topic != IMPORTED
