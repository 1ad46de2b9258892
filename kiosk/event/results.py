"""Taking results back, and freezing the boards."""

from kiosk.records.model import Freeze, Void
from kiosk.records.records import Records


def void(records: Records, result: str) -> None:
    records.add(Void(result=result))


def clear_rehearsal(records: Records) -> None:
    """Takes back all results and walk-up players. A class list stays."""
    records.clear()


def freeze(records: Records, *, frozen: bool = True) -> None:
    """While the boards are frozen, results are stored but do not count."""
    records.add(Freeze(frozen=frozen))
