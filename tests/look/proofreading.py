"""Finds what is wrong with the texts of a picture, from the pixels that the real painter makes."""

from itertools import combinations

import pygame
from pygame.surfarray import array3d, array_alpha

from kiosk.display import lettering
from kiosk.display.painter import Painter
from kiosk.ui.canvas import VEIL, Sprite, Text
from kiosk.ui.typeset import plain
from tests.look.eyes import contrast, luminance

LEAST_CONTRAST = 4.5


def texts_to_read(items):
    """What lies under a veil is dimmed on purpose, and is checked in the scene that it belongs to."""
    veils = [n for n, item in enumerate(items) if isinstance(item, Sprite) and item.art is VEIL]
    return [item for item in items[max(veils, default=0) :] if isinstance(item, Text)]


class Proofreader:
    def __init__(self, size):
        self._painter = Painter(pygame.Surface(size, 0, 32))
        self._blank = Painter(pygame.Surface(size, 0, 32))
        self.spare = self._painter.spare

    def layout_faults(self, items, names=()):
        """Only a text that is nothing but one of the `names` may need more lines than it was given."""
        painter, faults = self._painter, []
        texts = [(item, painter.render(item)) for item in texts_to_read(items)]
        for item, rendering in texts:
            if lettering.fit(item, painter.scale).shortened and item.text not in names:
                faults.append(f"too long: {plain(item.text)}")
            if not painter.surface.get_rect().contains(rendering.area):
                faults.append(f"off the screen: {plain(item.text)}")
            # Accents and descenders may reach a little beyond the box.
            slack = 2 + 0.5 * item.size * painter.scale
            if not painter.rect(item.box).inflate(4, slack).contains(rendering.area):
                faults.append(f"outside its box: {plain(item.text)}")
        lines = [(item, area) for item, rendering in texts for _, area in rendering.blits]
        for (text, area), (other, other_area) in combinations(lines, 2):
            if text is not other and area.colliderect(other_area):
                faults.append(f"overlap: {plain(text.text)} | {plain(other.text)}")
        return faults

    def contrast_faults(self, items):
        """Compares every fully inked pixel with the same pixel in a picture without texts.

        A text that something else covers has no contrast there, so that is found too.
        """
        self._painter.paint(items)
        self._blank.paint([item for item in items if not isinstance(item, Text)])
        least = {item: self._least_contrast(item) for item in texts_to_read(items)}
        return [
            f"contrast {ratio:.1f}: {plain(item.text)}"
            for item, ratio in least.items()
            if ratio < LEAST_CONTRAST
        ]

    def _least_contrast(self, item):
        ratios = [21]
        for letters, area in self._painter.render(item).blits:
            if self._painter.surface.get_rect().contains(area):
                alpha = array_alpha(letters)
                inked = alpha == alpha.max()
                ink, ground = (
                    luminance(array3d(painter.surface.subsurface(area))[inked])
                    for painter in (self._painter, self._blank)
                )
                ratios.append(contrast(ink, ground).min())
        return min(ratios)
