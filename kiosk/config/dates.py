"""Dates as each language writes them. This stands apart from the texts, which the clockless rules use too."""

from datetime import date

from kiosk.config.grammar import locale_of


def written(day: date, language: str) -> str:
    from babel.dates import format_date

    # Babel's English is American, which puts the month first.
    return format_date(
        day, "medium" if language == "de" else "long", locale_of("en_GB" if language == "en" else language)
    )
