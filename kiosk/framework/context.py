"""What a scene can reach: the station, the machine around it, the clock and the other scenes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import TYPE_CHECKING, Any, Final, Protocol

from hardware.rig import Rig
from kiosk.config.texts import LANGUAGES, Message, Texts
from kiosk.framework.presses import Presses
from kiosk.framework.station import Station
from kiosk.jobs import Workers
from kiosk.records.years import last_years_games
from kiosk.ui.theme import COLOUR_BLIND, STANDARD, Palette

if TYPE_CHECKING:  # A single station never loads the network's library.
    from kiosk.framework.match import Match
    from kiosk.framework.scene import Scene
    from kiosk.records.sync.link import Link
    from kiosk.system.findings import Finding

IN_USE = "in-use"
ALONE_SECONDS = 12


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
    replayed: bool = False
    """A script presses the buttons, and no child can."""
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


@dataclass
class Clock:
    now: float
    """The kiosk's monotonic time. The app moves it on once a frame."""
    wall: Callable[[], datetime]
    """Only for labels. It never decides an order or a time-out."""
    alone_at: float = float("-inf")
    """The latest moment at which nobody had touched the kiosk for `ALONE_SECONDS`."""


class Context(Station):
    """A station with its hardware and its scenes. No part is added or exchanged after it is made."""

    def __init__(
        self, station: Station, cabinet: Cabinet, clock: Clock, workers: Workers, rng: Random
    ) -> None:
        super().__init__(
            station.file, station.records, station.games, station.given_texts, on_pi=station.on_pi
        )
        self.cabinet: Final = cabinet
        self.presses: Final = cabinet.presses
        self.clock: Final = clock
        self.workers: Final = workers
        self.rng: Final = rng
        self.stack: Final[list[Scene]] = []
        cabinet.rig.set_brightness(self.settings.brightness)
        self.speak()

    @property
    def t(self) -> Texts:
        """In the language that the present visitor has chosen."""
        if self._t.language not in LANGUAGES and any(scene.for_staff for scene in self.stack):
            return self._t.for_staff().for_drawing()
        return self._t

    @property
    def now(self) -> float:
        """For what outlasts a scene, which has a time of its own."""
        return self.clock.now

    @property
    def match(self) -> "Match | None":
        """The match that is being played, also while a menu covers its scene."""
        return next((scene.match for scene in self.stack if scene.match), None)

    @property
    def palette(self) -> Palette:
        return COLOUR_BLIND if self.settings.colour_blind else STANDARD

    @property
    def move_limit(self) -> float | None:
        """The seconds for one move while the helper has switched on the queue mode."""
        return self.settings.play.move_seconds if self.settings.queue else None

    @property
    def brand_new(self) -> bool:
        """Until a Pi's first game, the set-up needs no PIN: wrongly wired buttons could not enter one."""
        return self.on_pi and not self.records.station.get(IN_USE, bool)

    def troubles(self) -> list[Message]:
        """All that the organiser should know, the worst first."""
        last_year = last_years_games(self.records, self.clock.wall().date())
        return [*self.records.troubles, *self.cabinet.troubles(), *last_year]

    def prefer(self, **changes: Any) -> None:
        super().prefer(**changes)
        self.cabinet.rig.set_brightness(self.settings.brightness)

    def sound(self, name: str, variant: int = 0) -> None:
        """Plays `assets/sounds/<name>-<variant>.wav`."""
        self.cabinet.speaker.play(name, variant, self.settings.sound.volume)

    def push(self, scene: "Scene") -> None:
        self.stack.append(scene)

    def pop(self) -> None:
        self.stack.pop().close()

    def go(self, scene: "Scene") -> None:
        """Replaces the top scene."""
        self.pop()
        self.push(scene)

    def return_to(self, scene: "Scene") -> None:
        """Closes all that covers the scene."""
        while self.stack[-1] is not scene:
            self.pop()

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        """Returns an action that closes the top scene first."""

        def close_and_act() -> None:
            self.pop()
            action()

        return close_and_act

    def home(self) -> None:
        """Closes every scene. The app opens the attract screen whenever there is none."""
        while self.stack:
            self.pop()
