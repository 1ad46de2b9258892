"""What a station knows, whether a scene, the organiser's page or a command is asking."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final, Literal

from msgspec.structs import replace

from kiosk.config.languages import available
from kiosk.config.settings import NamePolicy, Settings
from kiosk.config.texts import Language, Texts, staff_language
from kiosk.event.settings import InForce, in_force, store_preferences
from kiosk.framework.game import Game
from kiosk.records.model import Play
from kiosk.records.records import Records

Role = Literal["helper", "organiser"]


class Station:
    def __init__(
        self, file: Settings, records: Records, games: tuple[Game, ...], texts: Texts, *, on_pi: bool = False
    ) -> None:
        """`texts` are in the language of the command line or the file, which a helper's choice overrides."""
        self.records: Final = records
        self.games: Final = games
        self.on_pi = on_pi
        self.role: Role = "organiser"
        """Who is at the controls."""
        self.file = replace(file, language=texts.language)
        """The settings without any option or preference."""
        self.given_texts = texts
        self._in_force: tuple[object, InForce] | None = None
        self.speak(self.settings.language)

    @property
    def settings(self) -> InForce:
        """Cheap enough for every frame."""
        revision = self.records.revision, self.records.station.revision
        if self._in_force is None or self._in_force[0] != revision:
            self._in_force = revision, in_force(self.file, self.records)
        return self._in_force[1]

    def prefer(self, **changes: Any) -> None:
        """Keeps a helper's choices, such as `volume=30`, in the station's table."""
        store_preferences(self.file, self.records.station, changes)
        if "language" in changes:
            self.speak()

    @property
    def t(self) -> Texts:
        return self._t

    def speak(self, language: Language | None = None) -> None:
        """Changes to a visitor's language, or back to the one in which the kiosk opens."""
        own = self.settings.language
        self._t = Texts(
            language or self.languages[0], staff_language(own, self.given_texts.fallback), drawn=True
        )

    @property
    def name_policy(self) -> NamePolicy:
        policy = self.settings.play.names
        return "approve" if policy == "auto" else policy

    @property
    def offered(self) -> tuple[Game, ...]:
        """The games that this station plays."""
        return tuple(self.game(game) for game in self.settings.station.games) or self.games

    @property
    def final_game(self) -> Game | None:
        """The game in which the final is played."""
        return next((game for game in self.games if game.final_mode), None)

    @property
    def languages(self) -> tuple[Language, ...]:
        """Those on offer to visitors. The station's own comes first, unless the organiser has unticked it."""
        own = self.settings.language
        installed = (code for code in self.settings.options.languages if code in available())
        return tuple(sorted(dict.fromkeys(installed), key=lambda code: code != own)) or (own,)

    def game(self, game_id: str) -> Game:
        for game in self.games:
            if game.id == game_id:
                return game
        raise ValueError(f"there is no game {game_id!r}")

    def seat_name(self, play: Play, player: str | None) -> str:
        if player:
            return self.records.name_of(player)
        return self.game(play.game).mode_at(self.records, play.mode).text(self.t, play.game, "name")

    @contextmanager
    def opened_anew(self, event: str | None) -> Iterator["Station"]:
        """Opens an event from the disk, by default the current one. Any thread may do that."""
        with Records(self.records.folder, games=self.games, event=event) as records:
            station = Station(self.file, records, self.games, self.given_texts, on_pi=self.on_pi)
            station.role = self.role
            yield station

    @contextmanager
    def at(self, event: str | None) -> Iterator["Station"]:
        """Gives this station itself, or for an event that is put away, one that has opened it."""
        if event in (None, self.records.event_id):
            yield self
        else:
            with self.opened_anew(event) as station:
                yield station
