"""The settings file. Every setting has a default; INSTALL.md explains each."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig

NamePolicy = Literal["nicknames", "approve", "filter"]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Display(Section, frozen=True):
    fullscreen: bool | Literal["auto"] = "auto"
    size: Annotated[str, Meta(pattern=r"^(auto|[0-9]{3,4}x[0-9]{3,4})\Z")] = "auto"


class Sound(Section, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=100)] = 70


class Play(Section, frozen=True):
    names: Literal["auto", "nicknames", "approve", "filter"] = "auto"
    hints: bool = True
    leaderboard_seconds: Annotated[int, Meta(ge=0, le=60)] = 15
    idle_seconds: Annotated[int, Meta(ge=20, le=3600)] = 60
    move_seconds: Annotated[int, Meta(ge=5, le=300)] = 20


class Helper(Section, frozen=True):
    pin: Annotated[str, Meta(pattern=r"^([1-7]{4,8})?\Z")] = ""


class Station(Section, frozen=True):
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


class Settings(Section, frozen=True):
    language: Literal["auto", "de", "en"] = "auto"
    event: Annotated[str, Meta(max_length=80)] = ""
    display: Display = field(default_factory=Display)
    sound: Sound = field(default_factory=Sound)
    play: Play = field(default_factory=Play)
    helper: Helper = field(default_factory=Helper)
    buttons: ButtonsConfig = field(default_factory=ButtonsConfig)
    lamps: LampsConfig = field(default_factory=LampsConfig)
    matrix: MatrixConfig = field(default_factory=MatrixConfig)
    station: Station = field(default_factory=Station)
    hub: Hub = field(default_factory=Hub)
