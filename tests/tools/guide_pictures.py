"""Takes the pictures of the organiser's guide anew: `python -m tests.tools.guide_pictures [FOLDER]`.

With a folder, the picture of every page is kept there, to be looked at.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from kiosk.ui.theme import MUTED
from tests.environment import PROJECT
from tests.machine import Machine
from tests.web.support import chromium
from tests.web.whole_day import WholeDay

STRIPS = {
    "prepare": ("prepare", "prepare-names", "class-list"),
    "day": ("today", "search", "staged"),
    "prizes": ("prizes", "ceremony", "afterwards"),
    "board": ("board",),
}
_GAP, _WIDTH = 24, 1000


def strip(files):
    """Side by side, and with few colours, which keeps the file small."""
    pages = [Image.open(file).convert("RGB") for file in files]
    whole = Image.new("RGB", (sum(page.width + _GAP for page in pages) - _GAP, pages[0].height), MUTED)
    for n, page in enumerate(pages):
        whole.paste(page, (n * (page.width + _GAP), 0))
    whole.thumbnail((_WIDTH, _WIDTH), Image.Resampling.LANCZOS)
    return whole.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        for language in ("de", "en"):
            (pages := Path((*sys.argv[1:], scratch)[0], language)).mkdir(parents=True, exist_ok=True)
            with closing(Machine(Path(scratch, f"kiosk-{language}"), lang=language)) as machine:
                WholeDay(browser, machine, language, pages).live()
            for name, parts in STRIPS.items():
                picture = strip(pages / f"{part}.png" for part in parts)
                picture.save(PROJECT / "docs" / "images" / f"page-{name}.{language}.png", optimize=True)


if __name__ == "__main__":
    main()
