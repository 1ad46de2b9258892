"""Where the kiosk's files are, writing one whole or not at all, and reading the text that people saved."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs
from boltons.fileutils import atomic_save

APP_NAME = "projekttag-kiosk"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the assets inside the package, a checkout beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def default_settings_file() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False) / "kiosk.toml"


def default_data_dir() -> Path:
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def decode(content: bytes) -> str:
    """Returns the text, with "\\n" ending each line. Raises an OSError if the content is no text."""
    from charset_normalizer import from_bytes

    # Given every encoding to choose from, it misreads a third of all short lists of German names.
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if text is None:
        raise OSError(errno.EILSEQ, os.strerror(errno.EILSEQ))
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def save(file: Path, content: bytes) -> None:
    """Replaces the file's content. After an OSError, a file of that name is as it was."""
    with writing(file) as stream:
        stream.write(content)


@contextmanager
def writing(file: Path) -> Iterator[BinaryIO]:
    """Like `save`, for content that is written piece by piece. Any exception leaves the old file."""
    file = Path(os.path.realpath(file))  # A link stays a link.
    if file.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if file.exists() and not file.stat().st_mode & 0o222:  # Renaming would ignore the write protection.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    # With a name of its own, the part is in nobody's way: not of a second writer, and not after a crash.
    part = file.with_name(f"kiosk-{os.urandom(4).hex()}.part")
    saver = atomic_save(str(file), part_file=part.name)
    try:
        with saver as stream:
            yield stream
    finally:  # On a full disk, boltons leaves the part behind and open, which Windows cannot delete.
        with suppress(OSError):
            if saver.part_file:
                saver.part_file.close()
        with suppress(OSError):
            part.unlink()
    sync_folder(file.parent)


def sync_folder(folder: Path) -> None:
    """Makes sure that files which were just made, renamed or deleted in the folder stay so."""
    with suppress(OSError):  # Windows and some file systems cannot, and need not.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
