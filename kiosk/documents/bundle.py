"""Everything at once, for the USB stick."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents import awards, sheets
from kiosk.documents.certificates import certificates
from kiosk.documents.csv_file import to_csv
from kiosk.documents.hours import games_per_hour
from kiosk.documents.saving import save
from kiosk.documents.summary import summary
from kiosk.documents.tables import tables
from kiosk.documents.workbook import to_xlsx
from kiosk.event.options import options_of, settings_in_force
from kiosk.framework.game import Game
from kiosk.records.snapshot import Snapshot


def write_all(
    folder: Path,
    records: Snapshot,
    games: Sequence[Game],
    settings: Settings,
    t: Texts,
    *,
    on_pi: bool = True,
) -> list[Path]:
    """Blocks for seconds, and raises OSError. Certificates are left out while nobody has earned one."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, suffix, content in _contents(records, games, settings_in_force(settings, records), t, on_pi):
        file = folder / (t(f"documents.files.{name}") + suffix)
        if content:
            save(file, content)
            written.append(file)
        else:
            file.unlink(missing_ok=True)  # Certificates from the rehearsal must not pass for today's.
    return written


def _contents(
    records: Snapshot, games: Sequence[Game], settings: Settings, t: Texts, on_pi: bool
) -> Iterator[tuple[str, str, bytes]]:
    rows = tables(records, games, t)
    yield "results", ".csv", to_csv(rows, t)
    yield "results", ".xlsx", to_xlsx(rows, games_per_hour(records.results()), t)
    yield "summary", ".pdf", summary(records, games, settings, t).to_pdf()
    for name, choose in (("winners", awards.for_winners), ("everyone", awards.for_everyone)):
        chosen = choose(records, games)
        yield name, ".pdf", certificates(chosen, records, settings, t).to_pdf() if chosen else b""
    yield "poster", ".pdf", sheets.poster(games, settings, t).to_pdf()
    yield "helper", ".pdf", sheets.helper_sheet(settings, t).to_pdf()
    class_list, options = sheets.has_class_list(records), options_of(records)
    notice = sheets.privacy_notice(settings, t, class_list=class_list, on_pi=on_pi, options=options)
    yield "privacy", ".pdf", notice.to_pdf()
