"""Every document by its id, and all of them at once for the USB stick.

All of it may run on any thread, and raises OSError. The libraries for PDFs and workbooks are large, so each
is imported only where it is needed.
"""

import gc
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from kiosk.config.files import save, writing
from kiosk.config.languages import available
from kiosk.config.settings import Settings
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.documents.awards import Award, class_of, for_everyone, for_winners
from kiosk.documents.joining import save_joined
from kiosk.documents.tables import games_per_hour, tables_of, to_csv
from kiosk.event.classes import class_order
from kiosk.event.options import options_of
from kiosk.event.saving import unused
from kiosk.framework.game import Game
from kiosk.jobs import Progress, unwatched
from kiosk.records.stamp import Snapshot
from kiosk.records.view import View

if TYPE_CHECKING:
    from kiosk.documents.paper import Paper

DOCUMENTS = ("csv", "xlsx", "summary", "winners", "everyone", "poster", "helper", "privacy", "letter")
_TRANSLATED = ("winners", "poster", "privacy", "letter")
_PAGES_AT_ONCE = 32  # A class. Each part carries the fonts anew, and each page in memory takes 0.1 MB.


@dataclass(frozen=True)
class Bundle:
    snapshot: Snapshot
    games: Sequence[Game]
    settings: Settings
    """Those in force."""
    t: Texts

    @cached_property
    def records(self) -> View:
        """Only the process that writes works them out."""
        return View(self.snapshot.event_id, self.snapshot.stamps)

    def write(self, document: str, folder: Path, progress: Progress = unwatched) -> list[Path]:
        """One of the `DOCUMENTS`. Certificates give no file while nobody has earned one.

        Where there are classes, the file for `everyone` is followed by one for each class, in a folder.
        """
        if document in ("csv", "xlsx"):
            self.write_export(file := folder / f"{self.t('documents.files.results')}.{document}", progress)
            return [file]
        file = folder / f"{self.t(f'documents.files.{document}')}.pdf"
        if document not in ("winners", "everyone"):
            save(file, self.sheet(document).to_pdf())
            return [file]
        awards = (for_winners if document == "winners" else for_everyone)(self.records, self.games)
        by_class = document == "everyone" and any(class_of(self.records, award) for award in awards)
        classes = folder / self.t("documents.files.by_class") if by_class else None
        return self.write_certificates(file, awards, classes, progress) if awards else []

    def sheet(self, document: str, *, class_list: bool = False) -> "Paper":
        """With `class_list`, the privacy notice and the letter tell of one even before it is imported."""
        from kiosk.documents import box, sheets, summary

        records, settings, t = self.records, self.settings, self.t
        match document:
            case "summary":
                return summary.summary(records, self.games, settings, t.for_staff())
            case "poster":
                return sheets.poster(self.games, settings, t, records)
            case "box":
                return box.box_kit(t.for_staff())
            case "helper":
                return sheets.helper_sheet(settings, t.for_staff())
        class_list = class_list or any(player.origin == "class" for player in records.players())
        make = sheets.parents_letter if document == "letter" else sheets.privacy_notice
        return make(settings, options_of(records), t, class_list=class_list)

    def write_export(self, file: Path, progress: Progress = unwatched) -> None:
        """A workbook, unless the name ends in .csv."""
        tables = tables_of(self.records, self.games, t := self.t.for_staff())
        with writing(file) as stream:
            if file.suffix.lower() == ".csv":
                stream.write(to_csv(tables, t))
            else:
                from kiosk.documents.workbook import write_xlsx

                write_xlsx(stream, tables, games_per_hour(self.records.results()), t, progress)

    def write_certificates(
        self, file: Path, awards: Sequence[Award], classes: Path | None, progress: Progress = unwatched
    ) -> list[Path]:
        """The folder `classes` also gets a file for each class, and one for all without a class."""
        from kiosk.documents.certificates import certificates

        def pile_of(award: Award) -> str:
            return class_of(self.records, award) if classes else ""

        no_class = self.t("documents.files.no_class")
        files, parts, done = [file], list[bytes](), 0
        for name, pile in groupby(sorted(awards, key=lambda one: class_order(pile_of(one))), pile_of):
            first = len(parts)
            while part := list(islice(pile, _PAGES_AT_ONCE)):
                parts.append(certificates(part, self.records, self.settings, self.t).to_pdf())
                gc.collect()  # A PDF and its fonts refer to each other, and would pile up.
                progress(done := done + len(part), len(awards))
            if classes:
                classes.mkdir(exist_ok=True)
                # A class may be called 7/2, and a USB stick cannot tell 5a from 5A.
                plain = re.sub(r"\W+", "-", name or no_class).strip("-")[:40].lower()
                files.append(unused(classes / f"{self.t('documents.files.of_class', name=plain)}.pdf"))
                save_joined(files[-1], parts[first:], self.t.language)
        save_joined(file, parts, self.t.language)
        return files


def write_all(bundle: Bundle, folder: Path, progress: Progress = unwatched) -> list[Path]:
    """Each language that the organiser has ticked, besides German and English, gets a folder of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    records, t = bundle.records, bundle.t
    results = sum(records.counts().values())
    players = sum(records.games_of(player.id) > 0 for player in records.players())
    # Roughly the milliseconds that each takes on a laptop, so that the bar moves evenly.
    effort = dict.fromkeys(DOCUMENTS, 300) | {"csv": results // 5, "xlsx": results, "everyone": players * 15}
    written, done, total = [], 0, sum(effort.values())

    def within_the_document(own: int, own_total: int) -> None:
        progress(done + steps * own // own_total, total)

    for document, steps in effort.items():
        written += bundle.write(document, folder, within_the_document)
        progress(done := done + steps, total)
    for language in options_of(records).languages:
        if language in available() and language not in LANGUAGES:
            (folder / language).mkdir(exist_ok=True)
            translated = replace(bundle, t=Texts(language, t.language))
            for document in _TRANSLATED:
                written += translated.write(document, folder / language)
    return written
