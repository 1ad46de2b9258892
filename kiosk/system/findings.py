"""Examines a Pi for `kiosk check` and the diagnosis."""

import ctypes.util
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from hardware import pi
from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.faults import Unavailable
from kiosk.config.texts import Message, Texts
from kiosk.system import boot_config


@dataclass(frozen=True)
class Computer:
    root: Path = Path("/")

    def read(self, path: str | Path) -> str:
        """Empty if the file is missing or cannot be read."""
        try:
            return (self.root / path).read_text(encoding="utf-8-sig", errors="replace").strip("\0\n ")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[Path]:
        return sorted(path.relative_to(self.root) for path in self.root.glob(pattern))

    def has_library(self, name: str) -> bool:
        return ctypes.util.find_library(name) is not None

    def free_bytes(self, folder: Path) -> int:
        return shutil.disk_usage(folder).free

    def throttled(self) -> int:
        """The firmware's flags for power and heat, or 0 if it cannot be asked."""
        try:
            asked = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5)
            return int(asked.stdout.partition("=")[2], 16)
        except (OSError, subprocess.TimeoutExpired, ValueError):
            return 0

    def should_be_read_only(self) -> bool:
        """Whether the installer or raspi-config has asked for write protection."""
        words = self.read("etc/overlayroot.local.conf") + self.read("boot/firmware/cmdline.txt")
        return "overlayroot=tmpfs" in words.replace('"', "")

    def is_in_memory(self, path: Path) -> bool:
        """Whether what is written there goes to the overlay, and is gone with the power."""
        mounts = (line.split() for line in self.read("proc/self/mounts").splitlines())
        # A later mount covers an earlier one.
        kinds = {Path(folder): kind for _, folder, kind, *_ in mounts}
        return next((kinds[folder] for folder in (path, *path.parents) if folder in kinds), "") == "overlay"

    def swap_files(self) -> list[Path]:
        """Those in use, also behind a loop device, as Trixie's is."""
        swaps = (line.split() for line in self.read("proc/swaps").splitlines())
        looped = map(self.read, self.find("sys/block/loop*/loop/backing_file"))
        files = [*(name for name, kind, *_ in swaps if kind == "file"), *(f for f in looped if "swap" in f)]
        return list(map(Path, files))


Level = Literal["ok", "warning", "problem"]

_GROUPS = ("gpio", "spi", "video", "render", "input", "audio")
_SCREEN_LIBRARIES = {
    "gbm": "libgbm1",
    "drm": "libdrm2",
    "EGL": "libegl1",
    "GLESv2": "libgles2",
    "GL": "libgl1",
}
_UNDERVOLTAGE_NOW, _UNDERVOLTAGE_EARLIER = 1 << 0, 1 << 16
_MEGABYTES_NEEDED, _MEGABYTES_WANTED = 20, 200


class Finding(NamedTuple):
    level: Level
    topic: str
    message: Message

    def describe(self, t: Texts) -> str:
        return f"{t(f'check.{self.topic}.name')}: {t.say(self.message)}"


def examine(
    computer: Computer, buttons: ButtonsConfig, lamps: LampsConfig, matrix: MatrixConfig, data_dir: Path
) -> Iterator[Finding]:
    model = computer.read("proc/device-tree/model")
    yield _found("ok", "model.known", model=model) if model else _found("warning", "model.unknown")
    yield _groups(computer)
    yield _gpio(computer) if buttons.pins or lamps.used_pins else _encoder(computer)
    if matrix.type != "none":
        yield from _spi(computer)
    if missing := boot_config.missing_lines(matrix, model, computer.read("boot/firmware/config.txt")):
        yield _found("warning", "spi.clock", lines=", ".join(missing))
    yield _libraries(computer)
    yield _display(computer)
    yield _sound(computer)
    yield _storage(computer, data_dir)
    yield _protection(computer, data_dir)
    yield _power(computer)
    if computer.find("etc/projekttag-kiosk/hotspot.toml"):
        yield _hotspot(computer)


def _found(level: Level, key: str, /, **values: object) -> Finding:
    return Finding(level, key.partition(".")[0], Message(f"check.{key}", **values))


def _fault(topic: str, error: Unavailable) -> Finding:
    return Finding("problem", topic, Message(f"hardware.faults.{error.cause}", detail=error.detail))


