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

_KEY = "preferences"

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
    def __init__(self, records: Records, settings: Settings, language: Language) -> None:
        self._records = records
        self._configured = Preferences(
            language,
            settings.sound.volume,
            settings.buttons,
            settings.lamps,
            settings.matrix,
            hold_seconds=settings.play.hold_seconds,
        )
        self.current = self._configured
        try:
            choices = msgspec.json.decode(records.local(_KEY) or "{}", type=dict[str, _Choice])
            configured = _plain(self._configured)
            kept = {name: c.value for name, c in choices.items() if configured.get(name) == c.instead_of}
            chosen = msgspec.convert(configured | kept, Preferences)
            if conflicts(chosen.buttons, chosen.lamps, chosen.matrix):
                chosen = replace(
                    chosen, buttons=settings.buttons, lamps=settings.lamps, matrix=settings.matrix
                )
            self.current = chosen
        except (msgspec.DecodeError, msgspec.ValidationError) as error:
            log.warning("The helper's choices cannot be read, so the settings apply: %s", error)

    def change(self, **changes: Any) -> None:
        self.current = replace(self.current, **changes)
        configured = _plain(self._configured)
        choices = {
            name: _Choice(value, configured[name])
            for name, value in _plain(self.current).items()
            if value != configured[name]
        }
        self._records.set_local(_KEY, msgspec.json.encode(choices).decode())


def _plain(preferences: Preferences) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(preferences), type=dict[str, Any])
