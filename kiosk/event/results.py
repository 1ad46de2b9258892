"""Taking results back, and freezing the boards."""

from kiosk.records.model import Freeze, Void
from kiosk.records.records import Records
from kiosk.records.standings.rulings import Reinstated, as_note


def void(records: Records, result: str, voided: bool = True) -> None:
    """A voided result counts nowhere. It stays stored, so this can be undone."""
    records.add(Void(result=result) if voided else as_note(Reinstated(result)))


def clear_rehearsal(records: Records) -> None:
    """Takes back all results and walk-up players. A class list stays."""
    records.clear()


def freeze(records: Records, *, frozen: bool = True) -> None:
    """While the boards are frozen, results are stored but do not count."""
    records.add(Freeze(frozen=frozen))
