"""The machine around the program: buttons, lights, loudspeaker, screen and network."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from hardware.rig import Rig
from kiosk.config.texts import Message
from kiosk.framework.presses import Presses

if TYPE_CHECKING:  # A single station never loads the network's library.
    from kiosk.records.sync.link import Link
    from kiosk.system.diagnosis.findings import Finding


class Speaker(Protocol):
    def play(self, name: str, variant: int, volume: int) -> None: ...


@dataclass
class Cabinet:
    rig: Rig
    speaker: Speaker
    link: "Link | None" = None
    watchers: list[Callable[[], Sequence[Message]]] = field(default_factory=list)
    """Further sources of `troubles`."""
    presses: Presses = field(default_factory=Presses)
    screen_missing: bool = False
    """The frame loop keeps this up to date."""
    examine: "Callable[[], Iterable[Finding]]" = tuple
    """What `kiosk check` would find. It takes seconds."""

    def troubles(self) -> list[Message]:
        return [
            *(Message(f"app.{defect}", button=button) for button, defect in self.presses.defects.items()),
            *(Message(f"hardware.faults.{fault.cause}", detail=fault.detail) for fault in self.rig.faults),
            *(self.link.troubles() if self.link else ()),
            *(trouble for watcher in self.watchers for trouble in watcher()),
        ]
