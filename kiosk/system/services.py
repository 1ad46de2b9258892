"""What a Pi's system does for the kiosk: the clock, switching off, the log, the Wi-Fi and the sound.

Its programs do the privileged work that systemd/polkit.rules allows.
"""

import logging
import os
import re
import subprocess
from pathlib import Path

import msgspec

from kiosk.config.texts import Problem
from kiosk.system.findings import Computer

_log = logging.getLogger(__name__)

_HOTSPOT_FILE = Path("/etc/projekttag-kiosk/hotspot.toml")
_PATIENCE_SECONDS = 120  # A cheap stick can take a minute to write what is still cached.
_SWITCH_SECONDS = 570  # Write protection rebuilds the start files of each kernel.
# systemd/steps.sh knows the sound's outputs by the same words.
_OUTPUTS = {"hdmi": r"\[vc4hdmi0?\b", "hdmi1": r"\[vc4hdmi1", "jack": r"\[Headphones", "usb": ": USB-Audio "}


def output_of(*command: str, failure: str, patience: int = _PATIENCE_SECONDS) -> str:
    """What the program printed. If it fails, raises the Problem `failure` and logs the cause."""
    try:
        # The service's own input is the console.
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=patience)
        if done.returncode == 0:
            return done.stdout.decode(errors="replace")
        detail = " ".join(done.stderr.decode(errors="replace").split())
    except FileNotFoundError:
        raise Problem("system.not_installed", program=command[0]) from None
    except (OSError, subprocess.TimeoutExpired) as error:
        detail = str(error)
    _log.warning("%s failed: %s", " ".join(command), detail)
    raise Problem(failure)


def switch(word: str, *, failure: str) -> None:
    """Has root do one of the few things that systemd/switch.sh lists, and waits until it is done."""
    unit = f"projekttag-kiosk-switch@{word}.service"
    output_of("systemctl", "start", "--no-ask-password", unit, failure=failure, patience=_SWITCH_SECONDS)


def set_clock(unix_seconds: float) -> None:
    """Sets the date and time, which a Pi forgets. Once it has internet, a time server takes over again."""
    switch(f"clock-{int(unix_seconds)}", failure="system.clock_refused")


def power_off() -> None:
    """Asks systemd to switch the whole machine off. SIGTERM follows, as on any other stop."""
    output_of("systemctl", "poweroff", "--no-ask-password", failure="system.power_refused")


def kiosk_log(lines: int) -> list[str]:
    return _last_lines(lines, "--unit=projekttag-kiosk*")


def kernel_warnings(lines: int) -> list[str]:
    """Weak power, a failing card and the graphics driver show here."""
    return _last_lines(lines, "--priority=warning", "_TRANSPORT=kernel")


def _last_lines(lines: int, *which: str) -> list[str]:
    command = ["journalctl", "--no-pager", "--no-hostname", "--output=short-iso", f"--lines={lines}", *which]
    try:
        return output_of(*command, failure="system.no_log").splitlines()
    except Problem as problem:
        return [str(problem)]


class Hotspot(msgspec.Struct, frozen=True):
    name: str
    password: str


def hotspot(file: Path = _HOTSPOT_FILE) -> Hotspot | None:
    """Returns the Pi's own Wi-Fi, or None while that is switched off."""
    try:
        return msgspec.toml.decode(file.read_bytes(), type=Hotspot)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def sound_cards() -> dict[str, str]:
    """Returns the card of each output that this Pi has. ALSA plays on the one that ALSA_CARD names."""
    lines = Computer().read("proc/asound/cards").splitlines()
    return {
        output: line.partition("[")[2].partition("]")[0].strip()
        for output, sign in _OUTPUTS.items()
        for line in reversed(lines)
        if re.search(sign, line)
    }


def choose_sound(output: str, card: str) -> None:
    """Stores the choice for the next start, and makes it hold in this process."""
    switch(f"sound-{output}", failure="system.sound_refused")
    os.environ["ALSA_CARD"] = card
