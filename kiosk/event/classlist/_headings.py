"""What a heading says of its column."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from kiosk.event.names.spelling import fold

Role = Literal[
    "called",
    "first",
    "surname",
    "name",
    "first_last",
    "last_first",
    "class",
    "group",
    "stream",
    "role",
    "status",
    "active",
    "blocked",
    "left",
    "born",
]

# Within a role, an earlier heading is preferred to a later one.
_HEADINGS: dict[Role, str] = {
    "called": "rufname preferredname preferredfirstname preferredforename",
    "first": "vorname vornamen firstname firstnames givenname givennames forename legalforename prenom",
    "surname": "nachname nachnamen familienname zuname surname lastname familyname longname legalsurname nom "
    "soyadi soyad prizvishche",
    "name": "name namen names fullname vollstandigername kind child schuler "
    "schulerin schulerinnen schulerschulerin pupil pupils student students teilnehmer teilnehmerin "
    "displayname anzeigename",
    "first_last": "vornamenachname vornamename vorundnachname vorundzuname firstnamelastname "
    "firstnamesurname firstandlastname",
    "last_first": "nachnamevorname namevorname familiennamevorname familiennamerufname namerufname "
    "surnamefirstname lastnamefirstname surnameforename namefirstname lastfirst",
    "class": "klasse klassen klassename klassenname klassennamen klassenbezeichnung "
    "aktuelleklasse schulklasse stammklasse klasseinformation kl "
    "class classname schoolclass classe form homeroom tutorgroup reggroup "
    "registrationgroup registration reg lerngruppe gruppebezeichnung sinifi sinif",
    "group": "gruppe group gruppen groups grade grades yeargroup year jahrgang jahrgangsstufe stufe "
    "klassenstufe orgunitpath",
    "stream": "zug klassenzug parallele buchstabe stream section sube",
    "role": "rolle role benutzertyp usertype",
    "status": "status typ type kategorie category funktion title jobtitle position",
    "active": "aktiv active enabled enableduser accountenabled",
    "blocked": "gesperrt deaktiviert inaktiv suspended disabled inactive blockcredential",
    "born": "geburtsdatum geburtstag gebdatum geboren birthdate birthday dateofbirth dob",
    "left": "austritt austrittsdatum abgang abgangsdatum entlassdatum entlassungsdatum abmeldedatum "
    "exitdate leavingdate dateofleaving leftdate",
}
_ROLES = {word: (role, rank) for role, words in _HEADINGS.items() for rank, word in enumerate(words.split())}
_OF_THE_PUPIL = re.compile(
    r"^(schuler(in)?|schueler(in)?|students?|pupils?|childs?|kind)"
    r"|(des|ofthe|of)?(schuler(s|in)?|kind(es)?|child|pupil|student)$"
)
_OF_SOMEBODY_ELSE = re.compile(
    r"eltern|mutter|vater|^erz|erzieh|sorge|parent|guardian|mother|father|contact|kontakt|lehrer|leitung|teacher"
    r"|geschwister|sibling|geburts|birth|middle"
)
_WORD = re.compile(r"[A-ZÄÖÜ]+(?![a-zäöüß])|[A-ZÄÖÜ]?[a-zäöüß]+|\d+")
_NOTE = re.compile(r" ?\[(required|read only|upload only)]| \((pflicht(feld)?|optional)\)", re.IGNORECASE)
_LOOSE_MATCH = 100


class Heading(NamedTuple):
    role: Role
    rank: int
    """How much it is preferred to others of its role; 0 most."""
    of_the_pupil: bool = False
    """It says whose name it is, as on a form that parents fill in."""


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    key = fold(_NOTE.sub("", cell[:60]))
    if key in _ROLES:
        return Heading(*_ROLES[key], of_the_pupil=key in ("kind", "child"))
    if is_about_others(cell):
        return None
    if known := _ROLES.get(_OF_THE_PUPIL.sub("", key)):
        return Heading(*known, of_the_pupil=True)
    return _among_codes(cell[:60])


def is_usual_heading(cell: str) -> bool:
    """Quick enough for every row."""
    return fold(cell[:60]) in _ROLES


def is_about_others(cell: str) -> bool:
    """Whether a heading is that of a parent's or a teacher's name, or of a pupil's middle name."""
    return bool(_OF_SOMEBODY_ELSE.search(fold(cell[:60])))


def _among_codes(cell: str) -> Heading | None:
    """Finds "Vorname" in SLR_VorName or "Vorname (1)". A bare "name" could be that of anything."""
    words = _WORD.findall(cell)
    for length in range(min(4, len(words) - 1), 0, -1):
        for start in range(len(words) - length + 1):
            known = _ROLES.get(fold("".join(words[start : start + length])))
            rest = words[:start] + words[start + length :]
            coded = bool(re.search(r"\w[_.]\w", cell)) or all(w.isdigit() or w.isupper() for w in rest)
            if known and known[0] != "name" and coded:
                return Heading(known[0], known[1] + _LOOSE_MATCH + len(rest))
    return None
