"""What a single cell is: a heading, a class, a date or a first name."""

import re
from typing import Literal

from kiosk.event.names.listed import is_listed
from kiosk.event.names.spelling import fold

Role = Literal["called", "first", "surname", "name", "first_last", "last_first", "class"]

# Within a role, an earlier heading is preferred to a later one.
_HEADINGS: dict[Role, str] = {
    "called": "rufname preferredname preferredfirstname preferredforename",
    "first": "vorname vornamen firstname firstnames givenname givennames forename legalforename",
    "surname": "nachname nachnamen familienname zuname surname lastname familyname longname legalsurname",
    "name": "name namen names fullname vollstandigername namedesschulers namedeskindes kind child schuler "
    "schulerin schulerinnen schulerschulerin pupil pupils student students teilnehmer teilnehmerin",
    "first_last": "vornamenachname vornamename vorundnachname vorundzuname firstnamelastname "
    "firstnamesurname firstandlastname",
    "last_first": "nachnamevorname namevorname familiennamevorname familiennamerufname namerufname "
    "surnamefirstname lastnamefirstname surnameforename namefirstname lastfirst",
    "class": "klasse klassen klassename klassenname klassenbezeichnung aktuelleklasse schulklasse "
    "stammklasse klasseinformation kl class classname schoolclass form homeroom tutorgroup "
    "lerngruppe gruppebezeichnung gruppe group grade",
}
_ROLES = {word: (role, rank) for role, words in _HEADINGS.items() for rank, word in enumerate(words.split())}
_OF_THE_PUPIL = re.compile(r"^(schuler|schueler|students?|pupils?)|(desschulers|deskindes)$")
_CLASS = r"\d{1,2} ?[a-zA-Z]{0,3}\d?"
_DATE = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d:\d\d|^\d{5}(\.0)?$")
_TITLE = re.compile(r"[:#]|\b(\w*liste|list|klasse|class|\w*schule|school|projekttag|schuljahr)\b", re.I)


def heading(cell: str) -> tuple[Role, int] | None:
    """What a heading says of its column, and how much it is preferred (0 most)."""
    key = fold(cell[:60])
    return _ROLES.get(key) or _ROLES.get(_OF_THE_PUPIL.sub("", key))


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


def class_in_title(text: str) -> str:
    """The class in a title such as "Klassenliste 5a", if it names just one."""
    found = re.search(rf"\b(?:klassen?|class)\w*\W*({_CLASS})(?![\w/.,–-]| (und|and|bis|to)\b)", text, re.I)
    return tidy_class(found[1]) if found else ""


def tidy_class(text: str) -> str:
    """Makes 5a of "Klasse 05 A"."""
    found = re.fullmatch(r"(?:klasse |class )?0?(\d{1,2})(?:\.0| ?([a-z]))?", text, re.I)
    return found[1] + (found[2] or "").lower() if found else text
