import os
import shutil
import sys
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.system.findings import Computer, examine
from tests.hardware.fakes import install_lgpio

pytestmark = pytest.mark.requirement("K1")

CONFIG = "boot/firmware/config.txt"
MODEL = "proc/device-tree/model"
HEALTHY = {
    MODEL: "Raspberry Pi 4 Model B Rev 1.5\0",
    "proc/self/status": "Uid:\t1000\t1000\nGid:\t1000\t1000\nGroups:\t29 44 102 105 989 993 \n",
    "etc/group": "audio:x:29:\nvideo:x:44:\ninput:x:102:\nrender:x:105:\nspi:x:989:\ngpio:x:993:\n",
    "dev/spidev0.0": "",
    "dev/dri/card1": "",
    "dev/snd/pcmC0D0p": "",
    "usr/lib/aarch64-linux-gnu/dri/vc4_dri.so": "",
    "sys/class/drm/card1-HDMI-A-1/status": "disconnected\n",
    "sys/class/drm/card1-HDMI-A-2/status": "connected\n",
    "sys/class/hwmon/hwmon0/name": "cpu_thermal\n",
    "sys/class/hwmon/hwmon1/name": "rpi_volt\n",
    "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
    CONFIG: "dtparam=spi=on\n#core_freq_min=500\n",
}
SWITCH, MOUNTS = "etc/overlayroot.local.conf", "proc/self/mounts"
ZERO_2 = {MODEL: "Raspberry Pi Zero 2 W Rev 1.0"}
STEADY = "core_freq=250\ncore_freq_min=250\n"


@dataclass(frozen=True)
class FakePi(Computer):
    lacks: str = ""
    free: int = 5_000_000_000
    flags: int = 0

    def has_library(self, name):
        return name != self.lacks

    def free_bytes(self, folder):
        return self.free

    def throttled(self):
        return self.flags


