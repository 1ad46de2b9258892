"""What differs between languages besides the words: plurals, numbers, dates and the blanks in a text."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from string import Formatter
from typing import Any, Literal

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


def is_known(language: str) -> bool:
    """A language that Babel does not know gets the English rules."""
    return locale_of(language) is not locale_of("en") or language == "en"


@cache
def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return locale_of("en")


def written(day: date, language: str) -> str:
    from babel.dates import format_date

    locale = locale_of("en_GB" if language == "en" else language)  # Babel's own English puts the month first.
    return format_date(day, "medium" if language == "de" else "long", locale)


TextEntry = str | list[str] | dict[str, str]
"""A `str.format` pattern, a list of texts, or a pattern for each plural form."""

Misfit = Literal["placeholders", "list", "text"]

_COUNT = "{count}"


def entries_in(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    """With their whole keys."""
    for name, value in table.items():
        if isinstance(value, dict) and not _is_plural(value):
            yield from entries_in(value, f"{prefix}.{name}")
        else:
            yield f"{prefix}.{name}", value


def misfit(entry: object, original: TextEntry) -> Misfit | None:
    """Any text that is given a count may have plural forms, and may spell the count out."""
    allowed = placeholders(original) | ({_COUNT} if isinstance(original, dict) else set())
    if isinstance(original, list):
        if not (isinstance(entry, list) and len(entry) == len(original) and _all_text(entry)):
            return "list"
    elif not (
        isinstance(entry, str) or (isinstance(entry, dict) and _is_plural(entry) and _COUNT in allowed)
    ):
        return "text"
    try:
        return None if allowed - {_COUNT} <= placeholders(entry) <= allowed else "placeholders"
    except ValueError:  # A brace has no partner.
        return "placeholders"


def placeholders(entry: TextEntry) -> set[str]:
    """Such as "{name}"."""
    patterns = [entry] if isinstance(entry, str) else entry.values() if isinstance(entry, dict) else entry
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "") + "}"
        for pattern in patterns
        for _, name, form, conversion in Formatter().parse(pattern)
        if name is not None
    }


def _is_plural(table: dict[str, Any]) -> bool:
    return "other" in table and table.keys() <= {*PLURAL_FORMS} and _all_text(list(table.values()))


def _all_text(values: list[Any]) -> bool:
    return all(isinstance(value, str) for value in values)
