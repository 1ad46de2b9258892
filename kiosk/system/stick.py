"""A USB stick, mounted only while it is in use, so that it may be pulled at any other time.

UDisks mounts it: the service may not, and the mount reaches the service's own view of the file system
writable although all else there is read-only.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from kiosk.config.texts import Problem, reason_for
from kiosk.system.services import output_of

_FILE_SYSTEMS = {"vfat", "exfat", "ntfs"}  # These have no owners, so the service may write anywhere on them.
_UDISKS_FOLDERS = ("/media/*/*", "/run/media/*/*")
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
def mounted_stick() -> Iterator[Path]:
    """The top folder of the stick. When the block ends without a Problem, the stick may be pulled.

    Blocks for seconds. The environment variable KIOSK_STICK names a folder to use in place of a stick.
    """
    stand_in = os.environ.get("KIOSK_STICK")
    with _folder(Path(stand_in)) if stand_in else _mounted(_find_volume()) as folder:
        try:
            yield folder
        except OSError as error:
            if error.errno not in _FAULTS:
                raise Problem("system.stick.failed", reason=reason_for(error)) from error
            raise Problem(f"system.stick.{_FAULTS[error.errno]}") from error


@contextmanager
def _folder(folder: Path) -> Iterator[Path]:
    if not folder.is_dir():
        raise Problem("system.stick.none")
    yield folder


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
