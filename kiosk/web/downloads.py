"""Files that are made for a download, one after the other, beside the requests."""

import logging
import secrets
import shutil
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from kiosk.config.texts import Message, Problem, reason_for
from kiosk.documents.bundle import Bundle
from kiosk.documents.worker import Unfinished
from kiosk.jobs import Cancel, Cancelled, Progress, Worker, one_thread
from kiosk.records.view import View

Maker = Callable[[Path, Progress], list[Path]]
"""Writes files into a folder. Several are packed into one archive, whose top is where the first lies."""

KEPT_SECONDS = 600
_MOST_WAITING, _MOST_KEPT = 4, 12

log = logging.getLogger(__name__)


@dataclass
class Download:
    title: Message
    ordered_on: str
    """The page to go back to."""
    players: Collection[str]
    """Whose names may be in it."""
    cancel: Cancel = field(default_factory=Cancel)
    percent: int = 0
    file: Path | None = None
    problem: Message | None = None
    finished_at: float | None = None


class Downloads:
    """They hold names, so they are deleted soon, and at once when somebody in them is erased."""

    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self._folder = folder.absolute()
        self._clock = clock
        self._worker = Worker(one_thread("downloads"))
        self._all: dict[str, Download] = {}
        shutil.rmtree(folder, ignore_errors=True)

    def start(self, download: Download, archive: str, make: Maker) -> str:
        """Returns the key to ask for it with."""
        if sum(download.finished_at is None for download in self._all.values()) >= _MOST_WAITING:
            raise Problem("web.downloads.busy")
        for old in list(self._all)[: 1 - _MOST_KEPT]:
            self.drop(old)
        key = secrets.token_hex(8)
        self._all[key] = download
        self._worker.start(lambda _: self._make(download, self._folder / key, archive, make))
        return key

    def get(self, key: str) -> Download | None:
        return self._all.get(key)

    def update(self, records: View) -> None:
        for key, download in list(self._all.items()):
            old = download.finished_at is not None and self._clock() - download.finished_at > KEPT_SECONDS
            deleted = download.file is not None and not download.file.exists()  # Erasing does that.
            if old or deleted or not all(map(records.player, download.players)):
                self.drop(key)

    def drop(self, key: str) -> None:
        if download := self._all.pop(key, None):
            download.cancel.set()
            shutil.rmtree(self._folder / key, ignore_errors=True)

    def close(self) -> None:
        for key in list(self._all):
            self.drop(key)
        self._worker.close()

    def _make(self, download: Download, folder: Path, archive: str, make: Maker) -> None:
        def progress(done: int, total: int) -> None:
            download.cancel.check()
            download.percent = 100 * done // max(1, total)

        try:
            download.cancel.check()
            folder.mkdir(parents=True)
            files = make(folder, progress)
            if not files:
                raise Problem("web.downloads.nobody")
            download.file = files[0] if len(files) == 1 else _packed(files, folder / f"{archive}.zip")
        except Cancelled:
            pass
        except Unfinished:  # Its own words speak of the stick.
            download.problem = Message("web.refusals.fault.detail")
        except Problem as problem:
            download.problem = problem.with_traceback(None)
        except OSError as error:
            download.problem = Message("web.downloads.failed", reason=reason_for(error))
        except Exception as fault:  # Its text could hold a child's name, so only its kind is logged.
            log.error("%s while making a download", type(fault).__name__)
            download.problem = Message("web.refusals.fault.detail")
        if download.file is None or download.cancel.flag[0]:
            shutil.rmtree(folder, ignore_errors=True)
        download.finished_at = self._clock()


def write_document(kind: str, bundle: Bundle, folder: Path, progress: Progress) -> list[Path]:
    """Runs in a process of its own. The server sees to "everything" and "backup" itself."""
    match kind:
        case "homepage" | "picture":
            from kiosk.web.homepage import write_page, write_picture

            return [write_page(folder, bundle) if kind == "homepage" else write_picture(folder, bundle)]
        case "privacy_for_list" | "letter_for_list":
            sheet = kind.removesuffix("_for_list")
            file = folder / f"{bundle.t(f'documents.files.{sheet}')}.pdf"
            file.write_bytes(bundle.sheet(sheet, class_list=True).to_pdf())
            return [file]
    return bundle.write(kind, folder, progress)


def _packed(files: list[Path], archive: Path) -> Path:
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as pack:
        for file in files:
            pack.write(file, file.relative_to(files[0].parent))
            file.unlink()
    return archive
