"""A clean shutdown without being root."""

from kiosk.system._programs import output_of


def power_off() -> None:
    """Asks systemd to switch the whole machine off. SIGTERM follows, as on any other stop."""
    output_of("systemctl", "poweroff", "--no-ask-password", failure="system.power_refused")
