"""A document that is saved again under its name does not destroy what the earlier one held."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


@contextmanager
def keeping_earlier(file: Path, kept: Callable[[Path], object]) -> Iterator[None]:
    """While `file` is written, a copy of it stands beside it. It stays if the new file lacks something."""
    if not file.is_file() or not file.stat().st_size:
        yield
        return
    copy = unused(file.with_stem(f"{file.stem}-old"))
    try:
        shutil.copy2(file, copy)
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    try:
        yield
    finally:
        if _holds_all(file, copy):
            copy.unlink()
        else:
            kept(copy)


def unused(path: Path) -> Path:
    """The path itself, or else the first one with a number that does not exist."""
    numbered = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(one for one in numbered if not one.exists())


def _holds_all(later: Path, earlier: Path) -> bool:
    """Only a table in plain text can be looked into. Any other file has to be the same."""
    new, old = later.read_bytes(), earlier.read_bytes()
    return new == old or (later.suffix.lower() == ".csv" and {*old.splitlines()} <= {*new.splitlines()})
