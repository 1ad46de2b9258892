"""Finds a font for letters of any script: a bundled one if possible, or else one of the system's."""

import os
import re
import unicodedata
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from pathlib import Path

from kiosk.config.direction import MARKS
from kiosk.config.files import ASSETS

_FOLDER = ASSETS / "fonts"
FONT_FILES = {True: _FOLDER / "Nunito-Black.ttf", False: _FOLDER / "Nunito-Bold.ttf"}
"""The main font, heavy and not."""
_OTHER_SCRIPTS = {
    True: (_FOLDER / "BalooBhaijaan2-ExtraBold.ttf", _FOLDER / "MPLUSRounded1c-Black.ttf"),
    False: (_FOLDER / "BalooBhaijaan2-SemiBold.ttf", _FOLDER / "MPLUSRounded1c-Bold.ttf"),
}
_SYSTEM_FOLDERS = ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"]
_SYSTEM_FOLDERS.append(os.environ.get("WINDIR", "/Windows") + "/Fonts")

UNUSUAL = (
    "[^\n -~\u00a0-\u0132\u0134-\u017e\u018f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u0259"
    "\u0400-\u045f\u0490-\u049d\u1e9e\u1ea0-\u1ef9–—‘’‚“”„•…‹›€−]"
)
"""A pattern for one character that the main font may lack. Text without any needs no search for fonts."""
JOINERS = "\u200c\u200d"
"""They are invisible, and decide whether Persian or Indian letters join."""

_UNSUITABLE = re.compile("emoji|lastresort|italic|oblique|symbol|dings", re.IGNORECASE)


@lru_cache(maxsize=4096)
def font_for(letters: str, heavy: bool = True) -> Path | None:
    """The first font that has all of them."""
    wanted = [ord(letter) for letter in letters if letter not in JOINERS]
    return next((file for file in _candidates(heavy) if all(code in _codes(file) for code in wanted)), None)


def is_drawable(character: str) -> bool:
    """For an `UNUSUAL` one. Only writing is looked for, and no emoji or other signs."""
    return _is_writing(character) and font_for(character) is not None


def can_show(name: str) -> bool:
    """Whether this computer draws the name as it is written. If not, it is spelled in Latin letters."""
    unusual = re.findall(UNUSUAL, unicodedata.normalize("NFC", name))
    return all(font_for(letter) for letter in unusual if _is_writing(letter))


def _is_writing(character: str) -> bool:
    if character in MARKS or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return False
    kind = unicodedata.category(character)
    return (
        kind[0] == "L"
        or kind in ("Mn", "Mc", "Nd")
        or (kind[0] == "P" and not "\u2000" < character < "\u3000")
    )


def _candidates(heavy: bool) -> Iterator[Path]:
    yield FONT_FILES[heavy]
    yield from _OTHER_SCRIPTS[heavy]
    yield from system_fonts()


@cache
def system_fonts() -> list[Path]:
    """Those that look most like the main font come first."""

    def unlikeness(file: Path) -> tuple[object, ...]:
        name = file.stem.lower()
        return "sans" not in name, not name.endswith(("bold", "bd")), "noto" not in name, len(name), name

    files = (file for folder in _SYSTEM_FOLDERS for file in Path(folder).rglob("*"))
    fonts = (file for file in files if file.suffix.lower() in (".ttf", ".otf", ".ttc"))
    return sorted((file for file in fonts if not _UNSUITABLE.search(file.name)), key=unlikeness)


@cache
def _codes(file: Path) -> Container[int]:
    """Nothing for a file that is broken, or holds pictures in place of outlines."""
    import uharfbuzz

    try:
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(file))
    except uharfbuzz.HarfBuzzError:
        return ()
    codes: Container[int] = face.unicodes if {"glyf", "CFF "} & {*face.table_tags} else ()
    return codes
