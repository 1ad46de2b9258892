"""Exports and certificates as files. They are written piece by piece, so that a small Pi can do any size.

All of it may run on any thread, and raises OSError.
"""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count, groupby
from pathlib import Path

from kiosk.config.files import writing
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.awards import AnyAward, class_of
from kiosk.documents.csv_file import write_csv
from kiosk.documents.hours import games_per_hour
from kiosk.documents.joining import JoinedPdf
from kiosk.documents.progress import Progress, share_of, unwatched
from kiosk.documents.tables import lazy_tables
from kiosk.event.classes import class_order
from kiosk.framework.game import Game
from kiosk.records.view import View

_PAGES_AT_ONCE = 32  # A class. Each part carries the fonts anew, and each page in memory takes 0.1 MB.


def write_export(
    file: Path, records: View, games: Sequence[Game], t: Texts, progress: Progress = unwatched
) -> None:
    """A workbook, unless the name ends in .csv."""
    tables = lazy_tables(records, games, t)
    with writing(file) as stream:
        if file.suffix.lower() == ".csv":
            write_csv(stream, tables, t, progress)
        else:
            from kiosk.documents.workbook import write_xlsx

            write_xlsx(stream, tables, games_per_hour(records.each_result()), t, progress)


def write_certificates(
    file: Path,
    awards: Sequence[AnyAward],
    records: View,
    settings: Settings,
    t: Texts,
    progress: Progress = unwatched,
) -> None:
    with _joined(file, t) as pdf:
        for part in _parts(awards, records, settings, t, progress):
            pdf.append(part)


def write_certificates_by_class(
    folder: Path,
    awards: Sequence[AnyAward],
    records: View,
    settings: Settings,
    t: Texts,
    progress: Progress = unwatched,
    *,
    whole: Path | None = None,
) -> list[Path]:
    """A file for each class, and one for all without a class. The file `whole` gets every page as well."""
    ordered = sorted(awards, key=lambda award: class_order(class_of(records, award)))
    files: list[Path] = []
    done = 0
    folder.mkdir(exist_ok=True)
    with ExitStack() as open_files:
        everyone = [open_files.enter_context(_joined(whole, t))] if whole else []
        for name, group in groupby(ordered, key=lambda award: class_of(records, award)):
            own = list(group)
            files.append(_class_file(folder, name or t("documents.files.no_class"), files, t))
            with _joined(files[-1], t) as pdf:
                for part in _parts(
                    own, records, settings, t, share_of(progress, done, len(own), len(awards))
                ):
                    for target in (pdf, *everyone):
                        target.append(part)
            done += len(own)
    return files


@contextmanager
def _joined(file: Path, t: Texts) -> Iterator[JoinedPdf]:
    with writing(file) as stream:
        pdf = JoinedPdf(stream, t.language)
        yield pdf
        pdf.finish()


def _parts(
    awards: Sequence[AnyAward], records: View, settings: Settings, t: Texts, progress: Progress
) -> Iterator[bytes]:
    from kiosk.documents.certificates import certificates

    for start in range(0, len(awards), _PAGES_AT_ONCE):
        part = awards[start : start + _PAGES_AT_ONCE]
        yield certificates(part, records, settings, t).to_pdf()
        gc.collect()  # A PDF and its fonts refer to each other, and would pile up.
        progress(start + len(part), len(awards))


def _class_file(folder: Path, name: str, taken: Sequence[Path], t: Texts) -> Path:
    """A class may be called 7/2, and a USB stick cannot tell 5a from 5A."""
    stem = t("documents.files.of_class", name=re.sub(r"\W+", "-", name).strip("-")[:40])
    stems = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
    used = {file.stem.casefold() for file in taken}
    return folder / (next(stem for stem in stems if stem.casefold() not in used) + ".pdf")
