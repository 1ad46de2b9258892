"""Takes the pupils out of a sheet's rows. Surnames go no further than this package."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist import cells
from kiosk.event.classlist.columns import Columns, Sheet, heading
from kiosk.event.classlist.tables import RawRow
from kiosk.event.names.search import is_listed, is_spelled_as_listed
from kiosk.event.names.spelling import capital, fold, tidy, without_umlauts
from kiosk.records.roster import group_of_class

_LONGEST_NAME, _LONGEST_CLASS = 40, 20
_MOST_LETTERS = 4
_PARTICLES = re.compile(r"^((von|vom|van|zu|zum|zur|de|den|der|da|di|ten|ter|al|el)[ -])+", re.IGNORECASE)
# Many first names are surnames too. These common second names are not.
_SECOND_NAMES = re.compile(r"mari[ae]|so(ph|f)i[ae]|lena|lisa|lo?uis[ae]|charlotte|elisabeth|nur|su")

_TEACHER = (
    r"(klassen|fach)?(lehrer(in|innen|zimmer)?|lehrkrafte?|lehrperson(en)?)|kollegium|referendar(in|innen)?"
    r"|(schul|klassen)leit(ung|er(in)?)|(editing|head|class)?teachers?"
)
_ADULT = re.compile(
    rf"({_TEACHER}|sekretariat|verwaltung|(mitarbeiter|hausmeister|erzieher|schulbegleiter)(in|innen)?"
    r"|personal|eltern(teil)?|erziehungsberechtigter?|staff|parents?|guardians?|admin(istrator)?)(\d+[a-z]?)?"
)
_NOTED_AS_TEACHER = re.compile(rf"(stellv|stv)?({_TEACHER}|kl)")
_GONE = re.compile(
    r"(deaktiviert|inaktiv|gesperrt|geloscht|archiviert|abgemeldet|abgang(er)?|abgegangen|ausgeschieden"
    r"|entlassen|ausgetreten|ehem(alig(er?)?)?|deactivated|inactive|disabled|suspended|(tobe)?deleted|archived"
    r"|left|leavers?|former|withdrawn|alumni)(\d+[a-z]?)?"
)
_PUPILS = re.compile(r"(schue?ler(in|innen)?(und)?)+|pupils|students|kinder|children")
_PUPILS_ROLE = re.compile(r"schue?ler|pupil|student|lernende|learner|kind|child|sprecher|^s(us)?$")
_ADDRESSED = re.compile(r"(herr|frau|hr|fr|mr|mrs|ms|dr)(\.? |\.\w)", re.IGNORECASE)
_FAMILY = re.compile(r"(familie|eltern|mama|papa)\.? ", re.IGNORECASE)
_NO = re.compile(r"nein|no|false|falsch|0|n", re.IGNORECASE)
_YES = re.compile(r"ja|yes|true|wahr|j|y|x|-?[1-9]", re.IGNORECASE)  # PowerSchool numbers its reasons.


class Pupil(NamedTuple):
    first_name: str
    school_class: str
    suffix: str = ""
    """Tells namesakes in one class apart: `B.` or `Sch.`, and `B. 2` if no more letters would help."""
    letters: str = ""
    """The beginning of the surname, by which she is known again after a namesake has left. Never stored."""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.suffix}".rstrip()

    @property
    def label(self) -> str:
        return f"{self.name} {self.school_class}".rstrip()


class _Entry(NamedTuple):
    first_name: str
    surname: str
    school_class: str
    place: Message


def pupils_in(sheets: list[Sheet]) -> tuple[list[Pupil], list[Message]]:
    """Returns the pupils in the file's order, and a remark on each row that is left out or needs a look."""
    any_headings = any(sheet.headings.cells for sheet in sheets)
    found: list[_Entry | Message] = []
    for sheet in sheets:
        if len(sheets) > 1 and (reason := _reason_in(sheet.title)):
            found += (_remark(reason, place=_place(sheet, row)) for row in sheet.body)
        elif any_headings and not sheet.headings.cells:
            found.append(_remark("sheet", sheet=sheet.title))
        elif sheet.body:
            found += _Rows(sheet).read()
    remarks = [one for one in found if isinstance(one, Message)]
    return _told_apart([one for one in found if isinstance(one, _Entry)], remarks), remarks


