"""Runs the tests on 64-bit ARM, in a Debian Trixie under qemu-user. All arguments go to pytest."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from tests.cases import CASES
from tests.environment import PROJECT, project_files
from tests.systemd.wheels import PYTHON_OF_RELEASE, download_wheels

ROOT = platformdirs.user_cache_path("projekttag-kiosk-arm") / "root"
STAMP = ROOT / "venv/installed"
PYTHON = PYTHON_OF_RELEASE["trixie"]
# This is the processor of a Pi 3. QEMU's default one signs every return address, which is ten times slower.
PROCESSOR = {"QEMU_CPU": "cortex-a53"}
ENVIRONMENT = {"PATH": "/venv/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8", **PROCESSOR}
# qemu-user ignores a limit on memory, and the address sanitizer takes all of the host's memory in it.
_BEYOND_QEMU = ("-k", "not under_the_sanitizers and not (a_fault_is_explained and bytearray)")
_ENTER = 'mount -t proc proc proc && mount --rbind /dev dev && exec chroot . env -C /project "$@"'


def inside(*command):
    return subprocess.run(
        ["unshare", "--mount", "sh", "-c", _ENTER, "-", *command], cwd=ROOT, env=ENVIRONMENT
    )


def copy_project():
    """The compiled solver and Python's bytecode stay."""
    for file in ROOT.glob("project/**/*"):
        if file.is_file() and file.suffix not in (".so", ".pyc"):
            file.unlink()
    for name in project_files():
        (ROOT / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(PROJECT / name, ROOT / "project" / name)
    if CASES.exists():
        shutil.copytree(CASES, ROOT / "shared/cases", dirs_exist_ok=True)


def stamp():
    """Installing takes minutes, so it is repeated only when this changes."""
    files = [PROJECT / "pyproject.toml", *sorted(PROJECT.glob("kiosk/**/*.c"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def install():
    download_wheels(ROOT / "wheels", PYTHON, "aarch64", extra="test")
    pip = next(ROOT.glob("usr/share/python-wheels/pip-*.whl")).relative_to(ROOT)  # It runs from its wheel.
    arguments = [
        "install",
        "--quiet",
        "--no-index",
        "--find-links=/wheels",
        "--no-compile",
        "--editable=.[test]",
    ]
    inside("python", f"/{pip}/pip", *arguments).check_returncode()
    STAMP.write_text(stamp())


def main():
    emulated = Path("/proc/sys/fs/binfmt_misc/qemu-aarch64").exists()
    if not (emulated and shutil.which("debootstrap") and os.geteuid() == 0):
        sys.exit("This needs root, and: apt install debootstrap qemu-user-static")
    if not (ROOT / "venv").exists():
        shutil.rmtree(ROOT, ignore_errors=True)
        ROOT.mkdir(parents=True)
        build = ["unshare", "--mount", Path(__file__).with_name("build_root.sh"), ROOT]
        subprocess.run(build, env=os.environ | PROCESSOR, check=True)
    copy_project()
    if not STAMP.exists() or STAMP.read_text() != stamp():
        install()
    inside("python", "-c", "import kiosk.games.connect4.solver._native").check_returncode()
    return inside("python", "-m", "pytest", *_BEYOND_QEMU, *sys.argv[1:]).returncode


sys.exit(main())
