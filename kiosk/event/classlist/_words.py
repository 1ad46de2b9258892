"""What a single cell is: a class, a date or a first name."""

import re
from functools import lru_cache

from kiosk.event.names.listed import is_listed

_CLASS = r"\d{1,2} ?[a-zA-Z]{0,3}\d?"
_OTHER_CLASS = r"\d{1,2}[./-](?:[1-9]|[^\W\d_])|[EJKQ][1-4F]"  # 5.1 or 5/1, and the upper school's EF or Q1.
_REMARK = re.compile(r"(?<=\w) (\(|- |(Frau|Herr|Fr|Hr|Mrs?|Ms)\b).*")
_DATE = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d:\d\d|^\d{5}(\.0)?$")
_TITLE = re.compile(r"[:#]|\b(\w*liste|list|\w*klasse|class|\w*schule|school|projekttag|schuljahr)\b", re.I)


def is_first_name(text: str) -> bool:
    """Whether every word is a known first name or an initial."""
    words = re.split("[ -]", text)
    return all(is_listed(word) or (index and is_initial(word)) for index, word in enumerate(words))


def is_initial(word: str) -> bool:
    return len(word.removesuffix(".")) == 1


def is_date(text: str) -> bool:
    return bool(_DATE.search(text))


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_class(text: str) -> bool:
    """Only what cannot be a running number."""
    return bool(re.fullmatch(_CLASS, text)) and not text.isdigit()


def names_a_class(text: str) -> bool:
    """Also "Klasse 5a", and the class among other groups."""
    return is_class(text) or bool(re.fullmatch(_OTHER_CLASS, text) or class_in_cell(text) != text)


def parts_of(text: str) -> list[str]:
    """The groups in a list, or in a path such as /Pupils/5a."""
    return re.split(r"/" if text.startswith("/") else r" ?[,;|] ?", text)


def class_in_brackets(name: str) -> str:
    """That of "Lena Muster (5a)"."""
    found = re.search(r"\(([^(]{1,20})\)$", name[:200])
    return tidy_class(class_in_cell(found[1])) if found and names_a_class(found[1]) else ""


@lru_cache(maxsize=1024)
def class_in_cell(text: str) -> str:
    """Makes 5a of "Chor, Klasse 5a" and of "5a (Frau Muster)". Any other text stays as it is."""
    for part in parts_of(_REMARK.sub("", text)):
        found = re.fullmatch(rf"(?:klasse|class)\W*({_CLASS}|{_OTHER_CLASS})", part, re.I)
        if found or (is_class(part) and part != text):
            return found[1] if found else part
    return text


def class_in_title(text: str) -> str:
    """The class in a title such as "Klassenliste 5a", if it names just one."""
    found = re.search(rf"\b(?:klassen?|class)\w*\W*({_CLASS})(?![\w/.,–-]| (und|and|bis|to)\b)", text, re.I)
    return tidy_class(found[1]) if found else ""


def tidy_class(text: str) -> str:
    """Makes 5a of "Klasse 05 A"."""
    found = re.fullmatch(r"(?:klasse |class )?0?(\d{1,2})(?:\.0| ?([a-z]))?", text, re.I)
    return found[1] + (found[2] or "").lower() if found else text
