"""Finds the rows of those who are not the school's present pupils."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from statistics import median_high
from typing import Literal

from kiosk.event.classlist._columns import Columns
from kiosk.event.classlist._contents import SAMPLE
from kiosk.event.classlist._headings import Role, heading
from kiosk.event.classlist._tables import RawRow
from kiosk.event.classlist._words import parts_of
from kiosk.event.names.spelling import fold

Reason = Literal["adult", "gone"]

_ADULT = re.compile(
    r"((klassen|fach)?lehrer(in|innen|zimmer)?|lehrkrafte?|lehrperson(en)?|kollegium|(schul|klassen)leitung"
    r"|sekretariat|verwaltung|(mitarbeiter|referendar|hausmeister|erzieher|schulbegleiter)(in|innen)?|personal"
    r"|eltern(teil)?|erziehungsberechtigter?|(editing|head|class)?teachers?|staff|parents?"
    r"|guardians?|admin(istrator)?)(\d+[a-z]?)?"
)
_GONE = re.compile(
    r"(deaktiviert|inaktiv|gesperrt|geloscht|archiviert|abgemeldet|abgang(er)?|abgegangen|ausgeschieden"
    r"|entlassen|ausgetreten|ehem(alig(er?)?)?|deactivated|inactive|disabled|suspended|(tobe)?deleted|archived"
    r"|left|leavers?|former|withdrawn|alumni)(\d+[a-z]?)?"
)
_PRESENT = re.compile(r"(schuler|schueler)(in)?|pupil|student|aktiv|active|current|enrolled")
_PUPILS = re.compile(r"(schue?ler(in|innen)?(und)?)+|pupils|students|kinder|children")
_PUPILS_ROLE = re.compile(r"schue?ler|pupil|student|lernende|learner|kind|child|sprecher|^s(us)?$")
_ADDRESSED = re.compile(r"(herr|frau|hr|fr|mr|mrs|ms|dr|familie|eltern|mama|papa)\.? ", re.IGNORECASE)
_NO = ("nein", "no", "false", "falsch", "0", "n")
_YES = ("ja", "yes", "true", "wahr", "1", "j", "y", "x")
_YEARS_OLDER = range(18, 80)


class Others:
    def __init__(self, rows: list[RawRow], columns: Columns) -> None:
        titles = columns.headings.cells if columns.headings else []
        sample = rows[:SAMPLE]

        def headed(*roles: Role) -> list[int]:
            return [n for n, cell in enumerate(titles) if (found := heading(cell)) and found.role in roles]

        self._columns = columns
        self._active, self._blocked, self._left = headed("active"), headed("blocked"), headed("left")
        # Where most rows have a pupil's role, every other role is an adult's.
        self._roles = [
            n for n in headed("role") if sum(_is_pupils_role(row.cell(n)) for row in sample) * 2 > len(sample)
        ]
        # Ages are compared with each other, since the clock may be wrong and some schools teach adults.
        self._usual_birthdays = {
            n: median_high(days)
            for n in headed("born")
            if (days := [day for row in sample if (day := _date(row.cell(n)))])
        }
        # Not any column: "Eltern" may also say who fetches a child, and Lehrer is a surname too.
        self._labels: set[int | None] = {columns.school_class, *headed("role", "status", "group")}
        self._labels.update(
            n for row in sample for n, cell in enumerate(row.cells) if _PRESENT.fullmatch(fold(cell[:20]))
        )
        self._labels -= {columns.name, columns.surname}

    def reason(self, row: RawRow) -> Reason | None:
        name, surname = row.cell(self._columns.name), row.cell(self._columns.surname)
        cells = [*map(row.cell, self._labels), name.partition("(")[2], surname.partition("(")[2]]
        labelled = {reason_in(part) for cell in cells if cell for part in parts_of(cell[:200])}
        if (
            "gone" in labelled
            or any(row.cell(n).lower() in _NO for n in self._active)
            or any(row.cell(n).lower() in _YES for n in self._blocked)
            # Lists also hold the day on which a pupil is expected to leave.
            or any((_date(row.cell(n)) or date.max) < date.today() for n in self._left)
        ):
            return "gone"
        if (
            "adult" in labelled
            or _ADDRESSED.match(name)
            or any(row.cell(n) and not _is_pupils_role(row.cell(n)) for n in self._roles)
            or any(
                _is_a_generation_older(_date(row.cell(n)), usual)
                for n, usual in self._usual_birthdays.items()
            )
        ):
            return "adult"
        return None


@lru_cache(maxsize=1024)
def reason_in(label: str) -> Reason | None:
    """What a status, a group or the title of a section says of those who are under it."""
    key = fold(label[:200])
    return "gone" if _GONE.fullmatch(key) else "adult" if _ADULT.fullmatch(key) else None


def begins_a_section(cell: str) -> bool:
    """As "Teachers" or "Pupils" does, alone in its row."""
    return bool(reason_in(cell) or _PUPILS.fullmatch(fold(cell[:40])))


def _is_a_generation_older(born: date | None, usual: date) -> bool:
    """Programs put 1 January, or a day in 1899, where they know no birthday."""
    if born is None or (born.month, born.day) == (1, 1):
        return False
    return usual.year - born.year in _YEARS_OLDER


@lru_cache(maxsize=1024)
def _is_pupils_role(role: str) -> bool:
    return bool(_PUPILS_ROLE.search(fold(role[:200])))


@lru_cache(maxsize=4096)
def _date(text: str) -> date | None:
    if found := re.match(r"(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})", text):
        first, month, last = map(int, found.groups())
        year, day = (first, last) if first > 31 else (last + 2000 * (last < 100), first)
        month, day = (day, month) if month > 12 else (month, day)
        with suppress(ValueError):
            return date(year, month, day)
    return None
