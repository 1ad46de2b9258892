"""Pupils' files as opponents on the kiosk. They are kept in the station's own table, which never travels."""

from typing import Annotated

import msgspec

from kiosk.api import GUEST, Mode, Problem, Records, new_id
from kiosk.games.connect4.faces import face

FACES = ("chick", "dog", "fox", "owl", "robot")
"""Those of the five levels."""
GUEST_SECONDS = 5.0
"""For a move. A Pi is several times slower than the computer on which the file was tried."""

_KEYS = [f"connect4.guest.{place}" for place in range(1, 5)]


class Guest(msgspec.Struct, frozen=True):
    name: str
    face: Annotated[int, msgspec.Meta(ge=1, le=len(FACES))]
    source: str
    mode: str = msgspec.field(default_factory=lambda: GUEST + new_id()[:8])


def guests(records: Records) -> list[Guest]:
    return [guest for key in _KEYS if (guest := records.station.get(key, Guest))]


def guest_modes(records: Records) -> list[Mode]:
    return [
        Mode(
            one.mode,
            face(one.face),
            computer=True,
            ranked=False,
            happy=face(one.face, "happy"),
            name=one.name,
        )
        for one in guests(records)
    ]


def add_guest(records: Records, guest: Guest) -> None:
    """It takes the place of a guest of the same name."""
    free = (key for key in _KEYS if records.station.get(key, Guest) is None)
    if (key := _key_of(records, guest.name) or next(free, None)) is None:
        raise Problem("opponents.error.no_room", most=len(_KEYS))
    records.station.set(key, guest)


def remove_guest(records: Records, name: str) -> None:
    if (key := _key_of(records, name)) is None:
        raise Problem("opponents.error.no_guest", name=name)
    records.station.set(key, None)


def _key_of(records: Records, name: str) -> str | None:
    stored = ((key, records.station.get(key, Guest)) for key in _KEYS)
    return next((key for key, guest in stored if guest and guest.name.casefold() == name.casefold()), None)
