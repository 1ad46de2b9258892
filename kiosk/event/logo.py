"""The school's logo. It is kept in the records, so that it reaches every station and every backup."""

import io
import warnings
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from kiosk.config.texts import Problem
from kiosk.records.model import Logo
from kiosk.records.view import View

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 4_000_000
"""Of a picture once it is unpacked. A JPEG can be unpacked at a smaller size, so it may have more."""

_LONGEST_SIDE, _MARGIN = 400, 20


def logo_from(picture: bytes) -> bytes:
    """Makes the logo of a PNG or JPEG file: small, on a white card, and without its metadata."""
    return _on_a_card(_unpacked(picture))


def logo_of(records: View) -> bytes | None:
    """A PNG file. Cheap enough for every frame."""
    logos = records.facts(Logo)
    return _checked(logos[-1].png) if logos else None


@lru_cache(maxsize=2)
def _checked(png: bytes) -> bytes | None:
    """What cannot be unpacked must never reach the screen's painter."""
    with suppress(ValueError):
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
