"""The file `nicknames.toml` in a language's folder."""

from functools import cache
from pathlib import Path

import msgspec

from kiosk.config import languages


class NicknameWords(msgspec.Struct, eq=False):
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
        words = msgspec.convert(languages.table(folder, "nicknames"), NicknameWords)
    except msgspec.ValidationError:
        return None
    sound = all("{adjective}" in pattern and "{animal}" in pattern for pattern in words.animals)
    filled = words.adjectives and words.pictures and all((*words.adjectives, *words.pictures))
    return words if sound and filled else None


def words_of(language: languages.Language) -> NicknameWords:
    """A language without usable words has the English ones."""
    return next(filter(None, map(words_in, (*languages.folders(language), languages.BUNDLED / "en"))))
