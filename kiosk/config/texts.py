"""All that people read.

The key `final.place` is the entry `place` in the file `final.toml` of a language's folder. An entry is a
`str.format` pattern, or a table of plural forms, between which the value `count` chooses.
"""

import errno
import locale
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from babel import default_locale

from kiosk.config import grammar, languages
from kiosk.config.direction import END_ISOLATE, ISOLATE, RIGHT_TO_LEFT, has_right_to_left, isolated
from kiosk.config.grammar import misfit
from kiosk.config.languages import LANGUAGES as LANGUAGES
from kiosk.config.languages import Language as Language


class Message:
    """Something to say whose language is not known yet. As a value of a text, it is translated too."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return Texts("en").say(self)


class Problem(Message, ValueError):
    """Bad input or configuration. Its text names the cause and the remedy; commands exit with status 2."""

    for_terminal: Sequence[Message] = ()
    """Further lines that only a command prints, such as the options that would help."""


class Texts:
    def __init__(self, language: Language, fallback: Language = "en", *, drawn: bool = False) -> None:
        """A text that the language lacks is taken from `fallback`.

        Texts that are `drawn`, on the screen or on paper, carry the marks of `direction.py` where needed.
        """
        self.language = language
        self.fallback = fallback
        self._drawn = drawn
        self._sources = tuple(
            (code, folder)
            for code in dict.fromkeys((language, fallback, "en", "de"))
            for folder in languages.folders(code)
        )

    def __call__(self, key: str, /, **values: object) -> str:
        language, entry = _find(self._sources, key)
        if isinstance(entry, dict):
            entry = entry.get(grammar.plural_form(language, values["count"]), entry["other"])
        pattern: str = entry
        from_right = self._drawn and self.right_to_left and language == self.language
        for name, value in values.items():
            if isinstance(value, Message):
                values[name] = value = self.say(value)
            if self._drawn and isinstance(value, str):
                values[name] = f"{ISOLATE}{value}{END_ISOLATE}" if from_right else isolated(value)
        return (RIGHT_TO_LEFT if from_right and values else "") + pattern.format_map(values)

    @cached_property
    def right_to_left(self) -> bool:
        return has_right_to_left(languages.name_of(self.language))

    def for_drawing(self) -> "Texts":
        return Texts(self.language, self.fallback, drawn=True)

    def for_staff(self) -> "Texts":
        """In a language that has the organiser's texts too, and without marks, so also for files."""
        return Texts(staff_language(self.language, self.fallback))

    def say(self, message: Message | str) -> str:
        """A string needs no translation, and stays as it is."""
        return message if isinstance(message, str) else self(message.key, **message.values)

    def lines(self, key: str) -> list[str]:
        """An entry that is a list of texts."""
        return list(_find(self._sources, key)[1])

    def number(self, value: float, decimals: int = 0) -> str:
        return grammar.number(self.language, value, decimals)


def reason_for(error: OSError) -> Message | str:
    """In place of `error.strerror`, which is always English."""
    key = f"errno.{errno.errorcode.get(error.errno or 0)}"
    return Message(key) if _entry(languages.BUNDLED / "en", key) else error.strerror or str(error)


@cache
def _find(sources: tuple[tuple[Language, Path], ...], key: str) -> tuple[Language, Any]:
    """The first entry that can be used. A translator's slip must not stop a game."""
    for language, folder in sources:
        entry = _entry(folder, key)
        if entry is None:
            continue
        if language in LANGUAGES and folder.parent == languages.BUNDLED:
            return language, entry
        original = _entry(languages.BUNDLED / "en", key)
        if original is not None and not misfit(entry, original):
            return language, entry
    raise KeyError(f"there is no text {key!r}")


def _entry(folder: Path, key: str) -> Any:
    area, *path = key.split(".")
    entry: Any = languages.table(folder, area)
    for part in path:
        entry = entry.get(part) if isinstance(entry, dict) else None
    return entry


def staff_language(*wishes: Language) -> Language:
    """The first of them that has the organiser's texts too."""
    return next((language for language in wishes if language in LANGUAGES), None) or system_language()


def system_language() -> Language:
    # Windows sets none of these variables.
    name = default_locale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")) or locale.getlocale()[0] or ""
    return "de" if name.lower().startswith(("de", "german")) else "en"
