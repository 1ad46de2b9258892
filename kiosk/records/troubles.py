"""What the screen says while the disk is in trouble."""

from kiosk.config.texts import Message
from kiosk.records.storage.folder import Folder

_RESTORED_SECONDS = 600
_WARNINGS = {"records.disk_full": "disk_full", "records.read_only": "read_only"}


class Troubles:
    def __init__(self, files: Folder) -> None:
        self._files = files
        self._restored_until = 0.0

    def poll(self, now: float) -> None:
        """The notice of a restored database goes away by itself."""
        if self._files.restored:
            self._restored_until = self._restored_until or now + _RESTORED_SECONDS
            if now > self._restored_until:
                self._files.restored, self._restored_until = False, 0

    def warnings(self, saving: Message | None, backing_up: Message | None) -> tuple[Message, ...]:
        """Given what has gone wrong with either; the worst first."""
        found = []
        if saving:
            found.append(_WARNINGS.get(saving.key, "not_saving"))
        elif backing_up:
            found.append("no_backup")
        if self._files.restored:
            found.append("restored")
        return tuple(Message(f"records.warnings.{name}") for name in found)
