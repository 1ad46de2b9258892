"""The settings file. Every setting has a default; docs/settings.md explains each."""

import re
from typing import Annotated, Literal

from msgspec import Meta, field

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig, Section

NamePolicy = Literal["nicknames", "approve", "filter"]


def parse_size(text: str) -> tuple[int, int] | None:
    """A usable width and height from a text such as `1280x720`."""
    found = re.fullmatch(r"\s*([0-9]{3,4})\s*[xX×]\s*([0-9]{3,4})\s*", text)
    if found and 320 <= int(found[1]) <= 4096 and 200 <= int(found[2]) <= 4096:
        return int(found[1]), int(found[2])
    return None


def is_loopback(host: str) -> bool:
    """Says whether a name or an address means this computer, without asking the network."""
    return bool(re.fullmatch(r"localhost|(::ffff:)?127(\.[0-9]+){3}|::1", host, re.IGNORECASE))


class Display(Section, frozen=True):
    fullscreen: bool | Literal["auto"] = "auto"
    size: str = "auto"


class Sound(Section, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=100)] = 70


class PlaySettings(Section, frozen=True):
    names: Literal["auto", "nicknames", "approve", "filter"] = "auto"
    hints: bool = True
    leaderboard_seconds: Annotated[int, Meta(ge=0, le=60)] = 15
    idle_seconds: Annotated[int, Meta(ge=20, le=3600)] = 60
    move_seconds: Annotated[int, Meta(ge=5, le=300)] = 20
    hold_seconds: Annotated[float, Meta(ge=1, le=5)] = 1.5


class Helper(Section, frozen=True):
    pin: Annotated[str, Meta(pattern=r"^([1-7]{4,8})?\Z")] = ""


class StationSettings(Section, frozen=True):
    name: Annotated[str, Meta(max_length=40)] = ""
    role: Literal["play", "display"] = "play"
    games: tuple[str, ...] = ()


class Hub(Section, frozen=True):
    host: str = ""
    port: Annotated[int, Meta(ge=1, le=65535)] = 1883
    username: str = ""
    password: str = ""
    event: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,40}\Z")] = "projekttag"
    tls: bool = False
    ca_file: str = ""
    allow_unencrypted: bool = False

    @property
    def sealed(self) -> bool:
        """Whether the hub must show a certificate that is sealed with the password, as the installer's is."""
        return not (self.tls or self.allow_unencrypted or is_loopback(self.host))

    @property
    def in_the_clear(self) -> bool:
        """Whether names cross a network unencrypted."""
        return self.allow_unencrypted and not (self.tls or is_loopback(self.host))

    @property
    def port_in_use(self) -> int:
        """MQTT has one usual port without encryption, and another with it."""
        return 8883 if self.sealed and self.port == 1883 else self.port


class Settings(Section, frozen=True):
    language: str = "auto"
    event: Annotated[str, Meta(max_length=80)] = ""
    display: Display = field(default_factory=Display)
    sound: Sound = field(default_factory=Sound)
    play: PlaySettings = field(default_factory=PlaySettings)
    helper: Helper = field(default_factory=Helper)
    buttons: ButtonsConfig = field(default_factory=ButtonsConfig)
    lamps: LampsConfig = field(default_factory=LampsConfig)
    matrix: MatrixConfig = field(default_factory=MatrixConfig)
    station: StationSettings = field(default_factory=StationSettings)
    hub: Hub = field(default_factory=Hub)
