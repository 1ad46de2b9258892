"""Files with names that the kiosk keeps outside the records, and that every erasure deletes.

They are the downloads that wait on the organiser's page, and earlier exports that were kept as `-old`.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from kiosk.config.files import save
from kiosk.records.stamp import digest

DOWNLOADS = "web/files"
_NOTES = "copies"


def note_copy(data_dir: Path, file: Path) -> None:
    """Remembers where the file is. The note's name begins with the digest of the file's content."""
    path = bytes(file.resolve())
    (data_dir / _NOTES).mkdir(parents=True, exist_ok=True)
    save(data_dir / _NOTES / f"{digest(file.read_bytes())}-{digest(path)}", path)


def kept_copies(data_dir: Path) -> list[Path]:
    return sorted({_noted_in(note) for note in data_dir.glob(f"{_NOTES}/*-*")})


def delete_copies(data_dir: Path) -> None:
    """A file that somebody has changed is theirs, and stays. One that is out of reach stays noted."""
    shutil.rmtree(data_dir / DOWNLOADS, ignore_errors=True)
    for note in data_dir.glob(f"{_NOTES}/*-*"):
        with suppress(OSError):
            file = _noted_in(note)
            if file.exists() and note.name.startswith(digest(file.read_bytes())):
                file.unlink()
            if file.parent.exists():  # Otherwise it may be on a stick that is not plugged in.
                note.unlink()


def _noted_in(note: Path) -> Path:
    return Path(os.fsdecode(note.read_bytes()))
