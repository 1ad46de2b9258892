"""Every document by its id, and all of them at once for the USB stick."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kiosk.config.files import save
from kiosk.config.languages import available
from kiosk.config.settings import Settings
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.documents import awards, sheets
from kiosk.documents.box import box_kit
from kiosk.documents.files import write_certificates, write_certificates_by_class, write_export
from kiosk.documents.paper import Paper
from kiosk.documents.privacy import parents_letter, privacy_notice
from kiosk.documents.progress import Progress, share_of, unwatched
from kiosk.documents.summary import summary
from kiosk.event.logo import logo_of
from kiosk.event.options import options_of
from kiosk.framework.game import Game
from kiosk.records.view import View

DOCUMENTS = ("csv", "xlsx", "summary", "winners", "everyone", "poster", "helper", "privacy", "letter")
_TRANSLATED = ("winners", "poster", "privacy", "letter")


@dataclass(frozen=True)
class Bundle:
    records: View
    games: Sequence[Game]
    settings: Settings
    """Those in force."""
    t: Texts
    on_pi: bool = True

    def write(self, document: str, folder: Path, progress: Progress = unwatched) -> list[Path]:
        """One of the `DOCUMENTS`. Certificates give no file while nobody has earned one.

        Where there are classes, the file for `everyone` is followed by one for each class, in a folder.
        """
        t = self.t
        if document in ("csv", "xlsx"):
            file = folder / f"{t('documents.files.results')}.{document}"
            write_export(file, self.records, self.games, t.for_staff(), progress)
            return [file]
        file = folder / f"{t(f'documents.files.{document}')}.pdf"
        if document in ("winners", "everyone"):
            return self._write_certificates(file, progress, everyone=document == "everyone")
        save(file, self.sheet(document).to_pdf())
        return [file]

    def _write_certificates(self, file: Path, progress: Progress, *, everyone: bool) -> list[Path]:
        chosen = awards.to_print(self.records, self.games, everyone=everyone)
        content = chosen, self.records, self.settings, self.t, progress
        if not chosen:
            return []
        if everyone and any(awards.class_of(self.records, award) for award in chosen):
            classes = file.with_name(self.t("documents.files.by_class"))
            return [file, *write_certificates_by_class(classes, *content, whole=file)]
        write_certificates(file, *content)
        return [file]

    def sheet(self, document: str, *, class_list: bool = False) -> Paper:
        """With `class_list`, the privacy notice and the letter tell of one even before it is imported."""
        settings, t = self.settings, self.t
        match document:
            case "summary":
                return summary(self.records, self.games, settings, t.for_staff())
            case "poster":
                return sheets.poster(
                    self.games,
                    settings,
                    t,
                    logo=logo_of(self.records),
                    records=self.records,
                )
            case "box":
                return box_kit(t.for_staff())
            case "helper":
                return sheets.helper_sheet(settings, t.for_staff())
        class_list, options = class_list or sheets.has_class_list(self.records), options_of(self.records)
        if document == "letter":
            return parents_letter(settings, t, class_list=class_list, options=options)
        return privacy_notice(settings, t, class_list=class_list, on_pi=self.on_pi, options=options)


def write_all(
    folder: Path,
    records: View,
    games: Sequence[Game],
    settings: Settings,
    t: Texts,
    *,
    on_pi: bool = True,
    progress: Progress = unwatched,
) -> list[Path]:
    """Blocks for seconds or minutes, and raises OSError.

    Each language on offer besides German and English gets a folder with its own pages to print.
    """
    folder.mkdir(parents=True, exist_ok=True)
    bundle = Bundle(records, games, settings, t, on_pi)
    results = sum(records.counts().values())
    players = sum(records.games_of(player.id) > 0 for player in records.players())
    # Roughly the milliseconds that each takes on a laptop, so that the bar moves evenly.
    effort = dict.fromkeys(DOCUMENTS, 300) | {"csv": results // 5, "xlsx": results, "everyone": players * 15}
    written, done, total = [], 0, sum(effort.values())
    for document, steps in effort.items():
        written += bundle.write(document, folder, share_of(progress, done, steps, total))
        done += steps
        progress(done, total)
    for language in options_of(records).languages:
        if language in available() and language not in LANGUAGES:
            (folder / language).mkdir(exist_ok=True)
            translated = Bundle(records, games, settings, Texts(language, t.language), on_pi)
            written += [
                file for document in _TRANSLATED for file in translated.write(document, folder / language)
            ]
    return written
