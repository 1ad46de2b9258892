"""Plurals and numbers, from Babel.

Babel's data for a language take 5 MB, which the kiosk cannot spare at 1920×1080. So the rules for German and
English stand here, and a test compares them with Babel's.
"""

from collections.abc import Iterable
from functools import cache

from babel import Locale, UnknownLocaleError

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_DECIMAL_SIGNS = {"de": ",", "en": "."}


def plural_form(language: str, count: object) -> str:
    """One of the `PLURAL_FORMS`. A count that is written out already, such as "4,5", takes "other"."""
    if language in _DECIMAL_SIGNS:
        return "one" if count == 1 else "other"
    return locale_of(language).plural_form(count) if isinstance(count, int | float) else "other"


def number(language: str, value: float, decimals: int) -> str:
    """Always in the digits that the buttons have, and without a sign between thousands."""
    sign = _DECIMAL_SIGNS.get(language) or locale_of(language).number_symbols["latn"]["decimal"]
    return f"{value:.{decimals}f}".replace(".", sign)


def names_for(language: str, readers: Iterable[str]) -> list[str]:
    """What the language is called in other languages."""
    return [name for reader in readers if (name := locale_of(reader).languages.get(language))]


def is_known(language: str) -> bool:
    """A language that Babel does not know gets the English rules."""
    return locale_of(language) is not locale_of("en") or language == "en"


@cache
def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return locale_of("en")
