"""How much is unsent while there is no hub to ask. Which records are sent never depends on it."""

from contextlib import suppress
from pathlib import Path

import msgspec

from kiosk.config.settings import Hub
from kiosk.records.storage.database import Cursor
from kiosk.records.storage.union import Union


class Backlog:
    """Counts the records stored since the hub last had everything, also across a restart."""

    def __init__(self, union: Union, folder: Path, hub: Hub) -> None:
        self._union = union
        self._file = folder / "sent.json"
        self._address = f"{hub.host}:{hub.port}/{hub.event}"
        self._count = 0
        self._mark = Cursor()
        with suppress(OSError, ValueError, msgspec.DecodeError):
            address, mark = msgspec.json.decode(self._file.read_bytes(), type=tuple[str, Cursor])
            if address == self._address and 0 <= mark.position < 2**63:
                self._mark = mark
        self._cursor = self._mark

    @property
    def knows_the_hub(self) -> bool:
        """Whether this hub has ever had all that is stored here."""
        return self._mark != Cursor()

    def count(self) -> int:
        while True:
            page, self._cursor = self._union.since(self._cursor)
            if not page:
                return self._count
            self._count += len(page)

    def sent_up_to(self, cursor: Cursor) -> None:
        self._cursor, self._count = cursor, 0
        if cursor != self._mark:
            self._mark = cursor
            with suppress(OSError):
                self._file.write_bytes(msgspec.json.encode((self._address, cursor)))
