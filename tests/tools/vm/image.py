"""The guest's system disk, built once and kept in the user's cache until what it is made of changes."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

HERE = Path(__file__).parent
CACHE = platformdirs.user_cache_path("projekttag-kiosk-vm")
INGREDIENTS = [*sorted(HERE.glob("*.sh")), HERE / "spi_sink.c", HERE.parents[2] / "systemd/packages.txt"]


def image_of(release):
    recipe = b"".join(file.read_bytes() for file in INGREDIENTS)
    folder = CACHE / f"{release}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not (folder / "system.img").exists():
        for outdated in CACHE.glob(f"{release}-*"):
            shutil.rmtree(outdated)
        folder.mkdir(parents=True)
        _build(release, folder)
    return folder


def _build(release, folder):
    print(f"Building the image; the log is {folder / 'build.log'}", flush=True)
    lgpio_source = ["download", "--no-deps", "--no-binary=lgpio", "lgpio==0.2.2.0", "--dest", folder]
    with (folder / "build.log").open("w") as log:
        for command in (
            [sys.executable, "-m", "pip", *lgpio_source],
            ["unshare", "--mount", HERE / "build_image.sh", release, folder],
        ):
            subprocess.run(command, stdout=log, stderr=log, check=True)
