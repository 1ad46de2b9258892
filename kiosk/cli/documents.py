"""The commands that write files: `backup`, `export`, `certificates` and `print`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from kiosk.catalogue import GAME_IDS
from kiosk.cli.opening import event_option, open_station
from kiosk.config.files import save
from kiosk.config.texts import Message, Problem, reason_for
from kiosk.documents.awards import for_everyone, for_winners
from kiosk.documents.bundle import Bundle
from kiosk.event.names.spelling import unshowable
from kiosk.event.saving import keeping_earlier, unused
from kiosk.framework.terminal import Call, command
from kiosk.records.backups import write_backup
from kiosk.records.folder import note_copy
from kiosk.records.view import View

_FILE = click.Path(path_type=Path, readable=False)


@command("backup", "records.backup.help")
@click.argument("file", type=_FILE)
@event_option
def backup(call: Call, file: Path, event: str | None) -> None:
    with open_station(call, event) as station:
        write_backup(file, (records := station.records).snapshot())
        call.tell(Message("records.backup.done", file=file, count=sum(records.counts().values())))
        if records.is_blank:
            call.tell(Message("records.backup.blank", folder=call.data_dir))


@command("export", "documents.help.export")
@click.argument("file", type=_FILE)
@event_option
def export(call: Call, file: Path, event: str | None) -> None:
    _check_suffix(file, ".xlsx", ".csv")
    bundle = _bundle(call, event)
    with _saving_results(call, file, bundle.records):
        bundle.write_export(file)
    call.tell(Message("documents.done.export", file=file, count=sum(bundle.records.counts().values())))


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
    _check_suffix(file, ".pdf")
    bundle = _bundle(call, event)
    records, games = bundle.records, [known for known in bundle.games if game in (None, known.id)]
    awards = (for_everyone if everyone else for_winners)(records, games, places)
    awards = [award for award in awards if award.game or game is None]  # The classes belong to no game.
    if not awards:
        cause = "no_winners" if for_everyone(records, games) else "no_players"
        raise Problem(f"documents.error.{cause}", folder=call.data_dir)
    people = set(filter(None, (records.player(award.player) for award in awards)))
    if waiting := sum(not (one.approved or records.is_hidden(one.id)) for one in people):
        call.tell(Message("documents.note.unapproved", count=waiting))
    for warning in unshowable(records.name_of(one.id) for one in people):
        call.tell(warning)
    classes = unused(file.with_suffix("")) if by_class else None
    bar = click.progressbar(awards, hidden=not sys.stderr.isatty(), file=sys.stderr)
    with _saving_results(call, file, records), bar:
        files = bundle.write_certificates(file, awards, classes, lambda n, _: bar.update(n - bar.pos))
    if classes:
        call.tell(Message("documents.done.by_class", folder=classes, count=len(files) - 1))
    call.tell(Message("documents.done.certificates", file=file, count=len(awards)))


@command("print", "documents.help.print")
@click.argument("sheet", type=click.Choice(["poster", "helper", "privacy", "letter", "summary", "box"]))
@click.argument("file", type=_FILE, metavar="FILE.pdf")
@click.option("--class-list", is_flag=True, help="documents.help.class_list")
@event_option
def print_sheet(call: Call, sheet: str, file: Path, class_list: bool, event: str | None) -> None:
    _check_suffix(file, ".pdf")
    bundle = _bundle(call, event)
    with _saving_results(call, file, bundle.records) if sheet == "summary" else _saving(file):
        save(file, bundle.sheet(sheet, class_list=class_list).to_pdf())
    call.tell(Message("documents.done.sheet", file=file))


def _bundle(call: Call, event: str | None) -> Bundle:
    with open_station(call, event) as station:
        return Bundle(station.records.snapshot(), station.games, station.settings, call.texts)


def _check_suffix(file: Path, *known: str) -> None:
    if file.suffix.lower() not in known:
        example = f"{file.stem or 'kiosk'}{known[0]}"
        either = Message("documents.either", one=known[0], other=known[-1]) if len(known) > 1 else known[0]
        raise Problem("documents.error.suffix", file=file, known=either, example=example)


@contextmanager
def _saving_results(call: Call, file: Path, records: View) -> Iterator[None]:
    """Says if results are missing or frozen. Destroys nothing that an earlier file of that name holds."""

    def tell(copy: Path) -> None:
        note_copy(call.data_dir, copy)
        call.tell(Message("events.earlier_kept", file=copy))

    if not records.counts():
        call.tell(Message("documents.note.no_results", folder=call.data_dir))
    elif records.frozen:
        call.tell(Message("records.scores.frozen"))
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
        # Windows reports a file that is open in Excel as one that may not be written.
        cause = "in_use" if isinstance(error, PermissionError) and error.filename2 else "failed"
        raise Problem(f"documents.error.{cause}", file=file, error=reason_for(error)) from error