def _groups(computer: Computer) -> Finding:
    entries = (line.split(":") for line in computer.read("etc/group").splitlines())
    ids = {entry[0]: entry[2] for entry in entries if len(entry) > 2}
    if unknown := [group for group in _GROUPS if group not in ids]:
        return _found("problem", "groups.unknown", groups=", ".join(unknown))
    lines = (line.partition(":") for line in computer.read("proc/self/status").splitlines())
    status = {name: values.split() for name, _, values in lines}
    if status.get("Uid", [])[:1] == ["0"]:
        return _found("ok", "groups.root")
    own = {*status.get("Gid", []), *status.get("Groups", [])}
    if outside := [group for group in _GROUPS if ids[group] not in own]:
        return _found("warning", "groups.outside", groups=",".join(outside))
    return _found("ok", "groups.member")


def _gpio(computer: Computer) -> Finding:
    try:
        number, label = pi.find_chip(computer.root / "dev")
    except Unavailable as error:
        return _fault("gpio", error)
    return _found("ok", "gpio.found", number=number, label=label)


def _encoder(computer: Computer) -> Finding:
    if computer.find("dev/input/js*"):
        return _found("ok", "encoder.found")
    return _found("problem", "encoder.missing")


def _spi(computer: Computer) -> Iterator[Finding]:
    device = f"dev/{pi.SPI_DEVICE}"
    try:
        pi.library("spidev")
    except Unavailable as error:
        yield _fault("spi", error)
    if not computer.find(device):
        yield _fault("spi", Unavailable("spi_off", f"/{device}"))
    elif not os.access(computer.root / device, os.R_OK | os.W_OK):
        yield _fault("spi", Unavailable("spi_denied", f"/{device}"))
    else:
        yield _found("ok", "spi.on")


def _libraries(computer: Computer) -> Finding:
    missing = [package for name, package in _SCREEN_LIBRARIES.items() if not computer.has_library(name)]
    if not computer.find("usr/lib/*/dri/*_dri.so"):
        missing.append("libgl1-mesa-dri")
    if missing:
        return _found("problem", "libraries.missing", packages=" ".join(missing))
    return _found("ok", "libraries.present")


def _display(computer: Computer) -> Finding:
    if not computer.find("dev/dri/card*"):
        return _found("problem", "display.no_driver")
    for status in computer.find("sys/class/drm/card*-*/status"):
        if computer.read(status) == "connected":
            return _found("ok", "display.connected", port=status.parent.name.partition("-")[2])
    return _found("problem", "display.unplugged")


def _sound(computer: Computer) -> Finding:
    if not computer.has_library("asound"):
        return _found("warning", "sound.no_library")
    if not computer.find("dev/snd/pcmC*p"):
        return _found("warning", "sound.no_card")
    return _found("ok", "sound.found")


def _storage(computer: Computer, data_dir: Path) -> Finding:
    # The folder is made at the first start, in the nearest one that exists.
    folder = data_dir.absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        return _found("problem", "storage.read_only", folder=folder)
    megabytes = computer.free_bytes(nearest) // 1_000_000
    if megabytes < _MEGABYTES_WANTED:
        level: Level = "problem" if megabytes < _MEGABYTES_NEEDED else "warning"
        return _found(level, "storage.low", folder=folder, megabytes=megabytes)
    return _found("ok", "storage.enough", folder=folder, megabytes=megabytes)


def _protection(computer: Computer, data_dir: Path) -> Finding:
    if not computer.is_in_memory(Path("/")):
        if computer.should_be_read_only():
            return _found("problem", "protection.not_in_force")
        return _found("ok", "protection.off")
    if computer.is_in_memory(data_dir.absolute()):
        return _found("problem", "protection.loses_scores", folder=data_dir.absolute())
    if files := [file for file in computer.swap_files() if computer.is_in_memory(file)]:
        return _found("warning", "protection.swap_file", file=files[0])
    return _found("ok", "protection.on")


def _hotspot(computer: Computer) -> Finding:
    # NetworkManager gives the radio this address only once the Wi-Fi is on the air.
    on_air = "10.42.0.1" in computer.read("proc/net/fib_trie").split()
    return _found("ok", "hotspot.up") if on_air else _found("problem", "hotspot.dark")


def _power(computer: Computer) -> Finding:
    sensors = [name for name in computer.find("sys/class/hwmon/*/name") if computer.read(name) == "rpi_volt"]
    alarm = any(computer.read(name.with_name("in0_lcrit_alarm")) == "1" for name in sensors)
    flags = computer.throttled()
    if alarm or flags & _UNDERVOLTAGE_NOW:
        return _found("problem", "power.low")
    if flags & _UNDERVOLTAGE_EARLIER:
        return _found("warning", "power.was_low")
    return _found("ok", "power.good") if sensors else _found("warning", "power.unknown")
