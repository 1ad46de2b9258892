"""Which station this is, and what it stores for itself alone, whatever the event."""

import platform
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from kiosk.config.files import save
from kiosk.records.database import explained
from kiosk.records.folder import make_folder

T = TypeVar("T")

# The first is burnt into a Pi's chip. All that is on its card, the second included, is cloned with the card.
_SERIAL_NUMBERS = (Path("/sys/firmware/devicetree/base/serial-number"), Path("/etc/machine-id"))


def station_id(data_dir: Path) -> str:
    """Follows from the computer and the folder. It is stored nowhere, so no copy can take it along."""
    return sha256(_computer() + bytes(data_dir.resolve())).hexdigest()[:32]


@cache
def _computer() -> bytes:
    for file in _SERIAL_NUMBERS:
        with suppress(OSError):
            if number := file.read_bytes().strip(b"\0\n0"):
                return number
    return platform.node().encode()


class StationTable:
    """Values such as the volume, which are never merged or exported. Any thread may use it.

    Each value is a small JSON file in `station/`. So the kiosk and the organiser's page can both write, and
    neither undoes what the other has changed.
    """

    def __init__(self, data_dir: Path, save_soon: Callable[[], object]) -> None:
        """`save_soon` has to see to it that `exchange` is called."""
        self.revision = 0
        """Changes whenever a value does."""
        self._folder = data_dir / "station"
        self._save_soon = save_soon
        self._values: dict[str, bytes] = {}
        self._unsaved: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def get(self, key: str, kind: type[T]) -> T | None:
        """The value from memory, or None if there is none of that kind."""
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(self._values.get(key, b""), type=kind)
        return None

    def set(self, key: str, value: Any) -> None:
        """None removes the value."""
        data = b"" if value is None else msgspec.json.encode(value)
        if data != self._values.get(key, b""):
            with self._lock:
                self._unsaved[key] = self._values[key] = data
                self.revision += 1
            self._save_soon()

    def keys(self) -> list[str]:
        return [key for key, data in self._values.copy().items() if data]

    def exchange(self) -> None:
        """Writes what was changed here, and reads what other programs have changed. It waits for the disk."""
        with explained(self._folder):
            for key, data in self._unsaved.copy().items():
                make_folder(self._folder)
                if data:
                    save(self._folder / f"{key}.json", data)
                else:
                    (self._folder / f"{key}.json").unlink(missing_ok=True)
                with self._lock:
                    if self._unsaved[key] == data:
                        del self._unsaved[key]
            stored = {}
            for file in self._folder.glob("*.json"):
                with suppress(FileNotFoundError):
                    stored[file.stem] = file.read_bytes()
        with self._lock:
            if (values := stored | self._unsaved) != self._values:
                self._values = values
                self.revision += 1
