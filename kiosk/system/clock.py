"""Sets the date and time of a Pi, which has no battery and forgets them."""

from datetime import UTC, datetime

from kiosk.system._programs import output_of


def set_clock(unix_seconds: float) -> None:
    """Blocks for about a second. Once the Pi has internet, a time server takes over again."""
    # systemd refuses to set the time while it is waiting for a time server, even one that never answers.
    automatic = _timedatectl("show", "--property=NTP", "--value").strip() == "yes"
    if automatic:
        _timedatectl("set-ntp", "false")
    try:
        _timedatectl("set-time", f"{datetime.fromtimestamp(unix_seconds, UTC):%Y-%m-%d %H:%M:%S} UTC")
    finally:
        if automatic:
            _timedatectl("set-ntp", "true")


def _timedatectl(*arguments: str) -> str:
    return output_of("timedatectl", "--no-ask-password", *arguments, failure="system.clock_refused")
