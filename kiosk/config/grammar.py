"""Plurals and numbers, from Babel.

The first picture needs German and English plurals and numbers, and should not wait for Babel to load. So
those two rules stand here, and a test compares them with Babel's.
"""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_DECIMAL_SIGNS = {"de": ",", "en": "."}


def plural_form(language: str, count: object) -> str:
    """One of the `PLURAL_FORMS`. A count that is written out already, such as "4,5", takes "other"."""
    if language in _DECIMAL_SIGNS:
        return "one" if count == 1 else "other"
    return locale_of(language).plural_form(count) if isinstance(count, int | float) else "other"


def number(language: str, value: float, decimals: int) -> str:
    """Always in the digits that the buttons have, and without a sign between thousands."""
    return f"{value:.{decimals}f}".replace(".", _DECIMAL_SIGNS.get(language) or _decimal_sign(language))


def names_for(language: str, readers: Iterable[str]) -> list[str]:
    """What the language is called in other languages."""
    return [name for reader in readers if (name := locale_of(reader).languages.get(language))]


def is_known(language: str) -> bool:
    """A language that Babel does not know gets the English rules."""
    return locale_of(language) is not locale_of("en") or language == "en"


@cache
def _decimal_sign(language: str) -> str:
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(locale_of(language))


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return locale_of("en")