class _Rows:
    """Reads one sheet from top to bottom."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._choices = sheet, sheet.choices
        self._columns = columns = sheet.columns()
        # Not every column is asked: "Eltern" may also say who fetches a child, and Lehrer is a surname too.
        self._labels = [*columns.school_class, *sheet.headed("role", "status", "group", "year")]
        # Where most rows have a pupil's role, every other role is an adult's.
        self._roles = [n for n in sheet.headed("role") if sheet.mostly(n, _is_pupils_role)]
        self._active, self._blocked = sheet.headed("active"), sheet.headed("blocked")
        self._left = sheet.headed("left")
        unheaded = {n for n in range(sheet.width) if not sheet.headings.cell(n)}
        self._notes = {*sheet.headed("remark"), *unheaded} - {columns.name, columns.surname, *self._labels}

    def read(self) -> Iterator[_Entry | Message]:
        sheet, columns = self._sheet, self._columns
        given_class = cells.tidy_class(self._choices.school_class or "")
        if len(given_class) > _LONGEST_CLASS or not given_class.isprintable():
            raise Problem("classlist.error.long_class", most=_LONGEST_CLASS)
        merged = self._has_merged_classes()
        title_class, class_above, section = cells.class_in_title(sheet.title), "", None
        for row in sheet.rows:
            place = _place(sheet, row)
            if row.number <= sheet.headings.number or self._is_caption(row):
                named = cells.class_in_title(words := " ".join(row.cells).strip())
                title_class = named or title_class
                if named or (row.only and row.number > sheet.headings.number):
                    section = _reason_in(words)
                continue
            name, surname, sure = self._names(row, place)
            if reason := section or self._no_pupil(row) or self._fault(name, row):
                yield _remark(reason, place=place, name=name)
                continue
            name = tidy(name)
            class_above = self._class(row, place) or (class_above if merged else "")
            if not sure and name not in map(tidy, self._choices.confirm):
                yield _remark("doubtful", place=place, name=name)
                continue
            entry = _Entry(name, surname, class_above or given_class or title_class, place)
            if columns.school_class and not entry.school_class:
                yield _remark("no_class", place=place)
            yield entry
        unused = set(range(sheet.width)) - {columns.name, columns.surname, columns.called}
        settled = given_class or title_class or class_above or self._choices.class_column
        if not (columns.school_class or settled) and any(sheet.mostly(n, bool) for n in unused):
            yield _remark("no_classes")

    def _is_caption(self, row: RawRow) -> bool:
        """Tells a title, a footer, or the headings again on a new page."""
        name, surname = row.cell(self._columns.name), row.cell(self._columns.surname)
        above = self._sheet.headings.cell(self._columns.name)
        if name and above and (name == above or (heading(name) and heading(surname or name))):
            return True
        if name.endswith(":") or surname.endswith(":"):
            return True  # As in "Class teacher:", with the name in the next cell.
        if not (only := row.only) or cells.PLACEHOLDER.fullmatch(only):
            return False
        is_section = _reason_in(only) or _PUPILS.fullmatch(fold(only))
        return bool(
            cells.is_title(only) or is_section or (cells.is_class(only) and not self._columns.school_class)
        )

    def _no_pupil(self, row: RawRow) -> str | None:
        """Returns "adult" or "gone" for those who are not the school's present pupils."""
        name, surname = row.cell(self._columns.name), row.cell(self._columns.surname)
        # The class "Teachers" is how those who want to play are entered.
        playing = [n for n in self._columns.school_class if group_of_class(row.cell(n)) == "teacher"]
        labels = [row.cell(n) for n in self._labels if n not in playing]
        labels += [name.partition("(")[2], surname.partition("(")[2]]
        reasons = {_reason_in(part) for label in labels if label for part in cells.parts_of(label)}
        if (
            "gone" in reasons
            or any(_NO.fullmatch(row.cell(n)) for n in self._active)
            or any(_YES.fullmatch(row.cell(n)) for n in self._blocked)
            # Lists also hold the day on which a pupil is expected to leave.
            or any((cells.date_in(row.cell(n)) or date.max) < date.today() for n in self._left)
        ):
            return "gone"
        other_role = any(row.cell(n) and not _is_pupils_role(row.cell(n)) for n in self._roles)
        # "Frau" alone is no first name, but Herr alone is a surname.
        addressed = _ADDRESSED.match(f"{name} ") or _FAMILY.match(name)
        teaches = not playing and self._is_marked_as_teacher(row)
        return "adult" if "adult" in reasons or other_role or addressed or teaches else None

    def _is_marked_as_teacher(self, row: RawRow) -> bool:
        """Asks for teachers only, because "Schulbegleiter" in a note may be a child's aide."""
        name, surname, classes = self._columns.name, self._columns.surname, self._columns.school_class
        if surname is not None and _ADDRESSED.match(row.cell(surname)):
            return not self._sheet.mostly(surname, _ADDRESSED.match)  # Or it names each child's mother.
        brackets = (row.cell(n).partition("(")[2] for n in (name, surname, *classes))
        return any(_NOTED_AS_TEACHER.fullmatch(fold(one)) for one in (*brackets, *map(row.cell, self._notes)))

    def _names(self, row: RawRow, place: Message) -> tuple[str, str, bool]:
        """Returns the first name, the surname, and whether it is sure that the first holds no surname."""
        columns, choices, headings = self._columns, self._choices, self._sheet.headings
        text, surname = cells.name_in(row.cell(columns.name)), row.cell(columns.surname)
        _check_encoding(text, place)
        name, surname, sure = _split(text, "" if cells.PLACEHOLDER.fullmatch(surname) else surname, columns)
        if choices.name_order == "first-only" and not surname:
            sure = True
        # Headings that were not recognised would be the first row.
        if not headings.cells and row in self._sheet.sample[:1] and not cells.has_first_name(name):
            sure &= not self._sheet.mostly(columns.name, cells.has_first_name)
        # One separator too many moves a surname into the column of the first names.
        if headings.cells and not self._sheet.title and any(row.cells[len(headings.cells) :]):
            if not choices.first_name:
                raise Problem("classlist.error.shifted", line=row.number)
            sure &= cells.has_first_name(name)
        called = _without(cells.name_in(row.cell(columns.called)), surname)
        if not cells.PLACEHOLDER.fullmatch(called):
            # A preferred name may end in a preferred surname, which stands nowhere else.
            given = name.split() if columns.called != columns.name else []
            first, *further = called.split()
            name = " ".join([first, *(word for word in further if word in given or _is_second_name(word))])
        return name, surname, sure

    def _fault(self, name: str, row: RawRow) -> str | None:
        if re.search("[?\ufffd]", name):
            return "lost_letters"  # Taken as it is, the pupil would be there twice once the file is mended.
        is_footer = row.only and self._columns.surname is not None and self._columns.school_class
        unfit = cells.PLACEHOLDER.fullmatch(name) or cells.is_date(name) or cells.is_class(name)
        odd = re.search(r"[@:;*<>\[\]]", name) or len(name) > _LONGEST_NAME or not any(map(str.isalpha, name))
        return "no_name" if is_footer or unfit or odd else None

    def _class(self, row: RawRow, place: Message) -> str:
        text = cells.class_in_cell("".join(map(row.cell, self._columns.school_class)))
        if cells.is_date(text) or len(text) > _LONGEST_CLASS:
            if self._choices.class_column:
                return ""
            raise Problem("classlist.ask.not_a_class", place=place)
        text = "" if cells.PLACEHOLDER.fullmatch(text) else text
        return cells.tidy_class(text or cells.class_in_brackets(row.cell(self._columns.name)))

    def _has_merged_classes(self) -> bool:
        """Merged cells are saved as the class beside its first pupil, and nothing beside the others."""
        rows = (row for row in self._sheet.body if not self._is_caption(row))
        column = ["".join(map(row.cell, self._columns.school_class)) for row in rows]
        classes = list(filter(None, column))
        return bool(classes and column[0]) and len(set(classes)) == len(classes) <= len(column) / 2


