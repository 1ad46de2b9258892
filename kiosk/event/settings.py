"""The settings in force. Each has one of three homes.

The machine's file holds what belongs to the machine, the event's records hold the organiser's options, and
the station's table holds the preferences that a helper sets on the kiosk or its page. A preference holds
until the same thing is changed in the file.
"""

import logging
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig, conflicts
from kiosk.catalogue import GAME_IDS
from kiosk.config.languages import available
from kiosk.config.settings import Helper, Settings
from kiosk.config.texts import Language
from kiosk.event.options import Options, options_of
from kiosk.records.records import Records
from kiosk.records.station import StationTable

log = logging.getLogger(__name__)

VOLUMES = (0, 30, 50, 70, 85, 100)
"""The steps that the menu and the page offer."""


class InForce(Settings, frozen=True, kw_only=True):
    """The settings file, with the event's options and the station's preferences laid over it."""

    options: Options
    organiser_pin: str
    brightness: int
    """In per cent of the configured brightness."""
    queue: bool
    colour_blind: bool
    dead_buttons: tuple[int, ...]
    """Those that a helper has confirmed. A button leaves the list as soon as it works."""


class _Preferences(Struct, frozen=True):
    language: Language
    volume: Annotated[int, Meta(ge=0, le=100)]
    hold_seconds: float
    buttons: ButtonsConfig
    lamps: LampsConfig
    matrix: MatrixConfig
    helper_pin: str
    organiser_pin: str = ""
    brightness: int = 100
    queue: bool = False
    colour_blind: bool = False
    dead_buttons: tuple[int, ...] = ()


class _Choice(Struct):
    value: Any
    instead_of: Any


def in_force(file: Settings, records: Records) -> InForce:
    options, preferred = options_of(records), asdict(_preferences(file, records.station))
    if "languages" not in records.options():
        options = replace(options, languages=available())
    chosen = tuple(game for game in GAME_IDS if game in options.games)
    in_both = tuple(game for game in file.station.games if game in chosen)
    names = file.play.names if options.names == "auto" else options.names
    changed: dict[str, Any] = {
        "event": options.name or file.event,
        "play": replace(file.play, names=names, hold_seconds=preferred.pop("hold_seconds")),
        "helper": Helper(preferred.pop("helper_pin")),
        "sound": replace(file.sound, volume=preferred.pop("volume")),
        # A station whose games are all switched off keeps them, because it has to offer something.
        "station": replace(file.station, games=in_both or file.station.games or chosen),
    }
    return InForce(**asdict(file) | preferred | changed, options=options)


def store_preferences(file: Settings, table: StationTable, changes: dict[str, Any]) -> None:
    """Values may be given as a form sends them. A wrong one raises `msgspec.ValidationError`."""
    configured = _plain(_configured(file))
    wanted = _plain(msgspec.convert(configured | _plain(changes), _Preferences, strict=False))
    for name in changes.keys() & configured.keys():
        choice = None if wanted[name] == configured[name] else _Choice(wanted[name], configured[name])
        table.set(f"preference.{name}", choice)


def _configured(file: Settings) -> _Preferences:
    wiring = file.buttons, file.lamps, file.matrix
    return _Preferences(file.language, file.sound.volume, file.play.hold_seconds, *wiring, file.helper.pin)


def _preferences(file: Settings, table: StationTable) -> _Preferences:
    values = _plain(_configured(file))
    for name, value in values.items():
        if (choice := table.get(f"preference.{name}", _Choice)) and choice.instead_of == value:
            values[name] = choice.value
    try:
        chosen = msgspec.convert(values, _Preferences)
    except msgspec.ValidationError as error:
        log.warning("The helper's choices cannot be read, so the settings apply: %s", error)
        return _configured(file)
    if conflicts(chosen.buttons, chosen.lamps, chosen.matrix):
        return replace(chosen, buttons=file.buttons, lamps=file.lamps, matrix=file.matrix)
    return chosen


def _plain(values: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])
