"""Reads the system's log, of this start and of earlier ones."""

from kiosk.config.texts import Problem
from kiosk.system._programs import output_of


def kiosk_log(lines: int) -> list[str]:
    return _last(lines, "--unit=projekttag-kiosk*")


def kernel_warnings(lines: int) -> list[str]:
    """Weak power, a failing card and the graphics driver show here."""
    return _last(lines, "--priority=warning", "_TRANSPORT=kernel")


def _last(lines: int, *which: str) -> list[str]:
    command = ["journalctl", "--no-pager", "--no-hostname", "--output=short-iso", f"--lines={lines}", *which]
    try:
        return output_of(*command, failure="system.no_log").splitlines()
    except Problem as problem:
        return [str(problem)]
