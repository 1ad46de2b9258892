"""How the programs on one data folder keep out of each other's way."""

import sqlite3
import threading
from pathlib import Path

from kiosk.records.storage.database import Damaged, explained, take_lock


class FileLock:
    def __init__(self, file: Path, *, patience: float = 0) -> None:
        """Waits for up to `patience` seconds. Without any, the holder is taken for a second kiosk."""
        self.file = file
        self._patience = patience
        self._held: sqlite3.Connection | None = None
        self._taking = threading.Lock()

    def take(self) -> None:
        with self._taking:
            if self._held is None:
                try:
                    self._held = take_lock(self.file, self._patience)
                except Damaged:  # It has no content that matters.
                    with explained(self.file):
                        self.file.unlink()
                    self._held = take_lock(self.file, self._patience)

    def close(self) -> None:
        if self._held:
            self._held.close()
