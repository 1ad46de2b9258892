"""A USB stick, mounted only while it is in use, so that it may be pulled at any other time.

UDisks mounts it: the service may not, and the mount reaches the service's own view of the file system
writable although all else there is read-only.
A laptop mounts its sticks itself, and without one it uses a folder.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from string import ascii_uppercase

import msgspec

from kiosk.config.texts import Problem, reason_for
from kiosk.system.services import output_of

_FILE_SYSTEMS = {"vfat", "exfat", "ntfs"}  # These have no owners, so the service may write anywhere on them.
_UDISKS_FOLDERS = ("/media/*/*", "/run/media/*/*")
_REMOVABLE = 2  # Windows' number for this type of drive.
_FAULTS = {errno.ENOSPC: "full", errno.EROFS: "read_only", errno.EACCES: "read_only", errno.EIO: "lost"}


class _Device(msgspec.Struct):
    """A disk or a partition, as lsblk describes it."""

    path: str
    size: int
    tran: str | None
    fstype: str | None
    mountpoint: str | None
    children: list["_Device"] = []

    def parts(self) -> list["_Device"]:
        return [self, *(part for child in self.children for part in child.parts())]

    def serves_the_system(self) -> bool:
        """A Pi can boot from USB, and that disk is not for taking away."""
        folders = [Path(part.mountpoint) for part in self.parts() if part.mountpoint]
        return any(not any(map(folder.match, _UDISKS_FOLDERS)) for folder in folders)


class _Listing(msgspec.Struct):
    blockdevices: list[_Device]


@contextmanager
def mounted_stick(*, on_pi: bool = True) -> Iterator[Path]:
    """The top folder of the stick. When the block ends without a Problem, the stick may be pulled.

    Blocks for seconds. The environment variable KIOSK_STICK names a folder to use in place of a stick.
    """
    with ExitStack() as opened:
        try:
            if stand_in := os.environ.get("KIOSK_STICK"):
                yield _existing(Path(stand_in))
            else:
                yield opened.enter_context(_mounted(_find_volume())) if on_pi else _on_laptop()
        except OSError as error:
            if error.errno not in _FAULTS:
                raise Problem("system.stick.failed", reason=reason_for(error)) from error
            raise Problem(f"system.stick.{_FAULTS[error.errno]}") from error


def _on_laptop() -> Path:
    if len(sticks := _sticks_of_laptop()) == 1:
        return sticks[0]
    # The folder is not in Documents, which Windows and macOS often copy to a cloud, names and all.
    (folder := Path.home() / "Projekttag").mkdir(mode=0o700, exist_ok=True)
    return folder


def _sticks_of_laptop() -> list[Path]:
    if sys.platform == "win32":
        from ctypes import windll

        drives = (Path(f"{letter}:\\") for letter in ascii_uppercase)
        removable = (one for one in drives if windll.kernel32.GetDriveTypeW(str(one)) == _REMOVABLE)
        return list(filter(os.path.isdir, removable))  # An empty card reader is a drive too.
    with suppress(Problem):
        return [_mountpoint(_find_volume())]
    return []


def _existing(folder: Path) -> Path:
    if not folder.is_dir():
        raise Problem("system.stick.none")
    return folder


@contextmanager
def _mounted(volume: _Device) -> Iterator[Path]:
    if volume.mountpoint:
        # Left over from a crash, and read-only for this process like all that was mounted before it started.
        _udisks("unmount", volume, failure="system.stick.unusable")
    _udisks("mount", volume, failure="system.stick.unusable")
    try:
        yield _mountpoint(volume)
    except BaseException:
        _mountpoint(volume)  # A stick that was pulled causes all kinds of error, and this names the cause.
        with suppress(Problem):  # The first fault is the one to tell.
            _udisks("unmount", volume, failure="system.stick.lost")
        raise
    _udisks("unmount", volume, failure="system.stick.lost")


def _find_volume() -> _Device:
    # An empty card reader is a disk of size 0.
    sticks = [disk for disk in _disks() if disk.tran == "usb" and disk.size and not disk.serves_the_system()]
    if len(sticks) != 1:
        raise Problem("system.stick.several" if sticks else "system.stick.none")
    volumes = [part for part in sticks[0].parts() if part.fstype in _FILE_SYSTEMS]
    # A Mac puts a small FAT partition, which no desktop shows, in front of the one that it formats.
    largest = max((part.size for part in sticks[0].children), default=sticks[0].size)
    for volume in volumes:
        if volume.size >= largest:
            return volume
    raise Problem("system.stick.unusable")


def _mountpoint(volume: _Device) -> Path:
    for part in (part for disk in _disks() for part in disk.parts()):
        if part.path == volume.path and part.mountpoint:
            return Path(part.mountpoint)
    raise Problem("system.stick.lost")


def _disks() -> list[_Device]:
    columns = "--output=NAME,PATH,SIZE,TRAN,FSTYPE,MOUNTPOINT"
    listing = output_of("lsblk", "--json", "--bytes", columns, failure="system.stick.unusable")
    return msgspec.json.decode(listing, type=_Listing).blockdevices


def _udisks(verb: str, volume: _Device, failure: str) -> None:
    output_of("udisksctl", verb, "--no-user-interaction", "--block-device", volume.path, failure=failure)
