"""What the text of a single cell is: a name, a class, a date or a title."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

from kiosk.event.names.search import is_listed

PLACEHOLDER = re.compile(r"#.*|n[/.] ?a\.?|n\. ?n\.|null|none|nan|-?inf|\W*", re.IGNORECASE)

_CLASS = r"\d{1,2} ?[a-zA-Z]{0,3}\d?"
_OTHER_CLASS = r"\d{1,2}[./-](?:[1-9]|[^\W\d_])|[EJKQ][1-4F]"  # 5.1 or 5/1, and the upper school's EF or Q1.
_INITIAL = re.compile(r"[!-~]\.?")
_REMARK = re.compile(r"(?<=\w) (\(|- |(Frau|Herr|Fr|Hr|Mrs?|Ms)\b).*")
_DATE = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d:\d\d|^\d{5}$")
_TITLE = re.compile(r"[:#]|\b(\w*liste|list|\w*klasse|class|\w*schule|school|projekttag|schuljahr)\b", re.I)
# The marks of a list, a footnote or a slip of the finger, and a remark in brackets.
_MARKS = re.compile(r"^(\d+[.)]? |[-•*–] )|(?<=[^\W\d]) ?\*+$|(?<=[^\W\d]{2})[.,!]+$| \(.*\)$")


def name_in(cell: str) -> str:
    """Returns the cell without what people write around a name."""
    return _MARKS.sub("", cell).replace("_", " ")


def words_in(cell: str) -> list[str]:
    """Returns the words of a name, without initials."""
    return [word for word in name_in(cell).replace(",", " ").split() if not _INITIAL.fullmatch(word)]


def has_first_name(cell: str) -> bool:
    """Tells whether one of the words is among the bundled first names."""
    return any(map(is_listed, words_in(cell)))


def is_date(text: str) -> bool:
    """Also true for a time, and for the number that a spreadsheet makes of a date."""
    return bool(_DATE.search(text))


def date_in(text: str) -> date | None:
    if found := re.match(r"(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})", text):
        first, month, last = map(int, found.groups())
        year, day = (first, last) if first > 31 else (last + 2000 * (last < 100), first)
        month, day = (day, month) if month > 12 else (month, day)
        with suppress(ValueError):
            return date(year, month, day)
    return None


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_class(text: str) -> bool:
    """True for 5a, but not for 5, which could be a running number."""
    return bool(re.fullmatch(_CLASS, text)) and not text.isdigit()


def names_a_class(text: str) -> bool:
    """Also true for Q1, for "Klasse 5a", and for a class among other groups."""
    return is_class(text) or bool(re.fullmatch(_OTHER_CLASS, text) or class_in_cell(text) != text)


def parts_of(text: str) -> list[str]:
    """Returns the groups in a list, or in a path such as /Pupils/5a."""
    return re.split(r"/" if text.startswith("/") else r" ?[,;|] ?", text)


@lru_cache(maxsize=1024)
def class_in_cell(text: str) -> str:
    """Makes 5a of "Chor, Klasse 5a" and of "5a (Frau Muster)". Any other text stays as it is."""
    for part in parts_of(_REMARK.sub("", text)):
        found = re.fullmatch(rf"(?:klasse|class)\W*({_CLASS}|{_OTHER_CLASS})", part, re.I)
        if found or (is_class(part) and part != text):
            return found[1] if found else part
    return text


def class_in_brackets(name: str) -> str:
    """Makes 5a of "Lena Muster (5a)"."""
    found = re.search(r"\(([^(]{1,20})\)$", name)
    return class_in_cell(found[1]) if found and names_a_class(found[1]) else ""


def class_in_title(text: str) -> str:
    """Makes 5a of a title such as "5A" or "Klassenliste 5a", if it names just one class."""
    found = re.search(rf"\b(?:klassen?|class)\w*\W*({_CLASS})(?![\w/.,–-]| (und|and|bis|to)\b)", text, re.I)
    return tidy_class(text if is_class(text) else found[1] if found else "")


def tidy_class(text: str) -> str:
    """Makes 5a of "Klasse 05 A"."""
    found = re.fullmatch(r"(?:klasse |class )?0?(\d{1,2})(?: ?([a-z]))?", text.strip(), re.I)
    return found[1] + (found[2] or "").lower() if found else text.strip()