@pytest.fixture
def complaints(tmp_path, monkeypatch):
    """Examines a healthy Pi with some files changed, or removed by None."""
    install_lgpio(monkeypatch, tmp_path / "dev", {0: "pinctrl-bcm2711"})
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=object))

    def complaints(files=None, buttons=None, matrix="max7219", **state):
        for name, text in (HEALTHY | (files or {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text or "", encoding="utf-8", newline="")
            if text is None:
                (tmp_path / name).unlink()
        wiring = (buttons or ButtonsConfig(), LampsConfig(), MatrixConfig(type=matrix))
        findings = list(examine(FakePi(tmp_path, **state), *wiring, tmp_path / "var/scores"))
        for language in LANGUAGES:
            t = Texts(language)
            assert all(t(f"check.{topic}.name") and t.say(message) for _, topic, message in findings)
        return [f"{level}: {message}" for level, _, message in findings if level != "ok"]

    return complaints


def test_a_healthy_pi_has_no_complaint(complaints):
    assert complaints() == []


@pytest.mark.parametrize(
    ("changes", "level", "remedy"),
    [
        ({"files": {MODEL: None}}, "warning", "leave out --hardware pi"),
        ({"files": {"etc/group": HEALTHY["etc/group"].replace("spi", "i2c")}}, "problem", "start: spi."),
        ({"files": {"proc/self/status": "Uid:\t5\nGroups:\t29 44 105 989"}}, "warning", "-aG gpio,input "),
        ({"files": {"dev/gpiochip0": None}}, "problem", "--hardware mock"),
        ({"files": {"dev/spidev0.0": None}}, "problem", "do_spi 0"),
        ({"files": {"dev/dri/card1": None}}, "problem", "dtoverlay=vc4-kms-v3d"),
        ({"files": {"sys/class/drm/card1-HDMI-A-2/status": "disconnected"}}, "problem", "video=HDMI-A-1"),
        ({"files": {"usr/lib/aarch64-linux-gnu/dri/vc4_dri.so": None}}, "problem", "install libgl1-mesa-dri"),
        ({"lacks": "EGL"}, "problem", "apt install libegl1"),
        ({"lacks": "asound"}, "warning", "apt install alsa-utils"),
        ({"files": {"dev/snd/pcmC0D0p": None}}, "warning", "USB sound card"),
        ({"free": 150_000_000}, "warning", "Only 150 MB"),
        ({"free": 0}, "problem", "apt clean"),
        ({"files": {"var": "a file in the way"}}, "problem", "--data-dir"),
        ({"files": {"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"}}, "problem", "official power supply"),
        ({"flags": 0x50005}, "problem", "official power supply"),
        ({"flags": 0x50000}, "warning", "since the Pi started"),
        ({"files": {"sys/class/hwmon/hwmon1/name": None}}, "warning", "No voltage sensor"),
        ({"matrix": "ws2812"}, "warning", "core_freq_min=500"),
        ({"matrix": "ws2812", "files": {MODEL: "Raspberry Pi 3 Model B"}}, "warning", "core_freq=250"),
        ({"matrix": "ws2812", "files": ZERO_2 | {CONFIG: f"[pi3]\n{STEADY}"}}, "warning", "core_freq=250"),
        ({"matrix": "ws2812", "files": ZERO_2 | {CONFIG: f"{STEADY}core_freq=400"}}, "warning", "freq=250"),
        ({"buttons": ButtonsConfig(pins=())}, "problem", "Plug it in"),
        ({"files": {SWITCH: 'overlayroot="tmpfs:recurse=0"'}}, "problem", "not in force"),
        ({"files": {"boot/firmware/cmdline.txt": "overlayroot=tmpfs rootwait"}}, "problem", "not in force"),
        ({"files": {MOUNTS: "overlayroot / overlay rw 0 0"}}, "problem", "scores are lost"),
        ({"files": {"etc/projekttag-kiosk/hotspot.toml": "name = 'Kiosk'"}}, "problem", "not on the air"),
    ],
)
def test_each_fault_is_found_alone_with_its_remedy(complaints, changes, level, remedy):
    (complaint,) = complaints(**changes)
    assert complaint.startswith(level) and remedy in complaint


@pytest.mark.parametrize(
    "changes",
    [
        {"matrix": "none", "files": {"dev/spidev0.0": None}},
        {"matrix": "ws2812", "files": {MODEL: "Raspberry Pi 5 Model B"}},
        {"matrix": "ws2812", "files": {CONFIG: "\ufeffcore_freq=500\r\ncore_freq_min=500 \r\n"}},
        {"buttons": ButtonsConfig(pins=()), "files": {"dev/input/js0": "", "dev/gpiochip0": None}},
        {"files": {"proc/self/status": "Uid:\t0\t0\nGroups:\n"}},
    ],
)
def test_what_is_not_needed_is_not_missed(complaints, changes):
    assert complaints(**changes) == []


@pytest.mark.parametrize("name", ["lgpio", "spidev"])
def test_a_missing_python_library(complaints, monkeypatch, name):
    monkeypatch.setitem(sys.modules, name, None)
    (complaint,) = complaints()
    assert f"apt install python3-{name}" in complaint


def test_spi_without_permission(complaints, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: "spidev" not in path.name and access(path, mode))
    (complaint,) = complaints()
    assert "group spi" in complaint


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
@pytest.mark.parametrize(("answer", "flags"), [("throttled=0x50005", 0x50005), ("VCHI failed", 0), (None, 0)])
def test_the_firmware_is_asked(tmp_path, monkeypatch, answer, flags):
    if answer:
        (tmp_path / "vcgencmd").write_text(f"#!/bin/sh\necho {answer}\n")
        (tmp_path / "vcgencmd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert Computer().throttled() == flags


@pytest.mark.parametrize(
    "swap",
    [
        {"proc/swaps": "Filename Type Size\n/var/swap file 512\n"},
        {"sys/block/loop0/loop/backing_file": "/var/swap"},
    ],
)
def test_a_read_only_system_is_in_order_unless_it_swaps_to_a_file(complaints, tmp_path, swap):
    mounts = f"overlayroot / overlay rw 0 0\n/dev/mmcblk0p2 {tmp_path}/var ext4 rw 0 0\n"
    in_force = {SWITCH: 'overlayroot="tmpfs"', MOUNTS: mounts, "proc/swaps": "/dev/zram0 partition 512"}
    assert complaints(in_force) == []
    (complaint,) = complaints(in_force | swap)
    assert "swap file /var/swap" in complaint
