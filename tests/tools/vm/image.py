"""The guest's system disk, built once and kept in the user's cache until what it is made of changes."""

import hashlib
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import platformdirs

from tests.environment import PROJECT, project_files
from tests.systemd.wheels import PYTHON_OF_RELEASE, download_wheels

HERE = Path(__file__).parent
CACHE = platformdirs.user_cache_path("projekttag-kiosk-vm")
INGREDIENTS = [
    *(
        HERE / f"{name}.sh"
        for name in ("build_image", "copy_initramfs", "pretend_pi", "quirks", "raspi_config")
    ),
    HERE / "spi_sink.c",
    HERE.parents[2] / "systemd/packages.txt",
]
# The boot partition as Raspberry Pi Imager leaves it, with a Wi-Fi that is not in reach.
FROM_IMAGER = {
    "config.txt": "#dtparam=spi=on\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1\n",
    "cmdline.txt": "rootwait cfg80211.ieee80211_regdom=DE ds=nocloud;i=rpi-imager-1\n",
    "meta-data": "instance-id: rpi-imager-1\n",
    "user-data": """#cloud-config
hostname: kiosk1
manage_etc_hosts: true
timezone: Europe/Berlin
users: [{name: teacher, shell: /bin/bash, sudo: "ALL=(ALL) NOPASSWD:ALL"}]
runcmd: [[rfkill, unblock, wifi]]
""",
    "network-config": """network:
  version: 2
  renderer: NetworkManager
  wifis: {wlan0: {dhcp4: true, optional: true, access-points: {Schule: {password: geheim123}}}}
""",
}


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
    for name, text in FROM_IMAGER.items():
        (folder / name).write_text(text)
    for command in (
        ["qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", image / "system.img", "system.qcow2"],
        ["mkfs.ext4", "-d", "wheels", "wheels.img", "256M"],
        ["mkfs.vfat", "-C", "boot.img", "131072"],
        ["mcopy", "-i", "boot.img", *FROM_IMAGER, "::"],
    ):
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def project_zip(folder):
    """Packs the working tree as a download of the project would be."""
    with zipfile.ZipFile(folder / "projekttag-kiosk-main.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in project_files():
            archive.write(PROJECT / name, f"projekttag-kiosk-main/{name}")
    return archive.filename


def _build(release, folder):
    print(f"Building the image; the log is {folder / 'build.log'}", flush=True)
    lgpio_source = ["download", "--no-deps", "--no-binary=lgpio", "lgpio==0.2.2.0", "--dest", folder]
    with (folder / "build.log").open("w") as log:
        for command in (
            [sys.executable, "-m", "pip", *lgpio_source],
            ["unshare", "--mount", HERE / "build_image.sh", release, folder],
        ):
            subprocess.run(command, stdout=log, stderr=log, check=True)
