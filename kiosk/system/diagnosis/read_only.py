"""Whether the write protection that the installer or raspi-config has asked for is really in force."""

from pathlib import Path

from kiosk.system.diagnosis.computer import Computer


def is_asked_for(computer: Computer) -> bool:
    words = computer.read("etc/overlayroot.local.conf") + computer.read("boot/firmware/cmdline.txt")
    return "overlayroot=tmpfs" in words.replace('"', "")


def is_in_memory(computer: Computer, path: Path) -> bool:
    """Whether what is written there goes to the overlay, and is gone with the power."""
    mounts = (line.split() for line in computer.read("proc/self/mounts").splitlines())
    kind_at = {Path(folder): kind for _, folder, kind, *_ in mounts}  # A later mount covers an earlier one.
    return next((kind_at[folder] for folder in (path, *path.parents) if folder in kind_at), "") == "overlay"


def swap_files(computer: Computer) -> list[Path]:
    """Those in use, also behind a loop device, as Trixie's is."""
    swaps = (line.split() for line in computer.read("proc/swaps").splitlines())
    looped = map(computer.read, computer.find("sys/block/loop*/loop/backing_file"))
    files = [*(name for name, kind, *_ in swaps if kind == "file"), *(f for f in looped if "swap" in f)]
    return list(map(Path, files))
