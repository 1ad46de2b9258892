"""Writes a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kiosk.records.model import new_id


def save(file: Path, content: bytes) -> None:
    with writing(file) as stream:
        stream.write(content)


@contextmanager
def writing(file: Path) -> Iterator[BinaryIO]:
    """Raises OSError, and then a file of that name is as it was."""
    file = Path(os.path.realpath(file))  # A link stays a link.
    if file.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if file.exists() and not file.stat().st_mode & 0o222:  # Replacing would not ask.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    part = file.with_name(f"kiosk-{new_id()[:8]}.part")
    try:
        with part.open("xb") as stream:
            with suppress(OSError):  # There may be no old file, and a USB stick has no permissions.
                shutil.copymode(file, part)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        part.replace(file)
    finally:
        with suppress(OSError):
            part.unlink()
