"""Which station this is."""

import platform
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

# The first is burnt into a Pi's chip. All that is on its card, the second included, is cloned with the card.
_SERIAL_NUMBERS = (Path("/sys/firmware/devicetree/base/serial-number"), Path("/etc/machine-id"))


def station_id(data_dir: Path) -> str:
    """Follows from the computer and the folder. It is stored nowhere, so no copy can take it along."""
    return sha256(_computer() + bytes(data_dir.resolve())).hexdigest()[:32]


@cache
def _computer() -> bytes:
    for file in _SERIAL_NUMBERS:
        with suppress(OSError):
            if number := file.read_bytes().strip(b"\0\n0"):
                return number
    return platform.node().encode()
