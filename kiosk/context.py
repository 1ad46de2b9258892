"""What a scene can reach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from kiosk.buttons import Buttons
from kiosk.game import Game
from kiosk.jobs import Worker
from kiosk.preferences import Preferences, PreferenceStore
from kiosk.records.model import Play
from kiosk.records.records import Records
from kiosk.scene import Scene
from kiosk.settings import NamePolicy, Settings
from kiosk.texts import Message, Texts
from kiosk.ui.theme import COLOUR_BLIND, STANDARD, Palette

if TYPE_CHECKING:
    from hardware.rig import Rig
    from kiosk.sync.link import Link

IN_USE = "in-use"


class Speaker(Protocol):
    def play(self, name: str, variant: int, volume: int) -> None: ...


@dataclass
class Context:
    settings: Settings
    store: PreferenceStore
    records: Records
    rig: "Rig"
    games: tuple[Game, ...]
    rng: Random
    worker: Worker
    speaker: Speaker
    wall_clock: Callable[[], datetime]
    """Only for labels. It never decides an order or a time-out."""
    on_pi: bool = False
    link: "Link | None" = None
    screen_missing: bool = False
    watchers: list[Callable[[], Sequence[Message]]] = field(default_factory=list)
    """Further sources of `troubles`."""
    now: float = 0.0
    """The kiosk's monotonic time, for what outlasts a scene."""
    buttons: Buttons = field(default_factory=Buttons)
    stack: list[Scene] = field(default_factory=list)
    t: Texts = field(init=False)

    def __post_init__(self) -> None:
        self.t = Texts(self.preferences.language)
        self.rig.set_brightness(self.preferences.brightness)

    @property
    def preferences(self) -> Preferences:
        return self.store.current

    @property
    def palette(self) -> Palette:
        return COLOUR_BLIND if self.preferences.colour_blind else STANDARD

    @property
    def name_policy(self) -> NamePolicy:
        policy = self.settings.play.names
        if policy == "auto":
            return "approve" if self.on_pi else "filter"
        return policy

    @property
    def move_limit(self) -> float | None:
        """The seconds for one move while the helper has switched on the queue mode."""
        return self.settings.play.move_seconds if self.preferences.queue else None

    @property
    def offered(self) -> tuple[Game, ...]:
        """The games that this station plays."""
        return tuple(self.game(game) for game in self.settings.station.games) or self.games

    @property
    def brand_new(self) -> bool:
        """Until a Pi's first game, the set-up needs no PIN: wrongly wired buttons could not enter one."""
        return self.on_pi and self.records.local(IN_USE) is None

    def game(self, game_id: str) -> Game:
        for game in self.games:
            if game.id == game_id:
                return game
        raise ValueError(f"there is no game {game_id!r}")

    def seat_name(self, play: Play, player: str | None) -> str:
        return self.records.name_of(player) if player else self.t(f"{play.game}.modes.{play.mode}.name")

    def troubles(self) -> list[Message]:
        """All that the organiser should know, the worst first."""
        return [
            *self.records.troubles,
            *(Message(f"app.{defect}", button=button) for button, defect in self.buttons.defects.items()),
            *(Message(f"hardware.faults.{fault.cause}", detail=fault.detail) for fault in self.rig.faults),
            *(self.link.troubles() if self.link else ()),
            *(trouble for watcher in self.watchers for trouble in watcher()),
        ]

    def prefer(self, **changes: Any) -> None:
        """Changes and keeps some `Preferences`."""
        self.store.change(**changes)
        self.rig.set_brightness(self.preferences.brightness)
        if "language" in changes:
            self.t = Texts(self.preferences.language)

    def sound(self, name: str, variant: int = 0) -> None:
        """Plays `assets/sounds/<name>-<variant>.wav`."""
        self.speaker.play(name, variant, self.preferences.volume)

    def push(self, scene: Scene) -> None:
        self.stack.append(scene)

    def pop(self) -> None:
        self.stack.pop().close()

    def go(self, scene: Scene) -> None:
        """Replaces the top scene."""
        self.pop()
        self.push(scene)

    def home(self) -> None:
        """Closes every scene. The app opens the attract screen whenever there is none."""
        while self.stack:
            self.pop()