def _split(text: str, surname: str, columns: Columns) -> tuple[str, str, bool]:
    """Returns what `_Rows._names` does, from the column of names alone."""
    words = cells.words_in(text)
    if "," in text and not surname:
        name, surname = (part.strip() for part in text.split(",")[:2])
        if columns.order != "first-last":
            name, surname = surname, name
        name = " ".join(cells.words_in(name))
    elif columns.order != "first-only" and len(words) > 1:
        # Which side the middle words belong to is unknown, and no part of a surname may be kept.
        name, *rest = words if columns.order == "first-last" else [words[-1], *words[:-1]]
        surname = " ".join(rest)
    elif surname:
        name = _without(text, surname) or (text if is_listed(text) else "")
    elif len(words) == 1:
        believed = columns.vouched and columns.order == "first-only"
        initial = text.partition(words[0])[2].strip()
        return words[0], initial, believed or is_listed(words[0])
    else:
        return text, "", cells.has_first_name(text.partition(" ")[0]) and all(map(_is_second_name, words[1:]))
    swapped = cells.has_first_name(surname) and not cells.has_first_name(name)
    return name, surname, not swapped


def _without(name: str, surname: str) -> str:
    """Takes the surname out of a cell that should hold only first names."""
    if not (name and surname):
        return name
    spellings = {surname.lower(), without_umlauts(surname)}
    parts = {fold(part) for whole in spellings for part in (whole, *re.split("[ -]", whole))} - {""}
    words = (word for word in name.replace(",", " ").split() if fold(word) not in parts)
    halves = (word.partition("-") for word in words)
    return " ".join(a if b and fold(b) in parts else a + dash + b for a, dash, b in halves)


