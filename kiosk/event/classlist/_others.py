"""Finds the rows of those who are not the school's present pupils."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal

from kiosk.event.classlist._columns import Columns
from kiosk.event.classlist._contents import SAMPLE
from kiosk.event.classlist._headings import heading
from kiosk.event.classlist._tables import GridRow
from kiosk.event.names.spelling import fold

_ADULT = re.compile(
    r"(lehrer(in|innen)?|lehrkraft|lehrkrafte|kollegium|schulleitung|sekretariat|verwaltung|mitarbeiter(in)?"
    r"|personal|eltern(teil)?|erziehungsberechtigter?|teachers?|staff|parents?|guardians?|admin(istrator)?)"
    r"(\d+[a-z]?)?"
)
_GONE = re.compile(
    r"deaktiviert|inaktiv|gesperrt|geloscht|archiviert|abgemeldet|abgang(er)?|abgegangen|ausgeschieden|entlassen"
    r"|ausgetreten|ehemalig(er?)?|deactivated|inactive|disabled|suspended|deleted|archived|left|leavers?|former"
    r"|withdrawn|alumni"
)
_PRESENT = re.compile(r"(schuler|schueler)(in)?|pupil|student|aktiv|active|current|enrolled")
_ADDRESSED = re.compile(r"(herr|frau|hr|fr|mr|mrs|ms|dr)\.? ", re.IGNORECASE)
_NO = ("nein", "no", "false", "falsch", "0", "n")


class Others:
    def __init__(self, rows: list[GridRow], columns: Columns) -> None:
        self._name = columns.name
        titles = columns.headings.cells if columns.headings else []
        roles = {n: found.role for n, cell in enumerate(titles) if (found := heading(cell))}
        self._switches = [n for n, role in roles.items() if role == "active"]
        self._dates = [n for n, role in roles.items() if role == "left"]
        # Not any column: "Eltern" may also say who fetches a child, and Lehrer is a surname too.
        self._labels: set[int | None] = {columns.school_class}
        self._labels.update(n for n, role in roles.items() if role in ("status", "group"))
        self._labels.update(
            n
            for row in rows[:SAMPLE]
            for n, cell in enumerate(row.cells)
            if _PRESENT.fullmatch(fold(cell[:20]))
        )
        self._labels -= {columns.name, columns.surname}

    def reason(self, row: GridRow) -> Literal["adult", "gone"] | None:
        labels = [fold(part) for n in self._labels for part in re.split("[,;|]", row.cell(n)[:200]) if part]
        if (
            any(map(_GONE.fullmatch, labels))
            or any(row.cell(n).lower() in _NO for n in self._switches)
            or any(_is_past(row.cell(n)) for n in self._dates)
        ):
            return "gone"
        return (
            "adult" if any(map(_ADULT.fullmatch, labels)) or _ADDRESSED.match(row.cell(self._name)) else None
        )


def _is_past(text: str) -> bool:
    """Lists also hold the day on which a pupil is expected to leave."""
    if found := re.match(r"(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})", text):
        first, month, last = map(int, found.groups())
        year, day = (first, last) if first > 31 else (last + 2000 * (last < 100), first)
        month, day = (day, month) if month > 12 else (month, day)
        with suppress(ValueError):
            return date(year, month, day) < date.today()
    return False
