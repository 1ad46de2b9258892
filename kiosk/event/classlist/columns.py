"""Finds out what the columns of a class list hold, by the headings that are known or by asking."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from kiosk.config.texts import Problem
from kiosk.event.classlist.cells import has_first_name, is_title, names_a_class, words_in
from kiosk.event.classlist.tables import RawRow
from kiosk.event.names.search import is_listed, rarity
from kiosk.event.names.spelling import fold

Role = Literal[
    "called", "first", "surname", "name", "first_last", "last_first",
    "class", "group", "year", "letter",
    "role", "status", "active", "blocked", "left", "remark",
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
    "remark": "bemerkung bemerkungen anmerkung anmerkungen hinweis hinweise notiz notizen kommentar info "
    "sonstiges remark remarks comment comments notes",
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


NameOrder = Literal["first-last", "last-first", "first-only"]

_NO_COLUMN = "0"
_TITLE_ROWS, _SAMPLE_ROWS = 50, 200
_FEWEST_VOTES = 3
# The columns that can give the first name, the best first, and how their words are ordered.
_NAME_ROLES: dict[Role, NameOrder | None] = {
    "first": "first-only",
    "called": "first-only",
    "last_first": "last-first",
    "first_last": "first-last",
    "name": None,
}


@dataclass(frozen=True)
class Choices:
    """What the organiser has settled. A column is a heading, a number from 1, or 0 for none."""

    first_name: str | None = None
    surname: str | None = None
    class_column: str | None = None
    school_class: str | None = None
    """For pupils whose class the file does not give."""
    name_order: NameOrder | None = None
    confirm: Collection[str] = ()
    """Those of a preview's `doubtful` names that are first names and nothing else."""


@dataclass(frozen=True)
class Columns:
    """Columns are counted from 0 here."""

    name: int
    called: int | None
    surname: int | None
    school_class: list[int]
    """There are two where the year and the letter stand apart."""
    order: NameOrder
    vouched: bool
    """A heading or the organiser says that first names stand there, so a rare one is believed too."""


