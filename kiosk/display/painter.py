"""Turns a canvas into pixels, repainting only where it differs, and with a curtain between two scenes.

Effort is an estimate of how long it takes to render something new, in repaints of the whole screen. Its
figures are fitted to the frame benchmark. A poor estimate costs an uneven frame, never a wrong picture.
"""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

import pygame
from pygame import Rect, Surface

from hardware.events import BUTTONS
from kiosk.display.renderer import Renderer, Rendering, render_key
from kiosk.display.sprites import is_glow
from kiosk.ui.canvas import Canvas, Item, Panel, Sprite, Text
from kiosk.ui.geometry import HEIGHT, WIDTH, Box, progress
from kiosk.ui.keybar import key_centre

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


def save_picture(draw: Callable[[float], Canvas], size: tuple[int, int], file: Path) -> None:
    """Writes a PNG file, or raises OSError. `draw` is told the `spare` that a picture of this size has."""
    painter = Painter(pygame.Surface(size, 0, 32))
    painter.paint(draw(painter.spare).items)
    with file.open("wb") as picture:
        pygame.image.save(painter.surface, picture, "png")


CURTAIN_SECONDS = 0.28

_KEYS_HEIGHT = 150
_WAIT_SECONDS = 0.08  # At first only the keys show, while the lowest pictures are rendered.
_SHARE_AHEAD = 0.12
"""Each frame renders this share of what the curtain still hides, and more as the curtain rises."""
_SHARES = (0.25, 0.6, 1)
"""A large change takes three frames, and each does this share of the work that is left.

The first does least, because it also has to answer a press.
"""
_SLOW_FRAME = 0.1  # With frames as slow as this, half a picture would be seen, so nothing is put off.


class Screen:
    """A new scene or page rises from the keys. That also spreads its rendering over some frames."""

    def __init__(self, surface: Surface) -> None:
        self.painter = Painter(surface)
        self._scene: object = None
        self._page: object = None
        self._changed_at = self._shown_at = float("-inf")
        self.frames_late = 0
        """For how many frames in a row a part of the picture has been missing."""

    def cut(self) -> None:
        """The next picture comes whole and without a curtain, as the first one does."""
        self._scene, self._changed_at = None, float("-inf")

    def show(self, canvas: Canvas, scene: object, now: float) -> list[Rect]:
        slow, self._shown_at = now - self._shown_at > _SLOW_FRAME, now
        share = 1 if slow else _SHARES[self.frames_late]
        if self._scene is None:
            self._scene, self._page = scene, canvas.page
            return self.painter.paint(canvas.items)
        if scene is not self._scene or canvas.page != self._page:
            self._scene, self._page, self._changed_at = scene, canvas.page, now
        risen = progress(now, self._changed_at + _WAIT_SECONDS, CURTAIN_SECONDS - _WAIT_SECONDS)
        if risen == 1:
            return self._paint(canvas.items, 0, share)
        spare = self.painter.spare
        edge = (HEIGHT + 2 * spare - _KEYS_HEIGHT) * (1 - risen) - spare
        items = [item for item in canvas.items if item.box.bottom > edge]
        for button, color in zip(BUTTONS, canvas.palette.buttons, strict=True):
            items.append(Panel(Box(key_centre(button) - 84, edge, 168, 10), color, 5, 0))
        changed = self._paint(items, self.painter.rect(items[-1].box).top, share)
        if now > self._changed_at:
            hidden = [item for item in canvas.items if item.box.bottom <= edge]
            self.painter.render_ahead(hidden, _SHARE_AHEAD / (1 - risen))
        return changed

    def _paint(self, items: list[Item], top: int, share: float) -> list[Rect]:
        changed = self.painter.paint(items, top, share)
        self.frames_late = 0 if self.painter.complete else self.frames_late + 1
        return changed
