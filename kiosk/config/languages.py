"""A language is a folder of TOML files, named by its code.

The bundled ones are in `assets/texts/`. A school's own are in `languages/` beside its settings file. Where
both have a text, the school's is taken.
"""

import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from kiosk.config import grammar
from kiosk.config.files import ASSETS, decode

Language = str
"""The name of a folder, such as "de"."""

LANGUAGES: tuple[Language, ...] = ("de", "en")
"""These have every text, also the organiser's. Others need only what visitors see."""

BUNDLED = ASSETS / "texts"

own_in_use: Path | None = None
"""Another process knows the same languages if it is told to `look_beside` this."""


def own_folder(settings_file: Path) -> Path:
    return settings_file.parent / "languages"


def look_beside(settings_file: Path) -> None:
    """From now on, the whole program also knows the languages beside this file."""
    global own_in_use
    own_in_use = own_folder(settings_file)


def folders(language: Language) -> tuple[Path, ...]:
    """The school's own comes first."""
    return _folders(own_in_use).get(language, ())


def available() -> tuple[Language, ...]:
    return tuple(dict.fromkeys((*LANGUAGES, *sorted(_folders(own_in_use)))))


def name_of(language: Language) -> str:
    """As its speakers write it, such as "Türkçe"."""
    return _about(language, "name") or language


def note_of(language: Language) -> str:
    """Tells its readers that no native speaker has checked it. Empty once somebody has."""
    return _about(language, "note")


def meant_by(typed: str) -> Language | None:
    """The language for "DE", "de-AT", "Deutsch" or "German"."""
    word, known = typed.strip().lower().replace("-", "_"), available()
    for code in (word, word.partition("_")[0]):
        if code in known:
            return code
    for code in known:
        names = name_of(code), *(grammar.locale_of(reader).languages.get(code) for reader in LANGUAGES)
        if word in (name.lower() for name in names if name):
            return code
    return None


def read(file: Path) -> dict[str, Any]:
    """Raises OSError or TOMLDecodeError."""
    if file.is_relative_to(BUNDLED):  # Nobody's editor has saved these, and the first picture waits for them.
        return tomllib.loads(file.read_text(encoding="utf-8"))
    # A line from a web page can have no-break spaces before its text, where they are an invisible error.
    parts = (line.partition('"') for line in decode(file.read_bytes()).split("\n"))
    return tomllib.loads("\n".join(key.replace("\u00a0", " ") + quote + text for key, quote, text in parts))


@cache
def table(folder: Path, area: str) -> dict[str, Any]:
    """A broken file of the school's counts as empty, so that the kiosk runs. `kiosk check` reports it."""
    try:
        return read(folder / f"{area}.toml")
    except OSError:
        return {}
    except tomllib.TOMLDecodeError:
        if folder.parent == BUNDLED:
            raise
        return {}


def _about(language: Language, name: str) -> str:
    values = (table(folder, "language").get(name) for folder in folders(language))
    return next((value for value in values if isinstance(value, str)), "")


@cache
def _folders(own: Path | None) -> dict[Language, tuple[Path, ...]]:
    found: dict[Language, tuple[Path, ...]] = {}
    for root in filter(None, (own, BUNDLED)):
        with suppress(OSError):  # Reading the settings file beside it will name the cause.
            for folder in sorted({file.parent for file in root.glob("[!._]*/*.toml")}):
                code = folder.name.lower().replace("-", "_")
                found[code] = (*found.get(code, ()), folder)
    return found


class NicknameWords(msgspec.Struct, eq=False):
    """The file `nicknames.toml`."""

    adjectives: list[str]
    animals: dict[str, dict[str, str]]
    """Each animal with the name of its picture, under patterns such as "{adjective}er {animal}"."""

    @property
    def pictures(self) -> dict[str, str]:
        return {animal: picture for group in self.animals.values() for animal, picture in group.items()}


@cache
def words_in(folder: Path) -> NicknameWords | None:
    """None if the file is missing or has a fault."""
    try:
        words = msgspec.convert(table(folder, "nicknames"), NicknameWords)
    except msgspec.ValidationError:
        return None
    sound = all("{adjective}" in pattern and "{animal}" in pattern for pattern in words.animals)
    filled = words.adjectives and words.pictures and all((*words.adjectives, *words.pictures))
    return words if sound and filled else None


def words_of(language: Language) -> NicknameWords:
    """A language without usable words has the English ones."""
    return next(filter(None, map(words_in, (*folders(language), BUNDLED / "en"))))
