"""Tells the organiser of names that this computer has no font for."""

from collections.abc import Iterable

from kiosk.config.fonts import can_show
from kiosk.config.texts import Message

_LISTED = 10


def unshowable(names: Iterable[str]) -> list[Message]:
    """Returns a warning that lists the names which no font can show, if there are any."""
    lacking = sorted({name for name in names if not name.isascii() and not can_show(name)})
    listed = ", ".join(lacking[:_LISTED]) + (" …" if len(lacking) > _LISTED else "")
    return [Message("translation.unshowable", count=len(lacking), names=listed)] if lacking else []
