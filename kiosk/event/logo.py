"""The school's logo. It is kept in notes, so that it reaches every station and every backup."""

import io
import warnings
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from kiosk.config.texts import Problem
from kiosk.records.model import ABOUT_EVENT, Note, new_id
from kiosk.records.records import Records
from kiosk.records.standings.view import View

if TYPE_CHECKING:
    from PIL.Image import Image

TOPIC = f"{ABOUT_EVENT}logo"
MOST_PIXELS = 4_000_000
"""Of a picture once it is unpacked. A JPEG can be unpacked at a smaller size, so it may have more."""

_LONGEST_SIDE, _MARGIN = 400, 20
_LETTERS_IN_A_NOTE = 6000


class _Part(msgspec.Struct):
    """A piece of the PNG file in Base64. A logo of one empty piece stands for none."""

    logo: str
    number: int
    total: int
    letters: str


def set_logo(records: Records, picture: bytes) -> None:
    """Takes a PNG or JPEG file, and stores it anew: small, on a white card, and without its metadata."""
    letters = b64encode(_on_a_card(_unpacked(picture))).decode()
    _store(records, [letters[n : n + _LETTERS_IN_A_NOTE] for n in range(0, len(letters), _LETTERS_IN_A_NOTE)])


def remove_logo(records: Records) -> None:
    _store(records, [""])


def logo_of(records: View) -> bytes | None:
    """A PNG file. Cheap enough for every frame."""
    notes = records.notes(TOPIC)
    return _latest(tuple(notes)) if notes else None


def _store(records: Records, pieces: list[str]) -> None:
    logo = new_id()
    parts = (_Part(logo, number, len(pieces), piece) for number, piece in enumerate(pieces))
    records.add(*(Note(topic=TOPIC, body=msgspec.json.encode(part).decode()) for part in parts))


@lru_cache(maxsize=2)
def _latest(notes: tuple[Note, ...]) -> bytes | None:
    """The last logo that is whole. Another station's may have arrived only in part."""
    logos: dict[str, dict[int, str]] = {}
    letters = ""
    for note in notes:
        with suppress(msgspec.DecodeError):
            part = msgspec.json.decode(note.body, type=_Part)
            pieces = logos.setdefault(part.logo, {})
            pieces[part.number] = part.letters
            if len(pieces) == part.total:
                letters = "".join(pieces[number] for number in sorted(pieces))
    with suppress(ValueError):  # What cannot be unpacked must never reach the screen's painter.
        png = b64decode(letters)
        if png.startswith(b"\x89PNG") and max(_unpacked(png).size) <= _LONGEST_SIDE + 2 * _MARGIN:
            return png
    return None


def _unpacked(picture: bytes) -> "Image":
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(picture), formats=["PNG", "JPEG"])
        if not image.info.get("progressive"):  # A progressive JPEG needs its full size in memory.
            image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.load()
    except Image.DecompressionBombError:
        raise Problem("logo.too_large", most=MOST_PIXELS // 10**6) from None
    except (OSError, SyntaxError, ValueError):
        raise Problem("logo.no_picture") from None
    return image


def _on_a_card(image: "Image") -> bytes:
    """Logos are made for white paper, and dark letters would vanish on the night-blue screen."""
    from PIL import Image, ImageDraw, ImageOps

    if image.mode.startswith("I"):  # Sixteen bits of grey would all turn white.
        image = image.convert("I").point(lambda grey: grey / 256)
    logo = image.convert("RGBA")
    scale = _LONGEST_SIDE / max(logo.size)
    size = max(1, round(logo.width * scale)), max(1, round(logo.height * scale))
    logo = ImageOps.exif_transpose(logo.resize(size, Image.Resampling.LANCZOS))
    card = Image.new("RGBA", (logo.width + 2 * _MARGIN, logo.height + 2 * _MARGIN), "white")
    card.alpha_composite(logo, (_MARGIN, _MARGIN))
    card = card.convert("RGB").quantize(128).convert("RGBA")  # With few colours, the file is small.
    outline = Image.new("L", (4 * card.width, 4 * card.height))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 8 * _MARGIN, fill=255)
    card.putalpha(outline.reduce(4))
    file = io.BytesIO()
    card.save(file, "PNG", optimize=True)
    return file.getvalue()