class Sheet:
    """A table, divided into its headings and the rows below them."""

    def __init__(self, title: str, rows: list[RawRow], choices: Choices) -> None:
        self.title, self.rows, self.choices = title, rows, choices
        self.headings = _headings_of(rows, choices) or RawRow(0, [])
        self.body = [row for row in rows if row.number > self.headings.number]
        # Titles and footers stand alone in their rows, and say nothing about a column.
        self.sample = [
            row for row in self.body[:_SAMPLE_ROWS] if not (is_title(row.only) or names_a_class(row.only))
        ]
        self.width = max(len(row.cells) for row in (self.headings, *self.sample))
        self._known = {n: found for n, cell in enumerate(self.headings.cells) if (found := heading(cell))}

    def headed(self, *roles: Role) -> list[int]:
        """Returns the columns with a heading of one of these roles, unless they are empty."""
        return [n for n, found in self._known.items() if found.role in roles and self.cells(n)]

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.sample if (cell := row.cell(column))]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        return _mostly(self.cells(column), test)

    def columns(self) -> Columns:
        """Raises a `Problem` that asks the organiser to choose, if something is not sure."""
        choices = self.choices
        asked = choices.first_name, choices.surname, choices.class_column
        name, surname, school_class = map(self._chosen, asked)
        free = set(range(self.width)) - {name, surname, school_class} - self._parents()
        called, vouched = None, True
        if name is None:
            name, called = self._first_names(free), self._best("called", free)
            vouched = name not in self.headed("name") and name in self._known
        classes = [school_class] if school_class is not None else []
        if choices.class_column is None:
            classes = self._classes(free - {name})
        if choices.surname is None:
            surname = self._surnames(name, free - {name, *classes})
        order = choices.name_order or self._order(name, surname, vouched)
        return Columns(name, called, surname, classes, order, vouched or bool(choices.name_order))

    def _chosen(self, choice: str | None) -> int | None:
        if choice is None or choice == _NO_COLUMN:
            return None
        by_heading = (n for n, cell in enumerate(self.headings.cells) if cell and fold(cell) == fold(choice))
        for column in (*(n for n in range(self.width) if choice == str(n + 1)), *by_heading):
            return column
        raise Problem("classlist.error.no_such_column", column=choice)

    def _parents(self) -> set[int]:
        """Beside "Name des Kindes", a plain "Vorname" is that of whoever filled in the form."""
        names = self.headed("first", "surname", "name", "first_last", "last_first")
        own = {n for n in names if self._known[n].of_the_pupil}
        has_own = any(self._known[n].role == "first" or self.mostly(n, has_first_name) for n in own)
        return set(names) - own if has_own else set()

    def _best(self, role: Role, free: set[int]) -> int | None:
        found = sorted((self._known[n].rank, n) for n in self.headed(role) if n in free)
        if len(found) > 1 and found[0][0] == found[1][0]:
            a, b = found[0][1], found[1][1]
            raise Problem("classlist.ask.twice", heading=self.headings.cell(a), a=a + 1, b=b + 1)
        return found[0][1] if found else None

    def _first_names(self, free: set[int]) -> int:
        for role in _NAME_ROLES:
            column = self._best(role, free)
            if column is not None and (role != "name" or self.mostly(column, _is_more_than_a_surname)):
                return column
        # Under a heading that is not known, first names could be those of the mothers.
        likely = [n for n in free if not self.headings.cell(n) and self.mostly(n, has_first_name)]
        if len(likely) != 1:
            raise Problem("classlist.ask.first_names")
        return likely[0]

    def _surnames(self, name: int, free: set[int]) -> int | None:
        if (found := self._best("surname", free)) is not None:
            return found
        if name in self.headed("first", "called") or not self.mostly(name, _has_several_words):
            if self.headings.cells:
                return self._best("name", free)
            words = [n for n in free if self.mostly(n, lambda cell: cell[:2].isalpha() and "@" not in cell)]
            return words[0] if len(words) == 1 else None
        return None

    def _classes(self, free: set[int]) -> list[int]:
        """A form such as 5a or Maple is preferred to a year, which would make one class of many."""
        years = [n for n in self.headed("class", "year") if n in free and self.mostly(n, str.isdigit)]
        letters = [n for n in self.headed("class", "letter") if n in free and self.mostly(n, _is_letter)]
        if years and letters:
            return [years[0], letters[0]]
        if (form := self._best("class", free - set(years))) is not None:
            return [form]
        groups = [n for n in self.headed("group", "year") if n in free]
        unknown = sorted(free - self._known.keys())
        if found := [n for n in groups if self.mostly(n, names_a_class)]:
            return found[:1]
        if len(found := [n for n in unknown if self.mostly(n, names_a_class)]) > 1:
            raise Problem("classlist.ask.classes", a=found[0] + 1, b=found[1] + 1)
        named = [n for n in self.headed("group") if n in free and self.mostly(n, str.isalpha)]
        return (found or named or years or [n for n in self.headed("year") if n in free])[:1]

    def _order(self, name: int, surname: int | None, vouched: bool) -> NameOrder:
        said = _NAME_ROLES.get(self._known[name].role) if name in self._known else None
        if said in ("first-last", "last-first"):
            return said
        if surname is not None or not self.mostly(name, _has_several_words):
            return "first-only"
        if self.mostly(name, lambda cell: "," in cell):
            return "last-first"
        if vouched and self.mostly(name, lambda cell: all(map(is_listed, words_in(cell)))):
            return "first-only"
        # Each whole name votes for the end that has the commoner first name. Only a clear result counts.
        cells = self.cells(name)
        ends = [[rarity(word.partition("-")[0]) for word in words_in(cell)] for cell in cells]
        votes: Counter[NameOrder] = Counter(
            "first-last" if end[0] < end[-1] else "last-first" for end in ends if end and end[0] != end[-1]
        )
        for order, count in votes.most_common(1):
            if count >= max(_FEWEST_VOTES, 0.8 * votes.total(), 0.5 * len(cells)):
                return order
        raise Problem("classlist.ask.name_order", column=name + 1)


def _headings_of(rows: list[RawRow], choices: Choices) -> RawRow | None:
    """Finds the row that names the most columns. A title such as "Schüler" names fewer."""
    chosen = {fold(c) for c in (choices.first_name, choices.surname) if c and not c.isdigit()}

    def merit(row: RawRow) -> int:
        roles = {found.role for cell in row.cells if (found := heading(cell))}
        named = sum(bool(cell) and fold(cell) in chosen for cell in row.cells)
        if roles == {"name"} and any(map(names_a_class, row.cells)):
            return 0  # This is a pupil whose surname is Kind, or whose role is "Schüler".
        return named + len(roles) if named or roles & {*_NAME_ROLES, "surname"} else 0

    if merit(best := max(rows[:_TITLE_ROWS], key=merit)):
        return best
    # Unknown headings are words without a first name, above a column of numbers, dates or classes.
    top, *below = [row for row in rows[:_SAMPLE_ROWS] if not row.only] or [RawRow(0, [])]
    if any(_has_digit(cell) or is_listed(cell) for cell in top.cells):
        return None
    columns = ([row.cell(n) for row in below] for n, cell in enumerate(top.cells) if cell)
    return top if any(_mostly(cells, _has_digit) for cells in columns) else None


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)


def _has_several_words(cell: str) -> bool:
    return len(words_in(cell)) > 1


def _is_more_than_a_surname(cell: str) -> bool:
    return has_first_name(cell) or _has_several_words(cell)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_letter(cell: str) -> bool:
    return len(cell) == 1 and cell.isalpha()
