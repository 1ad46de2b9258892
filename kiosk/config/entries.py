"""What an entry in a file of texts can be, and when a translated one can stand in for the English one."""

from collections.abc import Iterator
from string import Formatter
from typing import Any, Literal

from kiosk.config.grammar import PLURAL_FORMS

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
