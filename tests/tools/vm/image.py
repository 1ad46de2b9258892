"""The guest's system disk, built once and kept in the user's cache until what it is made of changes."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from tests.systemd.wheels import PYTHON_OF_RELEASE, download_wheels

HERE = Path(__file__).parent
CACHE = platformdirs.user_cache_path("projekttag-kiosk-vm")
INGREDIENTS = [
    *(HERE / f"{name}.sh" for name in ("build_image", "copy_initramfs", "pretend_pi", "raspi_config")),
    HERE / "spi_sink.c",
    HERE.parents[2] / "systemd/packages.txt",
]


def image_of(release):
    recipe = b"".join(file.read_bytes() for file in INGREDIENTS)
    folder = CACHE / f"{release}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not (folder / "system.img").exists():
        for outdated in CACHE.glob(f"{release}-*"):
            shutil.rmtree(outdated)
        folder.mkdir(parents=True)
        _build(release, folder)
    return folder


def make_disks(release, image, folder):
    """A fresh card for one run, and the wheels that the installer would download today."""
    folder.mkdir()
    download_wheels(folder / "wheels", PYTHON_OF_RELEASE[release], "x86_64")
    (folder / "config.txt").write_text("#dtparam=spi=on\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1\n")
    (folder / "cmdline.txt").write_text("rootwait\n")
    for command in (
        ["qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", image / "system.img", "system.qcow2"],
        ["mkfs.ext4", "-d", "wheels", "wheels.img", "256M"],
        ["mkfs.vfat", "-C", "boot.img", "131072"],
        ["mcopy", "-i", "boot.img", "config.txt", "cmdline.txt", "::"],
    ):
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def _build(release, folder):
    print(f"Building the image; the log is {folder / 'build.log'}", flush=True)
    lgpio_source = ["download", "--no-deps", "--no-binary=lgpio", "lgpio==0.2.2.0", "--dest", folder]
    with (folder / "build.log").open("w") as log:
        for command in (
            [sys.executable, "-m", "pip", *lgpio_source],
            ["unshare", "--mount", HERE / "build_image.sh", release, folder],
        ):
            subprocess.run(command, stdout=log, stderr=log, check=True)
