"""What the kiosk and the organiser's page tell each other.

They are two processes, and the kiosk opens no socket, so they leave small files in `web/` in the data
folder. Each file has one writer, and is replaced whole. Preferences are in the station's table instead.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from kiosk.records.database import explained
from kiosk.records.folder import DOWNLOADS

T = TypeVar("T")

TICKET_SECONDS = 120
"""For how long a link that lets the organiser in is good."""

_SIGN_OF_LIFE_SECONDS = 10
_SILENT_AFTER_SECONDS = 25


class Served(Struct, frozen=True):
    """The server's news for the kiosk."""

    addresses: tuple[str, ...]
    """Such as `http://10.42.0.1:8080`, the likeliest first."""
    page_addresses: tuple[str, ...]
    """Those that offer more than the live board."""
    board_key: str
    sessions: int
    tickets_used: int

    def board_link(self, address: str) -> str:
        return f"{address}/live/{self.board_key}/"


def entry_link(address: str, ticket: str) -> str:
    return f"{address}/enter/{ticket}"


class KioskState(Struct, frozen=True):
    """The kiosk's news for the server."""

    troubles: dict[str, list[str]]
    """By the language that they are worded in."""
    stations: tuple[tuple[str, bool], ...] = ()
    """The name of each, and whether it is online. There are none without a hub."""
    unsent: int = 0
    other_events: tuple[str, ...] = ()
    """The events that other stations are at."""


class Note(Generic[T]):
    """One of the files. Whatever writes raises a `Problem` if the disk refuses."""

    def __init__(self, file: Path, kind: type[T]) -> None:
        self.file, self._kind = file, kind

    def read(self) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self.file.read_bytes(), type=self._kind)
        return None

    def write(self, content: T | None) -> None:
        """None removes the note."""
        with explained(self.file):
            if content is None:
                self.file.unlink(missing_ok=True)
                return
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            (part := self.file.with_suffix(".part")).write_bytes(msgspec.json.encode(content))
            part.replace(self.file)

    def take(self) -> T | None:
        """Reads and removes it. It is renamed first, so that one which is written meanwhile is not lost."""
        try:
            taken = Note(self.file.replace(self.file.with_name("taken")), self._kind)
        except OSError:
            return None
        content = taken.read()
        taken.write(None)
        return content

    def keep_saying(self, news: T) -> None:
        """Spares the SD card: unchanged news is written again only as a sign of life."""
        if self.heard(within=_SIGN_OF_LIFE_SECONDS) != news:
            self.write(news)

    def heard(self, within: float = _SILENT_AFTER_SECONDS) -> T | None:
        """What its writer keeps saying, or None if that program no longer runs."""
        with suppress(OSError):
            return self.read() if abs(time.time() - self.file.stat().st_mtime) < within else None
        return None


class PageFolder:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "web"
        self.downloads = data_dir / DOWNLOADS
        self.served = Note(self.path / "served", Served)
        self.kiosk = Note(self.path / "kiosk", KioskState)
        self.ticket = Note(self.path / "ticket", str)
        self.end_of_sessions = Note(self.path / "end-sessions", bool)
        self.board_key = Note(self.path / "board-key", str)
        """It outlasts restarts, so that an open live board finds its way back."""

    @property
    def switched_on(self) -> bool:
        """On a Pi, systemd starts the server as soon as this file is there."""
        return os.path.exists(self.path / "on")  # noqa: PTH110 - unlike `Path.exists`, it never raises

    def switch(self, *, on: bool) -> None:
        Note(self.path / "on", bool).write(on or None)

    def lock_file(self) -> Path:
        """A server holds it for as long as it runs."""
        with explained(file := self.path / "server.lock"):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return file

    def issue_ticket(self) -> str:
        """The secret part of a link that lets one browser in."""
        self.ticket.write(ticket := os.urandom(12).hex())
        return ticket

    def end_sessions(self) -> None:
        self.ticket.write(None)
        self.end_of_sessions.write(True)
