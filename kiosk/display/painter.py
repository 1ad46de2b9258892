"""Turns a canvas into pixels, repainting only where it differs from the last one.

Effort is an estimate of how long it takes to render something new, in repaints of the whole screen. Its
figures are fitted to the frame benchmark. A poor estimate costs an uneven frame, never a wrong picture.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

import pygame
from pygame import Rect, Surface

from kiosk.display.renderer import Renderer, Rendering, render_key
from kiosk.display.sprites import is_glow
from kiosk.ui.canvas import Canvas, Item, Panel, Sprite, Text
from kiosk.ui.geometry import HEIGHT, WIDTH

_PIXELS_LIKE_AN_AREA = 5000  # Beginning another area takes as long as painting this many pixels.


def _pixels(area: Rect) -> int:
    return area.w * area.h


def merged(areas: list[Rect], whole: Rect) -> list[Rect]:
    """Joins areas that overlap, unless that would take in more pixels than it saves painting twice."""
    result: list[Rect] = []
    for area in areas:
        area = area.clip(whole)
        while (index := _worth_joining(area, result)) is not None:
            area = area.union(result.pop(index))
        if area:
            result.append(area)
    return result


def divided(areas: list[Rect], most: float) -> tuple[list[Rect], list[Rect]]:
    """The smallest areas, up to `most` pixels in all, and the rest. One of them may be cut across."""
    areas = sorted(areas, key=_pixels)
    for index, area in enumerate(areas):
        if _pixels(area) > most:
            rows = int(most // area.w)
            upper = [Rect(area.x, area.y, area.w, rows)] if rows else []
            lower = Rect(area.x, area.y + rows, area.w, area.h - rows)
            return areas[:index] + upper, [lower, *areas[index + 1 :]]
        most -= _pixels(area)
    return areas, []


def _worth_joining(area: Rect, others: list[Rect]) -> int | None:
    for index in area.collidelistall(others):
        other = others[index]
        both = area.union(other)
        if both.w * both.h <= area.w * area.h + other.w * other.h + _PIXELS_LIKE_AN_AREA:
            return index
    return None


A_FRAME = 0.22
"""What one frame may spend on rendering, unless more is overdue."""

# This is the effort of rendering each of these things.
_AN_ITEM = 0.06
_A_LETTER, _A_SQUARE_UNIT_OF_LETTER = 0.004, 0.000_006
_A_SCREEN_OF_ART, _A_SCREEN_OF_GLOW = 6, 2


def effort_of(item: Text | Sprite) -> float:
    if isinstance(item, Text):
        return _AN_ITEM + len(item.text) * (_A_LETTER + _A_SQUARE_UNIT_OF_LETTER * item.size**2)
    screens = item.box.w * item.box.h / (WIDTH * HEIGHT)
    return _AN_ITEM + screens * (_A_SCREEN_OF_GLOW if is_glow(item.art) else _A_SCREEN_OF_ART)


def affordable(items: Sequence[Text | Sprite], effort: float) -> int:
    """How many of the first items come nearest to this effort."""
    for count, item in enumerate(items):
        if effort < effort_of(item) / 2:
            return count
        effort -= effort_of(item)
    return len(items)


_PAINTED_A_FRAME = 0.4
"""This share of the screen is always painted at once. Bowling's close-up needs it, and no animation more."""


