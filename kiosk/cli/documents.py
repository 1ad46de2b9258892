"""The commands that write files: `backup`, `export`, `certificates` and `print`."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from kiosk.catalogue import GAME_IDS
from kiosk.cli.opening import disk_faults_fail, event_option, open_station
from kiosk.config.files import save
from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem, reason_for
from kiosk.documents.keep_old import keeping_earlier, unused
from kiosk.event.names.spelling import unshowable
from kiosk.framework.game import load_games
from kiosk.framework.terminal import Call, command
from kiosk.records.backups import write_backup
from kiosk.records.copies import note_copy
from kiosk.records.records import Records
from kiosk.records.view import View

_FILE = click.Path(path_type=Path, readable=False)
_WORTH_TELLING = 200  # pages or rows
_FAULTS = {
    errno.ENOENT: "no_folder",
    errno.ENOTDIR: "no_folder",
    errno.EISDIR: "is_folder",
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EROFS: "read_only",
    errno.EACCES: "read_only",
    errno.EPERM: "read_only",
    errno.EBUSY: "in_use",
    errno.EINVAL: "bad_name",
    errno.ENAMETOOLONG: "bad_name",
}


class _Percentage:
    """Tells of every tenth of a long piece of work, and says nothing of a short one."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._told = 0

    def __call__(self, done: int, total: int) -> None:
        if total >= _WORTH_TELLING and (tenths := 10 * done // total) > self._told:
            self._told = tenths
            self._call.tell(Message("documents.progress", percent=10 * tenths))


@command("backup", "records.backup.help")
@click.argument("file", type=_FILE)
@event_option
def backup(call: Call, file: Path, event: str | None) -> None:
    with disk_faults_fail(call), Records(call.data_dir, event=event) as records:
        write_backup(file, records)
        call.tell(Message("records.backup.done", file=file, count=sum(records.counts().values())))
        if records.is_blank:
            call.tell(Message("records.backup.blank", folder=call.data_dir))


@command("export", "documents.help.export")
@click.argument("file", type=_FILE)
@event_option
def export(call: Call, file: Path, event: str | None) -> None:
    from kiosk.documents.files import write_export

    _suffix(file, ".xlsx", ".csv")
    records, _ = _snapshot(call, event)
    _tell_of(records, call)
    with _saving_results(call, file, records):
        write_export(file, records, load_games(), call.texts.for_staff(), _Percentage(call))
    call.tell(Message("documents.done.export", file=file, count=sum(records.counts().values())))


@command("certificates", "documents.help.certificates")
@click.argument("file", type=_FILE, metavar="FILE.pdf")
@click.option("--all", "everyone", is_flag=True, help="documents.help.all")
@click.option("--game", type=click.Choice(GAME_IDS), help="documents.help.game")
@click.option("--places", type=click.IntRange(1, 10), default=3, metavar="N", help="documents.help.places")
@click.option("--by-class", is_flag=True, help="documents.help.by_class")
@event_option
def certificates(
    call: Call, file: Path, everyone: bool, game: str | None, places: int, by_class: bool, event: str | None
) -> None:
    from kiosk.documents import awards
    from kiosk.documents.files import write_certificates, write_certificates_by_class

    _suffix(file, ".pdf")
    games = [known for known in load_games() if game in (None, known.id)]
    records, settings = _snapshot(call, event)
    people = (awards.for_everyone if everyone else awards.for_winners)(records, games, places)
    chosen: list[awards.AnyAward] = [*people, *([] if game else awards.for_classes(records, games))]
    if not chosen:
        cause = "no_winners" if awards.for_everyone(records, games) else "no_players"
        raise Problem(f"documents.error.{cause}", folder=call.data_dir)
    _tell_of(records, call)
    if waiting := {one.player for one in people if awards.awaits_approval(records, one.player)}:
        call.tell(Message("documents.note.unapproved", count=len(waiting)))
    for warning in unshowable(records.name_of(award.player) for award in people):
        call.tell(warning)
    content, folder = (chosen, records, settings, call.texts, _Percentage(call)), unused(file.with_suffix(""))
    with _saving_results(call, file, records):
        if by_class:
            files = write_certificates_by_class(folder, *content, whole=file)
            call.tell(Message("documents.done.by_class", folder=folder, count=len(files)))
        else:
            write_certificates(file, *content)
    call.tell(Message("documents.done.certificates", file=file, count=len(chosen)))


@command("print", "documents.help.print")
@click.argument("sheet", type=click.Choice(["poster", "helper", "privacy", "letter", "summary", "box"]))
@click.argument("file", type=_FILE, metavar="FILE.pdf")
@click.option("--class-list", is_flag=True, help="documents.help.class_list")
@click.option("--hardware", type=click.Choice(["pi", "mock"]), default="pi", help="documents.help.hardware")
@event_option
def print_sheet(
    call: Call, sheet: str, file: Path, class_list: bool, hardware: str, event: str | None
) -> None:
    from kiosk.documents.bundle import Bundle

    _suffix(file, ".pdf")
    (records, settings), on_pi = _snapshot(call, event), hardware == "pi"
    bundle = Bundle(records, load_games(), settings, call.texts, on_pi)
    if sheet == "summary":
        _tell_of(bundle.records, call)
    paper = bundle.sheet(sheet, class_list=class_list)
    with _saving_results(call, file, bundle.records) if sheet == "summary" else _saving(file):
        save(file, paper.to_pdf())
    if sheet == "privacy" and on_pi and bundle.settings.play.names == "auto":
        call.tell(Message("documents.note.for_a_pi"))
    call.tell(Message("documents.done.sheet", file=file))


def _snapshot(call: Call, event: str | None) -> tuple[View, Settings]:
    with open_station(call, event) as station:
        return station.records.snapshot(), station.settings


def _suffix(file: Path, *known: str) -> str:
    if file.suffix.lower() not in known:
        example = f"{file.stem or 'kiosk'}{known[0]}"
        either = Message("documents.either", one=known[0], other=known[-1]) if len(known) > 1 else known[0]
        raise Problem("documents.error.suffix", file=file, known=either, example=example)
    return file.suffix.lower()


def _tell_of(records: View, call: Call) -> None:
    if not records.counts():
        call.tell(Message("documents.note.no_results", folder=call.data_dir))
    elif records.frozen:
        call.tell(Message("records.scores.frozen"))


@contextmanager
def _saving_results(call: Call, file: Path, records: View) -> Iterator[None]:
    """Destroys nothing that an earlier file of that name holds."""

    def tell(copy: Path) -> None:
        note_copy(call.data_dir, copy)
        call.tell(Message("events.earlier_kept", file=copy))

    with _saving(file):
        if not records.counts() and file.is_file() and file.stat().st_size:
            raise Problem("events.nothing_to_save", file=file, folder=call.data_dir)
        with keeping_earlier(file, tell):
            yield


@contextmanager
def _saving(file: Path) -> Iterator[None]:
    """Explains what keeps the file from being written."""
    try:
        yield
    except OSError as error:
        cause = _FAULTS.get(error.errno or 0, "failed")
        if cause == "no_folder" and file.parent.is_dir():
            cause = "failed"
        # Windows reports a file that is open in Excel as one that may not be written.
        if isinstance(error, PermissionError) and error.filename2:
            cause = "in_use"
        raise Problem(
            f"documents.error.{cause}", file=file, folder=file.parent, error=reason_for(error)
        ) from error
