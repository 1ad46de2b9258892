"""One file that tells a stranger what went wrong on this machine, and names no child."""

import platform
import re
from collections.abc import Iterable
from datetime import datetime
from importlib.metadata import distributions
from pathlib import Path

from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.records.model import Player
from kiosk.system import services
from kiosk.system.findings import Computer, Finding

_LOG_LINES, _DISPLAY_LINES, _KERNEL_LINES = 2000, 40, 100
_PACKAGES = ("projekttag-kiosk", "pygame-ce", "gpiozero", "lgpio", "luma.led_matrix")
_HIDDEN = "***"


def diagnosis(findings: Iterable[Finding], players: Iterable[Player], settings: Settings, t: Texts) -> str:
    """Takes seconds, and may run on any thread. The display's mode and the frame times come from the log."""
    log = services.kiosk_log(_LOG_LINES)
    about_display = [line for line in log if " kiosk.display." in line]
    parts = {
        "machine": _machine(Computer()),
        "check": [f"{t(f'check.levels.{f.level}')}  {f.describe(t)}" for f in findings],
        "display": about_display[-_DISPLAY_LINES:],
        "log": log,
        "kernel": services.kernel_warnings(_KERNEL_LINES),
    }
    # The kiosk logs no names, but a library's error message or the name of a file might hold one.
    names = {word for player in players for word in re.findall(r"[^\W\d_]{2,}", player.name)}

    def cleaned(line: str) -> str:
        line = line.replace(settings.hub.password, _HIDDEN) if settings.hub.password else line
        return re.sub(r"[^\W\d_]+", lambda word: _HIDDEN if word[0] in names else word[0], line)

    return "\n".join(
        f"== {t(f'check.diagnosis.{name}')} ==\n" + "".join(f"{cleaned(line)}\n" for line in lines)
        for name, lines in parts.items()
    )


def save_diagnosis(folder: Path, text: str, now: datetime) -> Path:
    """Leaves earlier ones, also those of a Pi whose clock showed the same time."""
    stem = f"kiosk-diagnosis-{now:%Y-%m-%d}"
    earlier = {file.name for file in folder.glob(f"{stem}-*.txt")}
    name = next(name for n in range(1, len(earlier) + 2) if (name := f"{stem}-{n}.txt") not in earlier)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def _machine(computer: Computer) -> list[str]:
    def lines(path: str, pattern: str) -> list[str]:
        return [line for line in computer.read(path).splitlines() if re.match(pattern, line)]

    return [
        computer.read("proc/device-tree/model") or platform.machine(),
        *lines("etc/os-release", "PRETTY_NAME"),
        f"{platform.system()} {platform.release()}, Python {platform.python_version()}",
        ", ".join(f"{name} {one.version}" for name in _PACKAGES for one in distributions(name=name)),
        *lines("proc/meminfo", "Mem(Total|Available)"),
        *(f"cmdline.txt: {line}" for line in lines("boot/firmware/cmdline.txt", ".")),
        *(f"config.txt: {line}" for line in lines("boot/firmware/config.txt", "[^#]")),
    ]
