"""What the name of a class tells."""

import re
from functools import lru_cache

_UPPER_SCHOOL = re.compile(r"(EF|E|[QKJS][1-4])(?![0-9])(?![A-Z]{2})")
_NUMBER = re.compile(r"[0-9]+")
_LAST_YEAR = 13


@lru_cache(maxsize=1024)
def class_order(name: str) -> tuple[str, str]:
    """Puts 5a before 10a."""
    return _NUMBER.sub(lambda number: number[0].zfill(4), name.casefold()), name


@lru_cache(maxsize=1024)
def year_of(school_class: str) -> str:
    """The year group: "5" for 05a and 5/2, "Q1" for Q1b, and nothing for a class called Hedgehogs."""
    if found := _UPPER_SCHOOL.match(school_class.upper()):
        return found[1]
    number = _NUMBER.search(school_class)
    return str(int(number[0])) if number and 0 < int(number[0]) <= _LAST_YEAR else ""
