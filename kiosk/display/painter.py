"""Turns a canvas into pixels, repainting only where it differs from the last one."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, TypeVar

from pygame import BLEND_PREMULTIPLIED, Rect, Surface

from hardware.events import Color
from kiosk.display import lettering, sprites
from kiosk.ui.art import Backdrop
from kiosk.ui.canvas import VEIL, Item, Panel, Sprite, Text
from kiosk.ui.geometry import HEIGHT, WIDTH, Box
from kiosk.ui.theme import NIGHT, SKY, mix

T = TypeVar("T", Surface, list[lettering.Line])

_CACHE_SCREENS = 3  # Rendered sprites and texts may take as much memory as this many screens.
_GROUND_BANDS = 38
# The tile and the ground have odd widths. With aligned rows SDL writes past the processor's cache, which
# slows down all that is painted on top.
_TILE = (481, 96)
_LARGE_OUTLINE = 200_000  # In pixels. A smaller one is quicker to repaint in one piece.
_PIXELS_LIKE_AN_AREA = 5000  # So many take as long to paint as it takes to begin another area.
_PLAIN_LETTER = 32  # Larger ones take longer to render.
_LETTERS_AN_ITEM = 5  # What even the smallest text or sprite takes.
_AREA_LIKE_A_LETTER = 700  # A sprite of so many square units takes as long to render as a new letter.


@dataclass(eq=False, slots=True)
class Rendering:
    """An item in pixels: what it covers, and the blits that paint it."""

    area: Rect
    blits: Sequence[Any]
    parts: Sequence[Rect] = ()
    """Of an outline, which leaves most of its area as it is."""
    is_ground: bool = False


class Painter:
    def __init__(self, surface: Surface, width: float = WIDTH, height: float = HEIGHT) -> None:
        """The stage of `width` by `height` units is centred on the surface, as large as it fits."""
        self.surface = surface
        self.scale = min(surface.width / width, surface.height / height)
        self.spare = (surface.height / self.scale - height) / 2
        self._left = (surface.width - width * self.scale) / 2
        self._top = surface.height
        self._ground = _ground(surface)
        self._items: list[Item] = []
        self._renderings: list[Rendering] = []
        self._looked_up: tuple[list[Item] | None, list[Rendering | None]] = (None, [])
        self._backdrop: tuple[Sprite, Rendering] | None = None
        self._cache: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._cached_pixels = 0

    def paint(self, items: list[Item], top: int = 0) -> list[Rect]:
        """Leaves the pixel rows above `top` as they are. Returns the areas that changed."""
        if items == self._items and top == self._top:
            return []
        renderings = [
            known or self.render(item) for item, known in zip(items, self._known(items), strict=True)
        ]
        differences = _differences(self._renderings, renderings)
        changed = [part for rendering in differences for part in rendering.parts or (rendering.area,)]
        visible = Rect(0, top, self.surface.width, self.surface.height - top)
        if top < self._top:
            changed.append(Rect(0, top, visible.w, self._top - top))
        dirty = _merged(changed, visible) if top <= self._top else [visible]
        self._items, self._renderings, self._top = items, renderings, top
        self._looked_up = (None, [])
        areas = [rendering.area for rendering in renderings]
        for area in dirty:
            self._repaint(area, [renderings[index] for index in area.collidelistall(areas)])
        self.surface.set_clip(None)
        return dirty

    def effort_for(self, items: list[Item]) -> float:
        """What it would take to render those that have never been seen, in letters."""
        return 0 if items == self._items else sum(map(_effort, self._unrendered(items).values()))

    def render_ahead(self, items: list[Item], effort: float) -> None:
        """Renders the first of those that have never been seen, so that they are ready when needed."""
        for number, item in enumerate(self._unrendered(items).values()):
            effort -= _effort(item)
            if number and effort < 0:
                return
            self.render(item)

    def within_budget(self, items: list[Item], effort: float) -> list[Item]:
        """Leaves out what would take more `effort` to render, dearest first. What was in its box stays."""
        late = set()
        for number, item in enumerate(sorted(self._unrendered(items).values(), key=_effort)):
            effort -= _effort(item)
            if number and effort < 0:
                late.add(_key(item))
        if not late:
            return items
        shown = {(type(item), item.box): item for item in self._items}
        kept = (
            item if isinstance(item, Panel) or _key(item) not in late else shown.get((type(item), item.box))
            for item in items
        )
        return [item for item in kept if item]

    def rect(self, box: Box) -> Rect:
        """Position and size are rounded apart, so that a moving thing keeps its size."""
        scale = self.scale
        x, y = self._left + box.x * scale, (box.y + self.spare) * scale
        return Rect(round(x), round(y), max(1, round(box.w * scale)), max(1, round(box.h * scale)))

    def render(self, item: Item) -> Rendering:
        rect = self.rect(item.box)
        if isinstance(item, Panel):
            return self._panel(item, rect)
        if isinstance(item, Text):
            return self._text(item, rect)
        if item.art is VEIL:
            return self._veil(rect, item.alpha)
        if isinstance(item.art, Backdrop):
            return self._on_ground(item, rect)
        return Rendering(rect, [(self._sprite(item, rect.size), rect, None, BLEND_PREMULTIPLIED)])

    def _known(self, items: list[Item]) -> list[Rendering | None]:
        """For each item, its rendering in the last picture. Most have kept their place in the list."""
        if items is not self._looked_up[0]:
            before = self._items
            known: list[Rendering | None] = [
                rendering if item == old else None
                for item, old, rendering in zip(items, before, self._renderings, strict=False)
            ]
            moved = {
                old: self._renderings[n] for n, old in enumerate(before) if n >= len(known) or not known[n]
            }
            known = [same or moved.get(item) for item, same in zip_longest(items, known)]
            self._looked_up = (items, known)
        return self._looked_up[1]

    def _unrendered(self, items: list[Item]) -> dict[Hashable, Text | Sprite]:
        new = (item for item, known in zip(items, self._known(items), strict=True) if not known)
        costly = (
            item for item in new if isinstance(item, Text) or (isinstance(item, Sprite) and _is_cached(item))
        )
        return {key: item for item in costly if (key := _key(item)) not in self._cache}

    def _repaint(self, area: Rect, renderings: list[Rendering]) -> None:
        surface = self.surface
        surface.set_clip(area)
        if not (renderings and renderings[0].is_ground):
            self._paint_ground(surface, area)
        for rendering in renderings:
            surface.blits(rendering.blits, False)

    def _paint_ground(self, surface: Surface, area: Rect) -> None:
        for x in range(area.left, area.right, self._ground.width):
            surface.blit(self._ground, (x, area.y), (0, area.y, area.right - x, area.h))

    def _sprite(self, item: Sprite, size: tuple[int, int]) -> Surface:
        solid = self._cached(_key(item), lambda: sprites.render_art(item.art, size))
        if item.alpha == 1:
            return solid
        return self._cached((_key(item), item.alpha), lambda: sprites.faded(solid, item.alpha))

    def _on_ground(self, item: Sprite, rect: Rect) -> Rendering:
        """Drawn into a copy of the ground, which is kept even while other scenes are shown."""
        if self._backdrop is None or self._backdrop[0] != item:
            picture = Surface((self.surface.width | 1, self.surface.height), 0, self.surface)
            self._paint_ground(picture, picture.get_rect())
            sprites.draw_art(picture.subsurface(rect.clip(picture.get_rect())), item.art)
            self._backdrop = (item, Rendering(self.surface.get_rect(), [(picture, (0, 0))], is_ground=True))
        return self._backdrop[1]

    def _veil(self, rect: Rect, alpha: float) -> Rendering:
        """From a tile, since a sprite as large as the screen would take many frames to render."""
        tile = self._cached((VEIL, alpha), lambda: sprites.faded(sprites.render_art(VEIL, _TILE), alpha))
        return Rendering(rect, [(*blit, BLEND_PREMULTIPLIED) for blit in _tiled(tile, rect)])

    def _text(self, item: Text, rect: Rect) -> Rendering:
        lines = self._cached(_key(item), lambda: lettering.render_text(item, self.scale))
        blits = [(line, line.get_rect(x=rect.x + x, y=rect.y + y)) for line, x, y in lines]
        areas = [area for _, area in blits] or [Rect(rect.topleft, (0, 0))]
        return Rendering(areas[0].unionall(areas), blits)

    def _panel(self, item: Panel, rect: Rect) -> Rendering:
        """Four corners from a circle, and plain fills between them: no size needs a sprite of its own."""
        x, y, w, h = rect
        r = min(round(item.radius * self.scale), w // 2, h // 2)
        edge = max(1, round(item.border * self.scale)) if item.border else 0
        if w == h <= 2 * r + 1:  # A dot, of which a page may have hundreds.
            return Rendering(rect, [(self._circle(w, edge, item.color), rect, None, BLEND_PREMULTIPLIED)])
        fills = [Rect(x + r, y, w - 2 * r, edge or r), Rect(x + r, y + h - (edge or r), w - 2 * r, edge or r)]
        if edge:
            fills += [Rect(x, y + r, edge, h - 2 * r), Rect(x + w - edge, y + r, edge, h - 2 * r)]
        else:
            fills.append(Rect(x, y + r, w, h - 2 * r))
        blits = self._filled(fills, item.color)
        corners = []
        if r:
            circle = self._circle(2 * r, edge, item.color)
            for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
                place = (x + right * (w - r), y + low * (h - r))
                blits.append((circle, place, (right * r, low * r, r, r), BLEND_PREMULTIPLIED))
                corners.append(Rect(place, (r, r)))
        return Rendering(rect, blits, fills + corners if edge and w * h > _LARGE_OUTLINE else ())

    def _circle(self, size: int, edge: int, color: Color) -> Surface:
        return self._cached((size, edge, color), lambda: sprites.render_circle(size, edge, color))

    def _filled(self, areas: list[Rect], color: Color) -> list[Any]:
        """Copies of a plain tile, because SDL takes ten times as long to fill a small area."""
        tile = self._cached(color, lambda: _plain(_TILE, color, self.surface))
        return [blit for area in areas for blit in _tiled(tile, area)]

    def _cached(self, key: Hashable, render: Callable[[], T]) -> T:
        if key in self._cache:
            self._cache.move_to_end(key)
        else:
            made = render()
            surfaces = [made] if isinstance(made, Surface) else [line.surface for line in made]
            pixels = 200 + sum(part.width * part.height for part in surfaces)  # Tiny entries cost memory too.
            self._cache[key] = (made, pixels)
            self._cached_pixels += pixels
            while self._cached_pixels > _CACHE_SCREENS * self.surface.width * self.surface.height:
                self._cached_pixels -= self._cache.popitem(last=False)[1][1]
        rendered: T = self._cache[key][0]
        return rendered


def _is_cached(item: Sprite) -> bool:
    return item.art is not VEIL and not isinstance(item.art, Backdrop)


def _key(item: Text | Sprite) -> Hashable:
    """All that decides how it is rendered."""
    return item.art if isinstance(item, Sprite) else item[1:], item.box.w, item.box.h


def _effort(item: Text | Sprite) -> float:
    """In letters."""
    if isinstance(item, Text):
        return _LETTERS_AN_ITEM + len(item.text) * item.size / _PLAIN_LETTER
    return _LETTERS_AN_ITEM + item.box.w * item.box.h / _AREA_LIKE_A_LETTER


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


def _tiled(tile: Surface, area: Rect) -> list[tuple[Any, ...]]:
    w, h = tile.size
    return [
        (tile, (x, y), (0, 0, min(w, area.right - x), min(h, area.bottom - y)))
        for y in range(area.top, area.bottom, h)
        for x in range(area.left, area.right, w)
    ]


def _plain(size: tuple[int, int], color: Color, like: Surface) -> Surface:
    surface = Surface(size, 0, like)
    surface.fill(color)
    return surface


def _ground(like: Surface) -> Surface:
    """A strip of it, since it changes only from top to bottom."""
    ground = Surface((_TILE[0], like.height), 0, like)
    for band in range(_GROUND_BANDS):
        top, bottom = (like.height * edge // _GROUND_BANDS for edge in (band, band + 1))
        ground.fill(mix(SKY, NIGHT, band / (_GROUND_BANDS - 1)), (0, top, ground.width, bottom - top))
    return ground


def _merged(areas: list[Rect], whole: Rect) -> list[Rect]:
    """Joins areas that overlap, unless that would take in more pixels than it saves painting twice."""
    merged: list[Rect] = []
    for area in areas:
        area = area.clip(whole)
        while (index := _worth_joining(area, merged)) is not None:
            area = area.union(merged.pop(index))
        if area:
            merged.append(area)
    return merged


def _worth_joining(area: Rect, others: list[Rect]) -> int | None:
    for index in area.collidelistall(others):
        other = others[index]
        both = area.union(other)
        if both.w * both.h <= area.w * area.h + other.w * other.h + _PIXELS_LIKE_AN_AREA:
            return index
    return None
