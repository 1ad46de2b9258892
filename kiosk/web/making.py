"""What each kind of download is made of. `write` runs in a process of its own."""

from collections.abc import Sequence
from pathlib import Path

from kiosk.documents.apart import Order
from kiosk.documents.progress import Progress
from kiosk.framework.game import Game
from kiosk.records.snapshot import Snapshot

KINDS = (
    *("everything", "backup", "csv", "xlsx", "summary", "winners", "everyone"),
    *("poster", "helper", "privacy", "privacy_for_list", "homepage", "picture"),
)


def write(
    kind: str, folder: Path, records: Snapshot, games: Sequence[Game], order: Order, progress: Progress
) -> list[Path]:
    """A single document. The server sees to "everything" and "backup" itself."""
    from kiosk.documents.bundle import Bundle

    bundle = Bundle(records, games, **order._asdict())
    match kind:
        case "homepage" | "picture":
            from kiosk.web.homepage import write_page, write_picture

            return [write_page(folder, bundle) if kind == "homepage" else write_picture(folder, bundle)]
        case "privacy_for_list":
            file = folder / f"{order.t('documents.files.privacy')}.pdf"
            file.write_bytes(bundle.sheet("privacy", class_list=True).to_pdf())
            return [file]
    return bundle.write(kind, folder, progress)