class Painter(Renderer):
    """A renderer that remembers its last picture."""

    def __init__(self, surface: Surface, width: float = WIDTH, height: float = HEIGHT) -> None:
        super().__init__(surface, width, height)
        self.complete = True
        """Whether the last call of `paint` left nothing for the next."""
        self.effort = 0.0
        """What that call spent on rendering."""
        self._top = surface.height
        self._items: list[Item] = []
        self._renderings: list[Rendering] = []
        self._overdue: list[Rect] = []

    def paint(self, items: list[Item], top: int = 0, share: float = 1) -> list[Rect]:
        """Paints the items from the pixel row `top` down, and returns the areas that changed.

        If there is more work than suits one frame, only this `share` of it is done.
        """
        self.effort = 0
        if self.complete and items == self._items and top == self._top:
            return []
        ready, known = items, self._known(items)
        new = self.unrendered(item for item, old in zip(items, known, strict=True) if not old).values()
        effort = sum(map(effort_of, new))
        self.effort = min(effort, max(A_FRAME, share * effort))
        if self.effort < effort:
            ready = self._within_budget(items, sorted(new, key=effort_of))
            known = self._known(ready)
        renderings = [old or self.render(item) for item, old in zip(ready, known, strict=True)]
        due, self._overdue = self._changes(renderings, top), []
        pixels = sum(map(_pixels, due))
        if share < 1 and pixels > _PAINTED_A_FRAME * _pixels(self.surface.get_rect()):
            due, self._overdue = divided(due, share * pixels)
        self._items, self._renderings, self._top = ready, renderings, top
        self.complete = ready is items and not self._overdue
        self._repaint(due)
        return due

    def render_ahead(self, items: list[Item], share: float) -> None:
        """Renders this share of what is new, from the bottom up, as far as the frame has time left."""
        new = sorted(self.unrendered(items).values(), key=lambda item: -item.box.bottom)
        left = max(A_FRAME, share * sum(map(effort_of, new))) - self.effort
        for item in new[: max(affordable(new, left), not self.effort)]:
            self.render(item)

    def _within_budget(self, items: list[Item], new: list[Text | Sprite]) -> list[Item]:
        """Leaves out the last of the `new` items, which would take too long. What they replace stays."""
        late = set(map(render_key, new[max(1, affordable(new, self.effort)) :]))
        if not late:
            return items
        in_box = {(type(item), item.box): item for item in self._items}
        resized = {item.art: item for item in self._items if isinstance(item, Sprite)}

        def stand_in(item: Text | Sprite) -> Item | None:
            same_place = in_box.get((type(item), item.box))
            return same_place or (resized.get(item.art) if isinstance(item, Sprite) else None)

        kept = (stand_in(it) if not isinstance(it, Panel) and render_key(it) in late else it for it in items)
        return [item for item in kept if item]

    def _known(self, items: list[Item]) -> list[Rendering | None]:
        """Finds each item's rendering in the last picture. Most have kept their place in the list."""
        before = list(zip(self._items, self._renderings, strict=True))
        same = [kept if item == old else None for item, (old, kept) in zip(items, before, strict=False)]
        moved = dict(pair for pair, found in zip_longest(before, same) if not found)
        return [found or moved.get(item) for item, found in zip_longest(items, same)]

    def _changes(self, renderings: list[Rendering], top: int) -> list[Rect]:
        """Finds where the surface differs from this picture."""
        visible = Rect(0, top, self.surface.width, self.surface.height - top)
        if top > self._top:
            return [visible] if visible else []
        differences = _differences(self._renderings, renderings)
        changed = [part for rendering in differences for part in rendering.parts or (rendering.area,)]
        changed.append(Rect(0, top, visible.w, self._top - top))
        return merged(self._overdue + changed, visible)

    def _repaint(self, due: list[Rect]) -> None:
        surface, renderings = self.surface, self._renderings
        covered = [rendering.area for rendering in renderings]
        has_ground = bool(renderings) and renderings[0].is_ground
        for area in due:
            blits = [] if has_ground else self.ground(area)
            for index in area.collidelistall(covered):
                blits += renderings[index].blits
            surface.set_clip(area)
            surface.blits(blits, False)
        surface.set_clip(None)


def _differences(before: list[Rendering], now: list[Rendering]) -> set[Rendering]:
    """What came, went, or changed its place in the order."""
    old, new = set(before), set(now)
    different = old ^ new
    stayed = (
        [rendering for rendering in before if rendering in new],
        [rendering for rendering in now if rendering in old],
    )
    if stayed[0] != stayed[1]:
        for kind, a, a_end, b, b_end in SequenceMatcher(None, *stayed, autojunk=False).get_opcodes():
            if kind != "equal":
                different.update(stayed[0][a:a_end], stayed[1][b:b_end])
    return different


def save_picture(canvas: Canvas, size: tuple[int, int], file: Path) -> None:
    """Writes a PNG file, or raises OSError."""
    painter = Painter(pygame.Surface(size, 0, 32))
    painter.paint(canvas.items)
    with file.open("wb") as picture:
        pygame.image.save(painter.surface, picture, "png")
