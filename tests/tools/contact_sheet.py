"""Pictures of the whole tour, to look at: `python -m tests.tools.contact_sheet FOLDER`."""

import tempfile
from itertools import product
from pathlib import Path

import click
import pygame
from PIL import Image, ImageDraw, ImageFont

from hardware.events import OFF
from kiosk.config.fonts import FONT_FILES
from kiosk.config.languages import available
from kiosk.display.painter import Painter
from kiosk.ui.leds import Leds
from tests.look.eyes import seen_with
from tests.tools.tour import walk as tour

_ACROSS, _DOWN = 3, 4
_SCREEN_WIDTH, _MATRIX_WIDTH, _CAPTION, _GAP = 560, 88, 26, 8
_SIZES = [f"{width}x{height}" for width, height in tour.SIZES]


def _tile(stop, machine, painter):
    """The screen, and beside it an 8 by 8 matrix in one colour and one in many."""
    painter.paint(machine.app.draw(painter.spare).items)
    screen = Image.frombytes("RGB", painter.surface.size, pygame.image.tobytes(painter.surface, "RGB"))
    height = _SCREEN_WIDTH * screen.height // screen.width
    tile = Image.new("RGB", (_SCREEN_WIDTH + _MATRIX_WIDTH + 2 * _GAP, height + _CAPTION + _GAP))
    tile.paste(screen.resize((_SCREEN_WIDTH, height), Image.Resampling.LANCZOS), (0, _CAPTION))
    pen = ImageDraw.Draw(tile)
    pen.text((2, 2), stop, "white", ImageFont.truetype(FONT_FILES[False], 16))
    pitch = _MATRIX_WIDTH // 8
    for place, colour in enumerate((False, True)):
        leds = Leds(8, 8, colour, machine.ctx.palette)
        machine.app.scene.draw_leds(leds)
        for n, pixel in enumerate(leds.frame().pixels):
            x, y = _SCREEN_WIDTH + _GAP + n % 8 * pitch, _CAPTION + (n // 8 + 10 * place) * pitch
            pen.ellipse((x, y, x + pitch - 3, y + pitch - 3), "#222" if pixel == OFF else pixel)
    return tile


def _sheets(tiles):
    width, height = tiles[0].size
    for first in range(0, len(tiles), _ACROSS * _DOWN):
        some = tiles[first : first + _ACROSS * _DOWN]
        sheet = Image.new("RGB", (_ACROSS * width, -(-len(some) // _ACROSS) * height))
        for n, tile in enumerate(some):
            sheet.paste(tile, (n % _ACROSS * width, n // _ACROSS * height))
        yield sheet


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--colour-blind", is_flag=True, help="As seen without green cones (deuteranopia).")
@click.option("--lang", "languages", multiple=True, type=click.Choice(available()), default=["de", "en"])
@click.option("--size", "sizes", multiple=True, type=click.Choice(_SIZES), default=_SIZES)
@click.option("--route", "routes", multiple=True, type=click.Choice(list(tour.ROUTES)))
def main(folder, colour_blind, languages, sizes, routes):
    """Writes contact sheets of every screen into FOLDER. Options narrow it down, and can be repeated."""
    folder.mkdir(parents=True, exist_ok=True)
    for lang, size in product(languages, sizes):
        painter = Painter(pygame.Surface(tour.SIZES[_SIZES.index(size)], 0, 32))
        with tempfile.TemporaryDirectory() as data:
            tiles = [_tile(*stop, painter) for stop in tour.walk(Path(data), routes, lang=lang)]
        for number, sheet in enumerate(_sheets(tiles), start=1):
            file = folder / f"{lang}-{size}-{number:02}{'-colour-blind' * colour_blind}.png"
            picture = Image.fromarray(seen_with("deuteranopia", sheet)) if colour_blind else sheet
            picture.save(file, compress_level=3)
            click.echo(file)


if __name__ == "__main__":
    main()
