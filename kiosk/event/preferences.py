"""What the helper changes on the kiosk itself.

A choice outlasts restarts, and holds until the same thing is changed in the settings file.
"""

import logging
from typing import Any

import msgspec
from msgspec.structs import replace

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig, conflicts
from kiosk.config.settings import PlaySettings, Settings
from kiosk.config.texts import Language
from kiosk.records.records import Records

log = logging.getLogger(__name__)


class Preferences(msgspec.Struct, frozen=True):
    language: Language
    volume: int
    buttons: ButtonsConfig
    lamps: LampsConfig
    matrix: MatrixConfig
    brightness: int = 100
    """In per cent of the configured brightness."""
    queue: bool = False
    colour_blind: bool = False
    hold_seconds: float = PlaySettings().hold_seconds
    dead_buttons: tuple[int, ...] = ()
    """Those that a helper has confirmed. A button leaves the list as soon as it works."""


class _Choice(msgspec.Struct):
    value: Any
    instead_of: Any


class PreferenceStore:
    """Each choice is a value of its own in the station's table, so the page can change one too."""

    def __init__(self, records: Records, settings: Settings, language: Language) -> None:
        self._table = records.station
        self._configured = Preferences(
            language,
            settings.sound.volume,
            settings.buttons,
            settings.lamps,
            settings.matrix,
            hold_seconds=settings.play.hold_seconds,
        )
        self._known = -1, self._configured

    @property
    def current(self) -> Preferences:
        if self._known[0] != (revision := self._table.revision):
            self._known = revision, self._chosen()
        return self._known[1]

    def change(self, **changes: Any) -> None:
        configured, wanted = _plain(self._configured), _plain(replace(self.current, **changes))
        for name in changes:
            choice = None if wanted[name] == configured[name] else _Choice(wanted[name], configured[name])
            self._table.set(f"preference.{name}", choice)

    def _chosen(self) -> Preferences:
        configured, values = self._configured, _plain(self._configured)
        for name, value in values.items():
            if (choice := self._table.get(f"preference.{name}", _Choice)) and choice.instead_of == value:
                values[name] = choice.value
        try:
            chosen = msgspec.convert(values, Preferences)
        except msgspec.ValidationError as error:
            log.warning("The helper's choices cannot be read, so the settings apply: %s", error)
            return configured
        if conflicts(chosen.buttons, chosen.lamps, chosen.matrix):
            return replace(
                chosen, buttons=configured.buttons, lamps=configured.lamps, matrix=configured.matrix
            )
        return chosen


def _plain(preferences: Preferences) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(preferences), type=dict[str, Any])
