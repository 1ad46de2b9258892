"""`kiosk export`, `kiosk certificates` and `kiosk print`."""

import errno
from pathlib import Path

import click

from kiosk.catalogue import GAME_IDS
from kiosk.config.texts import Message, Problem
from kiosk.documents.saving import save
from kiosk.event.options import options_of, settings_in_force
from kiosk.framework.loading import load_games
from kiosk.framework.terminal import Call, command
from kiosk.records.records import Records
from kiosk.records.snapshot import Snapshot

_FILE = click.Path(path_type=Path, readable=False)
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


@command("export", "documents.help.export")
@click.argument("file", type=_FILE)
def export(call: Call, file: Path) -> None:
    from kiosk.documents.csv_file import to_csv
    from kiosk.documents.hours import games_per_hour
    from kiosk.documents.tables import tables

    suffix, t = _suffix(file, ".xlsx", ".csv"), call.texts
    records = _snapshot(call)
    rows, results = tables(records, load_games(), t), records.results()
    _tell_of(records, call)
    if suffix == ".csv":
        _save(file, to_csv(rows, t))
    else:
        from kiosk.documents.workbook import to_xlsx

        _save(file, to_xlsx(rows, games_per_hour(results), t))
    call.tell(Message("documents.done.export", file=file, count=len(results)))


@command("certificates", "documents.help.certificates")
@click.argument("file", type=_FILE, metavar="FILE.pdf")
@click.option("--all", "everyone", is_flag=True, help="documents.help.all")
@click.option("--game", type=click.Choice(GAME_IDS), help="documents.help.game")
@click.option("--places", type=click.IntRange(1, 10), default=3, metavar="N", help="documents.help.places")
def certificates(call: Call, file: Path, everyone: bool, game: str | None, places: int) -> None:
    from kiosk.documents import awards
    from kiosk.documents.certificates import certificates as lay_out

    _suffix(file, ".pdf")
    games = [known for known in load_games() if game in (None, known.id)]
    records = _snapshot(call)
    chosen = (awards.for_everyone if everyone else awards.for_winners)(records, games, places)
    if not chosen:
        cause = "no_winners" if awards.for_everyone(records, games) else "no_players"
        raise Problem(f"documents.error.{cause}", folder=call.data_dir)
    _tell_of(records, call)
    if waiting := {one.player for one in chosen if awards.awaits_approval(records, one.player)}:
        call.tell(Message("documents.note.unapproved", count=len(waiting)))
    paper = lay_out(chosen, records, settings_in_force(call.settings, records), call.texts)
    _save(file, paper.to_pdf())
    call.tell(Message("documents.done.certificates", file=file, count=len(chosen)))


@command("print", "documents.help.print")
@click.argument("sheet", type=click.Choice(["poster", "helper", "privacy", "summary"]))
@click.argument("file", type=_FILE, metavar="FILE.pdf")
@click.option("--class-list", is_flag=True, help="documents.help.class_list")
@click.option("--hardware", type=click.Choice(["pi", "mock"]), default="pi", help="documents.help.hardware")
def print_sheet(call: Call, sheet: str, file: Path, class_list: bool, hardware: str) -> None:
    from kiosk.documents import sheets
    from kiosk.documents.summary import summary

    _suffix(file, ".pdf")
    records = _snapshot(call)
    settings, t, on_pi = settings_in_force(call.settings, records), call.texts, hardware == "pi"
    if sheet == "poster":
        paper = sheets.poster(load_games(), settings, t)
    elif sheet == "helper":
        paper = sheets.helper_sheet(settings, t)
    elif sheet == "summary":
        _tell_of(records, call)
        paper = summary(records, load_games(), settings, t)
    else:
        class_list = class_list or sheets.has_class_list(records)
        options = options_of(records)
        paper = sheets.privacy_notice(settings, t, class_list=class_list, on_pi=on_pi, options=options)
    _save(file, paper.to_pdf())
    if sheet == "privacy" and on_pi and settings.play.names == "auto":
        call.tell(Message("documents.note.for_a_pi"))
    call.tell(Message("documents.done.sheet", file=file))


def _snapshot(call: Call) -> Snapshot:
    with Records.open(call.data_dir, threaded=False) as records:
        return records.snapshot()


def _suffix(file: Path, *known: str) -> str:
    if file.suffix.lower() not in known:
        example = f"{file.stem or 'kiosk'}{known[0]}"
        either = Message("documents.either", one=known[0], other=known[-1]) if len(known) > 1 else known[0]
        raise Problem("documents.error.suffix", file=file, known=either, example=example)
    return file.suffix.lower()


def _tell_of(records: Snapshot, call: Call) -> None:
    if not records.counts():
        call.tell(Message("documents.note.no_results", folder=call.data_dir))
    elif records.frozen:
        call.tell(Message("records.scores.frozen"))


def _save(file: Path, content: bytes) -> None:
    try:
        save(file, content)
    except OSError as error:
        cause = _FAULTS.get(error.errno or 0, "failed")
        if cause == "no_folder" and file.parent.is_dir():
            cause = "failed"
        # Windows reports a file that is open in Excel as one that may not be written.
        if isinstance(error, PermissionError) and error.filename2:
            cause = "in_use"
        raise Problem(
            f"documents.error.{cause}", file=file, folder=file.parent, error=error.strerror
        ) from error
