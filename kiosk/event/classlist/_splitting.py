"""Takes the first name out of a row, and makes sure that no surname comes with it."""

import re

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist._columns import Columns
from kiosk.event.classlist._contents import has_first_name
from kiosk.event.classlist._tables import RawRow
from kiosk.event.classlist._words import is_class, is_date, is_first_name, is_initial
from kiosk.event.names.listed import is_listed
from kiosk.event.names.spelling import fold

PLACEHOLDER = re.compile(r"#.*|n[/.] ?a\.?|n\. ?n\.|null|none|nan|-?inf|\W*", re.IGNORECASE)

_LONGEST_NAME = 40
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LOST_LETTER = re.compile("[?\ufffd]")
# The marks of a list, a footnote or a slip of the finger, and a remark in brackets.
_MARKS = re.compile(r"^(\d+[.)]? |[-•*–] )|(?<=[^\W\d]) ?\*+$|(?<=[^\W\d]{2})[.,!]+$| \(.*\)$")
# Many first names are surnames too. These common second names are not.
_SECOND_NAMES = re.compile(r"mari[ae]|so(ph|f)i[ae]|lena|lisa|lo?uis[ae]|charlotte|elisabeth|nur|su")


def split_name(row: RawRow, columns: Columns, place: Message) -> tuple[str, str]:
    """The first name, which is empty if there is no telling, and the surname."""
    first_name, surname = _split(_name_in(row, columns.name), row, columns, place)
    surname = "" if PLACEHOLDER.fullmatch(surname) else surname[:100]
    first_name = _without(first_name, surname) or (first_name if is_first_name(first_name) else "")
    called = _without(_name_in(row, columns.called), surname)
    if called and not PLACEHOLDER.fullmatch(called):
        # A preferred name may end in a preferred surname, which stands nowhere else.
        given = {fold(word) for word in first_name.split()} if columns.called != columns.name else set()
        first, *further = called.split()
        first_name = " ".join([first, *(w for w in further if fold(w) in given or _is_second_name(w))])
    return first_name, surname


def fault_of(name: str) -> str | None:
    if _LOST_LETTER.search(name):
        return "lost_letters"  # Taken as it is, the pupil would be there twice once the file is mended.
    unfit = PLACEHOLDER.fullmatch(name) or is_date(name) or is_class(name) or re.search(r"[@:;*<>\[\]]", name)
    return "no_name" if unfit or len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)) else None


def doubt_about(first_name: str, row: RawRow, columns: Columns) -> str | None:
    """What the organiser should check about a name that is taken."""
    if surname := row.cell(columns.surname)[:100]:
        return "swapped" if is_listed(surname) and not has_first_name(first_name) else None
    return "shortened" if _may_end_in_a_surname(_name_in(row, columns.name), row, columns) else None


def _name_in(row: RawRow, column: int | None) -> str:
    return _MARKS.sub("", row.cell(column)[:200]).replace("_", " ")


def _may_end_in_a_surname(text: str, row: RawRow, columns: Columns) -> bool:
    """As where a latecomer was typed into the column of first names, whole."""
    words = text.split()
    if len(words) < 2 or columns.order != "first-only" or columns.chosen_order or row.cell(columns.surname):
        return False
    return is_first_name(words[0]) and not (
        is_first_name(words[-1]) or is_initial(words[-1]) or fault_of(text)
    )


def _split(text: str, row: RawRow, columns: Columns, place: Message) -> tuple[str, str]:
    surname = row.cell(columns.surname)
    if "," in text and not surname:
        before, after = (part.strip() for part in text.split(",")[:2])
        surname_first = columns.guessed_order or columns.order in (None, "last-first")
        surname_first |= not columns.chosen_order and is_first_name(after) and not has_first_name(before)
        return (after, before) if surname_first else (before, after)
    words = text.split()
    if len(words) == 2 and is_initial(words[1]) and not surname:
        return words[0], words[1]
    if len(words) == 1 and columns.order in ("first-last", "last-first") and not is_first_name(text):
        return "", text
    if _may_end_in_a_surname(text, row, columns):
        return words[0], " ".join(words[1:])
    if len(words) < 2 or columns.order == "first-only" or fault_of(text):
        return text, surname
    if columns.order is None:
        if is_first_name(words[0]) and all(map(_is_second_name, words[1:])):
            return text, surname
        raise Problem("classlist.error.name_order", place=place)
    # Which side the middle words belong to is unknown, and no part of a surname may be kept.
    first_name, *rest = words if columns.order == "first-last" else [words[-1], *words[:-1]]
    other_end = words[-1] if columns.order == "first-last" else words[0]
    if columns.guessed_order and is_first_name(other_end) and not is_first_name(first_name):
        return "", text  # This row may be the other way round.
    return first_name, " ".join(rest)


def _without(name: str, surname: str) -> str:
    if not (name and surname):
        return name
    spellings = {surname.lower(), surname.lower().translate(_UMLAUTS)}
    parts = {fold(part) for whole in spellings for part in (whole, *re.split("[ -]", whole))} - {""}
    words = (word for word in name.replace(",", " ").split() if fold(word) not in parts)
    halves = (word.partition("-") for word in words)
    return " ".join(a if b and fold(b) in parts else a + dash + b for a, dash, b in halves)


def _is_second_name(word: str) -> bool:
    return bool(_SECOND_NAMES.fullmatch(fold(word)))
