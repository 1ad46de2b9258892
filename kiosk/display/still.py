"""A canvas as a picture file, with no window."""

from pathlib import Path

import pygame

from kiosk.display.painter import Painter
from kiosk.ui.canvas import Canvas


def save_picture(canvas: Canvas, size: tuple[int, int], file: Path) -> None:
    """Writes a PNG file, or raises OSError."""
    painter = Painter(pygame.Surface(size, 0, 32))
    painter.paint(canvas.items)
    with file.open("wb") as picture:
        pygame.image.save(painter.surface, picture, "png")