def _check_encoding(name: str, place: Message) -> None:
    """Refuses Excel's "CSV (Macintosh)" and "CSV (MS-DOS)", in which Jörg would arrive as Jšrg or J”rg."""
    for word in () if name.isascii() else cells.words_in(name):
        for encoding in ("mac_roman", "cp850"):
            with suppress(UnicodeError):
                if is_spelled_as_listed(word.encode("cp1252").decode(encoding)) and not is_listed(word):
                    raise Problem("classlist.error.encoding", place=place, name=word)


def _is_second_name(word: str) -> bool:
    return bool(_SECOND_NAMES.fullmatch(fold(word)))


def _is_pupils_role(role: str) -> bool:
    return bool(_PUPILS_ROLE.search(fold(role)))


@lru_cache(maxsize=1024)
def _reason_in(label: str) -> str | None:
    """Tells what a status, a group or the title of a section says of those who are under it."""
    return "gone" if _GONE.fullmatch(fold(label)) else "adult" if _ADULT.fullmatch(fold(label)) else None


def _remark(kind: str, /, **values: object) -> Message:
    return Message(f"classlist.warning.{kind}", **values)


def _place(sheet: Sheet, row: RawRow) -> Message:
    return Message(f"classlist.{'row' if sheet.title else 'line'}", line=row.number, sheet=sheet.title)


def _told_apart(entries: list[_Entry], remarks: list[Message]) -> list[Pupil]:
    """Takes a repeated row once, and gives pupils of one class and one first name their suffixes."""
    namesakes: dict[tuple[str, str], list[int]] = defaultdict(list)
    seen = set()
    for index, entry in enumerate(entries):
        key = fold(entry.first_name), fold(entry.school_class)
        if len(entry.surname) > 2 and (key, fold(entry.surname)) in seen:
            remarks.append(_remark("repeated", place=entry.place))
        else:
            seen.add((key, fold(entry.surname)))
            namesakes[key].append(index)

    pupils = {}
    for indices in namesakes.values():
        found = _suffixes([entries[index].surname for index in indices])
        for index, (letters, number) in zip(indices, found, strict=True):
            entry = entries[index]
            suffix = f"{letters} {number}".lstrip() if number > 1 else letters
            beginning = _stem(entry.surname)[:_MOST_LETTERS]
            pupils[index] = pupil = Pupil(entry.first_name, entry.school_class, suffix, beginning)
            if number > 1:
                remarks.append(_remark("numbered", place=entry.place, name=pupil.name))
    return [pupils[index] for index in sorted(pupils)]


def _suffixes(surnames: list[str]) -> list[tuple[str, int]]:
    """Returns for each surname a beginning such as `Sch.`, and a number from 1 among those who share it."""
    if len(surnames) == 1:
        return [("", 1)]
    stems = [_stem(surname) for surname in surnames]
    sharing = [Counter(fold(stem[:length]) for stem in stems) for length in range(_MOST_LETTERS + 1)]

    def beginning(stem: str) -> str:
        lengths = range(1, max(1, min(_MOST_LETTERS, len(stem) - 1)) + 1)  # Never the whole surname.
        length = min(lengths, key=lambda length: sharing[length][fold(stem[:length])])
        return f"{stem[:length]}." if stem else ""

    found: dict[int, tuple[str, int]] = {}
    used: Counter[str] = Counter()
    # By surname, so that the order of the rows does not decide who is number 2.
    for index in sorted(range(len(surnames)), key=lambda index: fold(surnames[index])):
        letters = beginning(stems[index])
        used[fold(letters)] += 1
        found[index] = letters, used[fold(letters)]
    return [found[index] for index in range(len(surnames))]


def _stem(surname: str) -> str:
    """That of "von der Heide" is Heide. A script without capitals has none: one sign can be a whole name."""
    found = re.match(r"[^\W\d_]+", _PARTICLES.sub("", surname).replace("'", "").replace("’", ""))
    stem = capital(found[0][0]) + found[0][1:].replace("İ", "i").lower() if found else ""
    return stem if stem[:1].isupper() else ""
