"""After the day: past events, the hall of fame, and every document, export and backup as a download."""

from datetime import date
from functools import partial
from pathlib import Path

from flask import Blueprint, abort, redirect, request, send_file, url_for
from werkzeug import Response

from kiosk.config.texts import Message, Problem, Texts
from kiosk.documents.bundle import Bundle
from kiosk.documents.worker import write_in_worker
from kiosk.event.events import EventInfo, describe, due_for_erasing, hall_of_fame, past_events
from kiosk.event.saving import save_everything
from kiosk.jobs import Progress
from kiosk.records.backups import BACKUP_FILE, write_backup
from kiosk.web.downloads import Download, write_document
from kiosk.web.site import (
    LISTED,
    current,
    done,
    found_players,
    if_changed,
    page_of_form,
    release_lock,
    show,
    site,
)

routes = Blueprint("afterwards", __name__)

KINDS = (
    *("everything", "backup", "csv", "xlsx", "summary", "winners", "everyone", "homepage", "picture"),
    *("poster", "helper", "privacy", "letter", "privacy_for_list", "letter_for_list"),
)


@routes.get("/events")
def page() -> str:
    return show("afterwards", past=_events()[1:], overdue=overdue())


@routes.get("/events/hall-of-fame")
def hall() -> str:
    station = current()
    release_lock()
    return show("hall_of_fame", hall=hall_of_fame(station.records.folder, station.games))


@routes.get("/events/<event_id>")
def past_event(event_id: str) -> str:
    event = next((event for event in _events() if event.id == event_id), None) or abort(404)
    with current().at(event_id) as station:
        found = found_players(station.records)[:LISTED]
    return show("past_event", event=event, found=found)


def overdue() -> list[EventInfo]:
    return due_for_erasing(_events(), date.today())


def _events() -> list[EventInfo]:
    """The current one first."""
    records = current().records
    return [describe(records, current=True), *past_events(records.folder)]


@routes.post("/files")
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
    return redirect(url_for(".progress_page", key=key), 303)


@routes.get("/files/<key>")
def progress_page(key: str) -> str:
    download = _download(key)
    return show("download", version=_version(download), key=key, download=download)


@routes.get("/files/<key>/now")
def now(key: str) -> Response:
    download = site().downloads.get(key)
    return if_changed(_version(download), lambda: show("download_now", key=key, download=download))


@routes.get("/files/<key>/file")
def fetch(key: str) -> Response:
    """Over HTTP, Chrome blocks a PDF as a download, but shows it."""
    file = _download(key).file or abort(404)
    return send_file(file, as_attachment=file.suffix != ".pdf", etag=False)


@routes.post("/files/<key>/cancel")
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
