"""Text for LED matrices. luma's own fonts go by code point: they draw ä as a sigma, and fail on €."""

import unicodedata
from functools import cache, lru_cache

from kiosk.config.files import ASSETS
from kiosk.config.languages import name_of
from kiosk.config.texts import Texts

_Glyph = tuple[int, ...]

_LARGE_HEIGHT = 8
_SPACE = (0, 0)
_BASE_ROW = 6
_LIKE_LATIN = str.maketrans("АВЕЁІЇЈКМНОРСТХ", "ABEËIÏJKMHOPCTX")


def _glyph(rows: list[str]) -> _Glyph:
    return tuple(sum(1 << y for y, dot in enumerate(dots) if dot == "#") for dots in zip(*rows, strict=True))


# Two rows each, for letters of an even and of an odd width.
_ABOVE = {
    unicodedata.lookup(f"COMBINING {name}"): (_glyph(even.split()), _glyph(odd.split()))
    for name, even, odd in (
        ("DIAERESIS", "#..# ....", "#.# ..."),
        ("ACUTE ACCENT", "..## ....", ".## ..."),
        ("GRAVE ACCENT", "##.. ....", "##. ..."),
        ("CIRCUMFLEX ACCENT", ".##. #..#", ".#. #.#"),
        ("CARON", "#..# .##.", "#.# .#."),
        ("BREVE", "#..# .##.", "#.# .#."),
        ("TILDE", ".#.# #.#.", ".## #.."),
        ("MACRON", "#### ....", "### ..."),
        ("DOT ABOVE", ".#.. ....", ".#. ..."),
        ("RING ABOVE", ".##. ....", ".#. ..."),
        ("DOUBLE ACUTE ACCENT", ".#.# ....", "#.# ..."),
    )
}
_BELOW = {
    unicodedata.lookup(f"COMBINING {name}") for name in ("CEDILLA", "OGONEK", "COMMA BELOW", "DOT BELOW")
}


@lru_cache(maxsize=256)
def columns(text: str, height: int) -> tuple[int, ...]:
    """Returns an int for each column of pixels, with bit 0 as the top row.

    Under eight rows it is in capitals.
    """
    if height >= 2 * _LARGE_HEIGHT:
        dots, rows = _doubled(columns(text, _LARGE_HEIGHT)), 2 * _LARGE_HEIGHT
    else:
        large = height >= _LARGE_HEIGHT
        text = unicodedata.normalize("NFC", text if large else text.upper())
        glyphs = [glyph for character in text for glyph in _spell(character, large)]
        dots, rows = tuple(column for glyph in glyphs for column in (*glyph, 0))[:-1], 8 if large else 6
    top, visible = max(0, height - rows) // 2, (1 << max(0, height)) - 1
    return tuple(column << top & visible for column in dots)


def legible(t: Texts) -> Texts:
    """The texts for the matrix. Words in a script that it lacks would be nonsense in Latin letters."""
    return t if all(_drawn(letter, large=True) for letter in name_of(t.language)) else t.for_staff()


@cache
def _fonts() -> dict[str, dict[str, _Glyph]]:
    fonts: dict[str, dict[str, _Glyph]] = {}
    for line in (ASSETS / "fonts" / "led.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            font = fonts[line.strip("[]")] = {}
        elif line and not line.startswith(";"):
            character, *rows = line.split()
            font[character] = _glyph(rows)
    return fonts


def _spell(character: str, large: bool) -> list[_Glyph]:
    if glyph := _drawn(character, large):
        return [glyph]
    from anyascii import anyascii

    plain = anyascii(character)
    if not plain and unicodedata.category(character)[0] in "LNS":
        plain = "?"
    return [_drawn(letter, large) or _SPACE for letter in (plain if large else plain.upper())]


def _drawn(character: str, large: bool) -> _Glyph | None:
    if character.isspace():
        return _SPACE
    if "\u0400" <= character <= "\u04ff":  # Cyrillic is written in capitals.
        character = character.upper().translate(_LIKE_LATIN)
    if large and character in _fonts()["large"]:
        return _fonts()["large"][character]
    parts = unicodedata.normalize("NFD", character)
    base, marks = parts[0], parts[1:]
    above = next((_ABOVE[mark] for mark in marks if mark in _ABOVE), None)
    glyph = _large(base, above) if large else _small(base, above)
    if glyph and large and _BELOW.intersection(marks):
        tail = len(glyph) // 2
        return tuple(column | (x == tail) << _BASE_ROW + 1 for x, column in enumerate(glyph))
    return glyph


def _large(base: str, above: tuple[_Glyph, _Glyph] | None) -> _Glyph | None:
    if above is None:
        return _fonts()["large"].get(base)
    if base.isupper():  # A small capital leaves room for the accent.
        glyph = _lowered(_fonts()["small"].get(base), 2)
    else:
        glyph = _fonts()["large"].get(base.replace("i", "ı"))
    return glyph and _accented(glyph, above, rows=2)


def _small(base: str, above: tuple[_Glyph, _Glyph] | None) -> _Glyph | None:
    glyph = _lowered(_fonts()["small"].get(base), 1)
    if glyph is None or above is None:
        return glyph
    # Where two rows are alike, one gives way, so that the accent stands clear of the letter.
    for y in range(1, 5):
        if all(column >> y & 1 == column >> y + 1 & 1 for column in glyph):
            upper = (1 << y) - 1
            glyph = tuple((column & upper) << 1 | column >> y + 1 << y + 1 for column in glyph)
            break
    return _accented(glyph, above, rows=1)


def _lowered(glyph: _Glyph | None, rows: int) -> _Glyph | None:
    return glyph and tuple(column << rows for column in glyph)


def _accented(glyph: _Glyph, accents: tuple[_Glyph, _Glyph], rows: int) -> _Glyph:
    if len(glyph) < 3:
        glyph = (*glyph, 0, 0)[:3]
    accent = accents[len(glyph) % 2]
    margin = (0,) * ((len(glyph) - len(accent)) // 2)
    centred = (*margin, *accent, *margin)
    return tuple(column | dots & (1 << rows) - 1 for column, dots in zip(glyph, centred, strict=True))


def _doubled(dots: _Glyph) -> _Glyph:
    """Twice the size, with the steps of slanting strokes filled in."""
    padded = (0, *dots, 0)
    doubled = []
    for x, column in enumerate(dots):
        for beside in (padded[x], padded[x + 2]):
            # A dark corner between a dot beside it and one above or below is a step, unless those are joined.
            steps = beside & ~column
            upper = column | steps & column << 1 & ~(beside << 1)
            lower = column | steps & column >> 1 & ~(beside >> 1)
            doubled.append(sum((upper >> y & 1 | (lower >> y & 1) << 1) << 2 * y for y in range(8)))
    return tuple(doubled)
