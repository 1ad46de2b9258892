"""The headings that school software and forms are known to use. Any other heading means nothing."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from kiosk.event.names.spelling import fold

Role = Literal[
    "called", "first", "surname", "name", "first_last", "last_first",
    "class", "group", "year", "letter",
    "role", "status", "active", "blocked", "left",
]  # fmt: skip

# Headings are written as `fold` leaves them. Within a role, an earlier one is preferred to a later one.
_HEADINGS: dict[Role, str] = {
    # The name that a pupil goes by, which wins wherever it is filled in.
    "called": "rufname preferredname preferredfirstname preferredforename",
    "first": "vorname vornamen firstname firstnames givenname givennames forename legalforename "
    "legalfirstname prenom adi imya",
    "surname": "nachname nachnamen familienname zuname surname lastname familyname longname legalsurname "
    "legallastname nom soyadi soyad prizvishche",
    # These can hold first names, surnames or both.
    "name": "name namen names fullname vollstandigername kind child schuler schulerin schulerinnen "
    "schulerschulerin schulername pupil pupils student students teilnehmer teilnehmerin displayname "
    "anzeigename",
    "first_last": "vornamenachname vornamename vorundnachname vorundzuname firstnamelastname "
    "firstnamesurname firstandlastname",
    "last_first": "nachnamevorname namevorname familiennamevorname familiennamerufname namerufname "
    "surnamefirstname lastnamefirstname surnameforename namefirstname lastfirst",
    "class": "klasse klassen klassename klassenname klassennamen klassenbezeichnung aktuelleklasse "
    "schulklasse stammklasse klasseinformation klklasse kl kname class classname schoolclass classe form "
    "registrationform formgroup homeroom tutorgroup reggroup registrationgroup registration reg lerngruppe "
    "gruppebezeichnung sinifi sinif klas",
    "group": "gruppe group gruppen groups orgunitpath",
    "year": "jahrgang jahrgangsstufe stufe klassenstufe yeargroup year grade grades gradelevel",
    "letter": "zug klassenzug parallele buchstabe stream section sube",
    # These tell who is no present pupil.
    "role": "rolle role benutzertyp usertype",
    "status": "status art typ type kategorie category funktion title jobtitle position",
    "active": "aktiv active enabled enableduser accountenabled",
    "blocked": "gesperrt deaktiviert inaktiv suspended disabled inactive blockcredential enrollstatus",
    "left": "austritt austrittsdatum abgang abgangsdatum entlassdatum entlassungsdatum abmeldedatum "
    "exitdate leavingdate dateofleaving leftdate",
}
# Words that may stand around a heading. A word that is in neither list, such as "Mutter", makes it unknown.
_THE_PUPIL = re.compile(r"s|slr|schue?ler(s|in)?|kind(es)?|childs?|pupils?|students?")
_FILLER = re.compile(
    r"des|der|of|the|kla|required|pflicht(feld)?|optional"
    r"|wie|heisst|du|mit|lautet|ist|dein|ihr(es)?|in|welcher?|gehs?t|bist|whats?|is|your?|which|are"
)

_ROLES = {word: (role, rank) for role, words in _HEADINGS.items() for rank, word in enumerate(words.split())}


class Heading(NamedTuple):
    role: Role
    rank: int
    """Among the headings of one role, the lowest rank is preferred."""
    of_the_pupil: bool
    """It says whose name it is, as on a form that parents fill in."""


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    """Looks a heading up, also one such as SLR_VorName, "Name des Kindes" or "What is your first name?"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", cell))
    words = [fold(word) for word in re.findall(r"[^\W\d_]+", spaced)]
    own = [word for word in words if not _THE_PUPIL.fullmatch(word)]
    known = _ROLES.get("".join(words)) or _ROLES.get("".join(w for w in own if not _FILLER.fullmatch(w)))
    return Heading(*known, of_the_pupil=own != words) if known else None
