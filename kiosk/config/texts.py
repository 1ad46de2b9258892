"""All that people read, in German and English.

The key `connect4.wins` is the entry `wins` in `assets/texts/<language>/connect4.toml`. An entry is a
`str.format` pattern, or a table with `one` and `other`, between which the value `count` chooses.
"""

import locale
import os
import sys
import tomllib
from functools import cache
from typing import Any, Literal

from kiosk.config.paths import ASSETS

Language = Literal["de", "en"]
LANGUAGES: tuple[Language, ...] = ("de", "en")


class Message:
    """Something to say whose language is not known yet. As a value of a text, it is translated too."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return Texts("en").say(self)


class Problem(Message, ValueError):
    """Bad input or configuration. Its text names the cause and the remedy; commands exit with status 2."""


class Texts:
    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, key: str, /, **values: object) -> str:
        entry = _entry(self.language, key)
        if isinstance(entry, dict):
            entry = entry["one" if values["count"] == 1 else "other"]
        pattern: str = entry
        for name, value in values.items():
            if isinstance(value, Message):
                values[name] = self.say(value)
        return pattern.format_map(values)

    def say(self, message: Message | str) -> str:
        """A string needs no translation, and stays as it is."""
        return message if isinstance(message, str) else self(message.key, **message.values)

    def lines(self, key: str) -> list[str]:
        """An entry that is a list of texts."""
        return list(_entry(self.language, key))

    def number(self, value: float, decimals: int = 0) -> str:
        text = f"{value:.{decimals}f}"
        return text.replace(".", ",") if self.language == "de" else text


@cache
def _entry(language: Language, key: str) -> Any:
    area, *path = key.split(".")
    entry = _area(language, area)
    for part in path:
        if part not in entry:
            raise KeyError(f"no text {key!r} in language {language!r}")
        entry = entry[part]
    return entry


@cache
def _area(language: Language, area: str) -> Any:
    file = ASSETS / "texts" / language / f"{area}.toml"
    if not file.is_file():
        raise KeyError(f"no texts for {area!r} in language {language!r}")
    return tomllib.loads(file.read_text(encoding="utf-8"))


def system_language() -> Language:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or _desktop_locale()
    return "de" if name.lower().startswith(("de", "german")) else "en"


def _desktop_locale() -> str:
    if sys.platform == "darwin":
        # Programs that are not started from a terminal get no LANG there.
        import subprocess

        asked = subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True)
        return asked.stdout
    return locale.getlocale()[0] or ""
