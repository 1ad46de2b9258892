"""Saving without destroying an earlier file, and taking in what other stations saved."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from kiosk.config.files import save
from kiosk.config.texts import Message, Problem
from kiosk.event.events import id_words, title_of
from kiosk.event.options import options_of
from kiosk.records.backups import BACKUP_FILE, write_backup
from kiosk.records.folder import FIRST_EVENT, event_ids
from kiosk.records.model import Action, Clear, Erase, Fame, Intake, Logo, Option, PutAway, Record, Undo, Wipe
from kiosk.records.records import Records
from kiosk.records.stamp import Erasures, Snapshot, Stamp
from kiosk.records.station import station_id
from kiosk.records.view import View
from kiosk.records.years import are_of_two_years, share_a_record

FOLDER_PREFIX = "kiosk-"

_ABOUT_ITS_EVENT = (Option, Logo, Fame, PutAway, Action, Intake, Undo, Clear, Erase, Wipe)
"""These do not come along when two events are mixed. An erasure there might hit a namesake here."""


class OtherEvent(Problem):
    """A backup belongs to another event than the one that is open. Its value `theirs` says to which."""


def folder_name(records: Records, station_name: str) -> str:
    """Differs between events, and between stations even if they have no names."""
    event = [] if records.event_id == FIRST_EVENT else [records.event_id]
    station = [*re.findall(r"[A-Za-z0-9]+", station_name), station_id(records.folder)[:4]]
    return FOLDER_PREFIX + "-".join([*event, *station])


def save_everything(
    folder: Path, snapshot: Snapshot, write_documents: Callable[[Path], Iterable[Path]]
) -> list[Path]:
    """Writes a backup and then the documents, all of one moment. This takes seconds, on any thread.

    If the folder exists, a new one gets its name and a number, so that no earlier file is ever touched.
    """
    (folder := unused(folder)).mkdir()
    write_backup(backup := folder / BACKUP_FILE, snapshot)
    return [backup, *write_documents(folder)]


def unused(path: Path) -> Path:
    """The path itself, or else the first one with a number that does not exist."""
    numbered = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(one for one in numbered if not one.exists())


@contextmanager
def keeping_earlier(file: Path, kept: Callable[[Path], object]) -> Iterator[None]:
    """While `file` is written, a copy of it stands beside it. It stays if the new file lacks something."""
    earlier, copy = file.read_bytes() if file.is_file() else b"", unused(file.with_stem(f"{file.stem}-old"))
    if earlier:
        save(copy, earlier)
        shutil.copystat(file, copy)  # It must be no easier to read than the file was.
    try:
        yield
    finally:
        if earlier and _holds_all(file, earlier):
            copy.unlink()
        elif earlier:
            kept(copy)


def _holds_all(file: Path, earlier: bytes) -> bool:
    """Only a table in plain text can be looked into. Any other file has to be the same."""
    if file.suffix.lower() == ".csv":
        return {*earlier.splitlines()} <= {*file.read_bytes().splitlines()}
    return earlier == file.read_bytes()


def stamps_to_mix(backup: View) -> list[Stamp]:
    """Returns what comes along from another event: the players and games that are in force there."""
    wanted = {record.id for record in backup.facts(Record) if not isinstance(record, _ABOUT_ITS_EVENT)}
    wanted |= {player.id for player in backup.players()}  # A cleared player may still have a game.
    return [stamp for stamp in backup.stamps if stamp.record.id in wanted]


def news_among(stamps: Sequence[Stamp], records: View) -> list[Stamp]:
    """Returns those that storing would add, and that undoing could take back."""
    erasures = Erasures([*records.stamps, *stamps])
    news = (one for one in stamps if one not in records.stamps and not erasures.hit(one))
    return [one for one in news if not isinstance(one.record, Action | Intake | Erase | Wipe)]


def other_event(records: Records, file: Path, backup: View) -> OtherEvent | None:
    """The ids decide. But every station calls its first event the same, so there the names do."""
    event, name, our_name = backup.event_id, options_of(backup).name, options_of(records).name
    same, is_first = event == records.event_id, FIRST_EVENT in (event, records.event_id)
    put_away = not same and event in event_ids(records.folder)
    if is_first and name and our_name and (event == FIRST_EVENT or not put_away):
        same = same and share_a_record(backup.stamps, records.stamps)
        same |= id_words(name) == id_words(our_name)
    if not same:
        key = "events.other_put_away" if put_away else "events.other"
        ours = our_name or records.event_id
        return OtherEvent(key, file=file, theirs=title_of(event, name), ours=ours, id=event)
    # Where nobody ever starts an event, every year is the first one.
    if are_of_two_years(backup.stamps, records.stamps, by_date=is_first):
        return OtherEvent("events.other_year", file=file, theirs=Message("events.another_year"))
    return None
