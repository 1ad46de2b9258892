"""What a scene can reach."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any, Final

from kiosk.config.languages import available
from kiosk.config.settings import NamePolicy, Settings
from kiosk.config.texts import LANGUAGES, Language, Message, Texts, staff_language
from kiosk.event.options import Options, options_of, settings_in_force
from kiosk.event.preferences import Preferences, PreferenceStore
from kiosk.framework.cabinet import Cabinet
from kiosk.framework.game import Game
from kiosk.framework.jobs import Workers
from kiosk.framework.presses import Presses
from kiosk.framework.stack import Stackable
from kiosk.records.model import Play
from kiosk.records.records import Records
from kiosk.ui.theme import COLOUR_BLIND, STANDARD, Palette

IN_USE = "in-use"
ALONE_SECONDS = 12


@dataclass
class Clock:
    now: float
    """The kiosk's monotonic time. The app moves it on once a frame."""
    wall: Callable[[], datetime]
    """Only for labels. It never decides an order or a time-out."""
    alone_at: float = float("-inf")
    """The latest moment at which nobody had touched the kiosk for `ALONE_SECONDS`."""


@dataclass(frozen=True)
class Station:
    """What a kiosk knows, whichever hardware it runs on."""

    settings: Settings
    store: PreferenceStore
    records: Records
    games: tuple[Game, ...]


class Context:
    """Complete when it is made: no part is added or exchanged later."""

    def __init__(
        self, station: Station, cabinet: Cabinet, clock: Clock, workers: Workers, rng: Random
    ) -> None:
        self.settings_file: Final = station.settings
        self._in_force = -1, station.settings
        self.store: Final = station.store
        self.records: Final = station.records
        self.games: Final = station.games
        self.cabinet: Final = cabinet
        self.clock: Final = clock
        self.workers: Final = workers
        self.rng: Final = rng
        self.stack: Final[list[Stackable]] = []
        self.speak()
        cabinet.rig.set_brightness(self.preferences.brightness)

    @property
    def t(self) -> Texts:
        """In the language that the present visitor has chosen."""
        if self._t.language not in LANGUAGES and any(scene.for_staff for scene in self.stack):
            return self._t.for_staff().for_drawing()
        return self._t

    @t.setter
    def t(self, texts: Texts) -> None:
        self._t = texts

    @property
    def now(self) -> float:
        """For what outlasts a scene, which has a time of its own."""
        return self.clock.now

    @property
    def options(self) -> Options:
        return options_of(self.records)

    @property
    def settings(self) -> Settings:
        """The settings file, with the event's options laid over it."""
        if self._in_force[0] != self.records.revision:
            self._in_force = self.records.revision, settings_in_force(self.settings_file, self.records)
        return self._in_force[1]

    @property
    def presses(self) -> Presses:
        return self.cabinet.presses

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
            return "approve" if self.cabinet.on_pi else "filter"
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
    def languages(self) -> tuple[Language, ...]:
        """Those on offer to visitors, the station's own first."""
        installed = (code for code in self.options.languages if code in available())
        return tuple(dict.fromkeys((self.preferences.language, *installed)))

    @property
    def brand_new(self) -> bool:
        """Until a Pi's first game, the set-up needs no PIN: wrongly wired buttons could not enter one."""
        return self.cabinet.on_pi and not self.records.station.get(IN_USE, bool)

    def game(self, game_id: str) -> Game:
        for game in self.games:
            if game.id == game_id:
                return game
        raise ValueError(f"there is no game {game_id!r}")

    def seat_name(self, play: Play, player: str | None) -> str:
        if player:
            return self.records.name_of(player)
        return self.game(play.game).mode_at(self.records, play.mode).text(self.t, play.game, "name")

    def troubles(self) -> list[Message]:
        """All that the organiser should know, the worst first."""
        return [*self.records.troubles, *self.cabinet.troubles()]

    def prefer(self, **changes: Any) -> None:
        """Changes and keeps some `Preferences`."""
        self.store.change(**changes)
        self.cabinet.rig.set_brightness(self.preferences.brightness)
        if "language" in changes:
            self.speak()

    def speak(self, language: Language | None = None) -> None:
        """Changes to a visitor's language, or back to the station's."""
        own = self.preferences.language
        self._t = Texts(language or own, staff_language(own, self.settings.language), drawn=True)

    def sound(self, name: str, variant: int = 0) -> None:
        """Plays `assets/sounds/<name>-<variant>.wav`."""
        self.cabinet.speaker.play(name, variant, self.preferences.volume)

    def push(self, scene: Stackable) -> None:
        self.stack.append(scene)

    def pop(self) -> None:
        self.stack.pop().close()

    def go(self, scene: Stackable) -> None:
        """Replaces the top scene."""
        self.pop()
        self.push(scene)

    def home(self) -> None:
        """Closes every scene. The app opens the attract screen whenever there is none."""
        while self.stack:
            self.pop()
