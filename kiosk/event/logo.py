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

MOST_PIXELS = 17_000_000
"""Of a picture once it is unpacked. That takes up to 100 MB, which the smallest Pi can spare.

Most JPEG files can be unpacked at a smaller size, and may have more.
"""

_LONGEST_SIDE, _MARGIN = 400, 20
_CARD = _LONGEST_SIDE + 2 * _MARGIN
_DARK = "#1b2250"


def logo_from(picture: bytes) -> bytes:
    """Makes the logo of a PNG or JPEG file: small, on a card, and without its metadata."""
    return _on_a_card(_shrunk(_unpacked(picture, MOST_PIXELS)))


def logo_of(records: View) -> bytes | None:
    """A PNG file. Cheap enough for every frame."""
    logos = records.facts(Logo)
    return _checked(logos[-1].png) if logos else None


@lru_cache(maxsize=2)
def _checked(png: bytes) -> bytes | None:
    """What cannot be unpacked must never reach the screen's painter."""
    with suppress(ValueError):
        if png.startswith(b"\x89PNG") and max(_unpacked(png, _CARD**2).size) <= _CARD:
            return png
    return None


def _unpacked(picture: bytes, most_pixels: int) -> "Image":
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(picture), formats=["PNG", "JPEG"])
        whole = image.width * image.height
        image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
        # A progressive JPEG needs its full size in memory all the same.
        if (whole if image.info.get("progressive") else image.width * image.height) > most_pixels:
            raise Image.DecompressionBombError
        image.load()
    except Image.DecompressionBombError:
        raise Problem("logo.too_large", most=MOST_PIXELS // 10**6) from None
    except (OSError, SyntaxError, ValueError):
        raise Problem("logo.no_picture") from None
    return image


def _shrunk(image: "Image") -> "Image":
    """Works strip by strip, because every step would otherwise make another copy of a large picture."""
    from PIL import Image, ImageOps

    factor = max(1, max(image.size) // (2 * _LONGEST_SIDE))
    logo = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, factor):
        strip = image.crop((0, top, image.width, min(top + factor, image.height)))
        if strip.mode.startswith("I"):  # Sixteen bits of grey would all turn white.
            strip = strip.convert("I").point(lambda grey: grey / 256)
        logo.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    scale = _LONGEST_SIDE / max(logo.size)
    size = max(1, round(logo.width * scale)), max(1, round(logo.height * scale))
    logo.info = image.info
    return ImageOps.exif_transpose(logo.resize(size, Image.Resampling.LANCZOS))


def _is_light(logo: "Image") -> bool:
    """Whether it is made for a dark ground.

    A white plate with a dark drawing on it is not, and it leaves little of the picture transparent.
    """
    drawn = logo.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    greys = logo.convert("L").histogram(drawn)
    is_plate = sum(greys) > 0.7 * logo.width * logo.height
    return sum(greys[220:]) > sum(greys) * (0.999 if is_plate else 0.5)


def _on_a_card(logo: "Image") -> bytes:
    """Most logos are made for white paper, and dark letters would vanish on the night-blue screen."""
    from PIL import Image, ImageDraw

    ground = _DARK if _is_light(logo) else "white"
    card = Image.new("RGBA", (logo.width + 2 * _MARGIN, logo.height + 2 * _MARGIN), ground)
    card.alpha_composite(logo, (_MARGIN, _MARGIN))
    card = card.convert("RGB").quantize(128).convert("RGBA")  # With few colours, the file is small.
    outline = Image.new("L", (4 * card.width, 4 * card.height))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 8 * _MARGIN, fill=255)
    card.putalpha(outline.reduce(4))
    file = io.BytesIO()
    card.save(file, "PNG", optimize=True)
    return file.getvalue()
