"""What the kiosk and the organiser's page tell each other.

They are two processes, and the kiosk opens no socket, so they leave small files in `web/` in the data
folder. Each file has one writer, and is replaced whole. Preferences are in the station's table instead.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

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


class PageFolder:
    """Whatever writes raises a `Problem` if the disk refuses."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "web"
        self.downloads = data_dir / DOWNLOADS

    @property
    def switched_on(self) -> bool:
        """On a Pi, systemd starts the server as soon as this file is there."""
        return os.path.exists(self.path / "on")  # noqa: PTH110 - unlike `Path.exists`, it never raises

    def switch(self, *, on: bool) -> None:
        if on:
            self._write("on", True)
        else:
            self._remove("on")

    def lock_file(self) -> Path:
        """A server holds it for as long as it runs."""
        with explained(file := self.path / "server.lock"):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return file

    def announce(self, served: Served) -> None:
        self._keep_saying("served", served)

    def withdraw(self) -> None:
        self._remove("served")

    def served(self) -> Served | None:
        """None while no server runs."""
        return self._read("served", Served) if self._age("served") < _SILENT_AFTER_SECONDS else None

    def report(self, state: KioskState) -> None:
        self._keep_saying("kiosk", state)

    def kiosk_state(self) -> KioskState | None:
        """None while no kiosk runs."""
        return self._read("kiosk", KioskState) if self._age("kiosk") < _SILENT_AFTER_SECONDS else None

    def issue_ticket(self) -> str:
        """The secret part of a link that lets one browser in."""
        ticket = os.urandom(12).hex()
        self._write("ticket", ticket)
        return ticket

    def take_ticket(self) -> str | None:
        return self._take("ticket", str)

    def end_sessions(self) -> None:
        self._remove("ticket")
        self._write("end-sessions", True)

    def take_end_of_sessions(self) -> bool:
        return bool(self._take("end-sessions", bool))

    def board_key(self) -> str | None:
        """It outlasts restarts, so that an open live board finds its way back."""
        return self._read("board-key", str)

    def keep_board_key(self, key: str) -> None:
        self._write("board-key", key)

    def _keep_saying(self, name: str, news: Struct) -> None:
        """Spares the SD card: unchanged news is written again only as a sign of life."""
        if self._read(name, type(news)) != news or self._age(name) > _SIGN_OF_LIFE_SECONDS:
            self._write(name, news)

    def _age(self, name: str) -> float:
        try:
            return abs(time.time() - (self.path / name).stat().st_mtime)
        except OSError:
            return float("inf")

    def _read(self, name: str, kind: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((self.path / name).read_bytes(), type=kind)
        return None

    def _take(self, name: str, kind: type[T]) -> T | None:
        try:
            (self.path / name).replace(self.path / "taken")
        except OSError:
            return None
        content = self._read("taken", kind)
        self._remove("taken")
        return content

    def _write(self, name: str, content: object) -> None:
        part = self.path / f"{name}.part"
        with explained(self.path / name):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            part.write_bytes(msgspec.json.encode(content))
            part.replace(self.path / name)

    def _remove(self, name: str) -> None:
        with explained(self.path / name):
            (self.path / name).unlink(missing_ok=True)
