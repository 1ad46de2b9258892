"""A document that is saved again under its name does not destroy what the earlier one held."""

import filecmp
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

_LINES_AT_ONCE = 20_000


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
    filecmp.clear_cache()  # It goes by size and time, and a Pi's clock may have been set back.
    if filecmp.cmp(later, earlier, shallow=False):
        return True
    if later.suffix.lower() != ".csv":
        return False
    old = _lines(earlier)
    while missing := set(islice(old, _LINES_AT_ONCE)):
        missing.difference_update(_lines(later))
        if missing:
            return False
    return True


def _lines(file: Path) -> Iterator[str]:
    with file.open(encoding="latin-1") as lines:  # This reads any bytes.
        yield from (line.rstrip("\n") for line in lines)
