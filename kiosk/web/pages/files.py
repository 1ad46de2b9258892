"""Every document, export and backup as a download."""

from functools import partial
from pathlib import Path

from flask import Blueprint, abort, redirect, request, send_file, url_for
from werkzeug import Response

from kiosk.config.texts import Message, Problem, Texts
from kiosk.documents.bundle import Bundle
from kiosk.documents.worker import write_in_worker
from kiosk.event.saving import save_everything
from kiosk.jobs import Progress
from kiosk.records.backups import BACKUP_FILE, write_backup
from kiosk.web.downloads import Download, write_document
from kiosk.web.site import current, done, if_changed, page_of_form, show, site

routes = Blueprint("files", __name__, url_prefix="/files")

KINDS = (
    *("everything", "backup", "csv", "xlsx", "summary", "winners", "everyone", "homepage", "picture"),
    *("poster", "helper", "privacy", "letter", "privacy_for_list", "letter_for_list"),
)


@routes.post("")
def order() -> Response:
    station, kind = current(), request.form["kind"]
    if kind not in KINDS:
        abort(404)
    language = request.form.get("language")
    t = Texts(language if language in station.languages else station.settings.language, station.t.language)
    with station.at(request.form["event"]) as meant:
        records = meant.records
        make = partial(_make, kind, Bundle(records.snapshot(), meant.games, meant.settings, t))
        names = frozenset(filter(records.player, records.names())) if meant is station else ()
    download = Download(Message(f"web.files.{kind}.label"), page_of_form(), names)
    key = site().downloads.start(download, f"kiosk-{request.form['event']}-{kind}", make)
    return redirect(url_for(".page", key=key), 303)


@routes.get("/<key>")
def page(key: str) -> str:
    download = _download(key)
    return show("download", version=_version(download), key=key, download=download)


@routes.get("/<key>/now")
def now(key: str) -> Response:
    download = site().downloads.get(key)
    return if_changed(_version(download), lambda: show("download_now", key=key, download=download))


@routes.get("/<key>/file")
def fetch(key: str) -> Response:
    """Over HTTP, Chrome blocks a PDF as a download, but shows it."""
    file = _download(key).file or abort(404)
    return send_file(file, as_attachment=file.suffix != ".pdf", etag=False)


@routes.post("/<key>/cancel")
def cancel(key: str) -> Response:
    current()  # Downloads are added and dropped under the lock.
    site().downloads.drop(key)
    return done(Message("web.downloads.cancelled"))


def _make(kind: str, bundle: Bundle, folder: Path, progress: Progress) -> list[Path]:
    """Runs on another thread."""
    if kind == "everything":
        return save_everything(
            folder / kind, bundle.snapshot, partial(write_in_worker, bundle, progress=progress)
        )
    if kind == "backup":
        write_backup(folder / BACKUP_FILE, bundle.snapshot)
        return [folder / BACKUP_FILE]
    return write_in_worker(bundle, folder, progress, partial(write_document, kind))


def _download(key: str) -> Download:
    if download := site().downloads.get(key):
        return download
    raise Problem("web.downloads.gone")


def _version(download: Download | None) -> str:
    return f"{download.percent}-{download.finished_at}" if download else "gone"
