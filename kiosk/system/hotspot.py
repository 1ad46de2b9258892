"""The Wi-Fi network that the Pi offers after `install.sh --hotspot on`."""

from pathlib import Path

import msgspec

_FILE = Path("/etc/projekttag-kiosk/hotspot.toml")


class Hotspot(msgspec.Struct, frozen=True):
    name: str
    password: str


def hotspot(file: Path = _FILE) -> Hotspot | None:
    """None if the installer has set up none."""
    try:
        return msgspec.toml.decode(file.read_bytes(), type=Hotspot)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
