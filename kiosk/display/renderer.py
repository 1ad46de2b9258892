"""Turns single items into pixels for one screen, and keeps those that are dear to make."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pygame import BLEND_PREMULTIPLIED, Rect, Surface

from hardware.events import Color
from kiosk.display import lettering, sprites
from kiosk.ui.art import Backdrop
from kiosk.ui.canvas import VEIL, Item, Panel, Sprite, Text
from kiosk.ui.geometry import Box
from kiosk.ui.theme import NIGHT, SKY, mix

T = TypeVar("T", Surface, list[sprites.Piece])

_CACHE_SCREENS = 1.25  # Rendered sprites and texts may take as much memory as this many screens.
_GROUND_COLORS = [mix(SKY, NIGHT, band / 37) for band in range(38)]
# These widths are odd. With aligned rows SDL writes past the processor's cache, which slows down all that
# is painted on top.
_TILE, _GROUND_WIDTH = (481, 96), 241
_LARGE_OUTLINE = 60_000  # An outline around fewer pixels is quicker to repaint in one piece.


@dataclass(eq=False, slots=True)
class Rendering:
    """An item in pixels: what it covers, and the blits that paint it."""

    area: Rect
    blits: Sequence[Any]
    parts: Sequence[Rect] = ()
    """The pieces of an outline. Only they are repainted, since it leaves most of its area as it is."""
    is_ground: bool = False


class Renderer:
    def __init__(self, surface: Surface, width: float, height: float) -> None:
        """The stage of `width` by `height` units is centred on the surface, as large as it fits."""
        self.surface = surface
        self.scale = min(surface.width / width, surface.height / height)
        self.spare = (surface.height / self.scale - height) / 2
        self._left = (surface.width - width * self.scale) / 2
        self._ground = _filled(Surface((_GROUND_WIDTH, surface.height), 0, surface), _GROUND_COLORS)
        self._backdrop: tuple[Sprite, Rendering] | None = None
        self._cache: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._cached_pixels = 0

    def rect(self, box: Box) -> Rect:
        """Turns a box into pixels.

        Position and size are rounded apart, so that a moving thing keeps its size.
        """
        scale, (x, y, w, h) = self.scale, box
        x, y = self._left + x * scale, (y + self.spare) * scale
        return Rect(round(x), round(y), round(w * scale) or 1, round(h * scale) or 1)

    def render(self, item: Item) -> Rendering:
        rect = self.rect(item.box)
        if isinstance(item, Panel):
            return self._panel(item, rect)
        if isinstance(item, Text):
            lines = self._cached(render_key(item), lambda: lettering.render_text(item, self.scale))
            return _placed(lines, rect)
        if item.art is VEIL:
            return self._veil(rect, item.alpha)
        if isinstance(item.art, Backdrop):
            return self._on_ground(item, rect)
        return _placed(self._sprite(item, rect.size), rect, None, BLEND_PREMULTIPLIED)

    def unrendered(self, items: Iterable[Item]) -> dict[Hashable, Text | Sprite]:
        """The texts and sprites that are not kept from before, each by its `render_key`."""
        return {
            key: item
            for item in items
            if not isinstance(item, Panel) and (key := render_key(item)) not in self._cache and _is_kept(item)
        }

    def ground(self, area: Rect) -> list[Any]:
        """The blits that paint what lies behind all items."""
        strip, starts = self._ground, range(area.left, area.right, self._ground.width)
        return [(strip, (x, area.y), (0, area.y, area.right - x, area.h)) for x in starts]

    def _sprite(self, item: Sprite, size: tuple[int, int]) -> list[sprites.Piece]:
        key = render_key(item)
        solid = self._cached(key, lambda: [sprites.cropped(sprites.render_art(item.art, size))])
        if item.alpha == 1:
            return solid
        return self._cached((key, item.alpha), lambda: [sprites.faded(solid[0], item.alpha)])

    def _on_ground(self, item: Sprite, rect: Rect) -> Rendering:
        """Draws a backdrop into a copy of the ground, which is kept even while other scenes are shown."""
        if self._backdrop is None or self._backdrop[0] != item:
            picture = Surface(self.surface.size, 0, 8)  # With a palette, it takes a quarter of the memory.
            picture.set_palette([*_GROUND_COLORS, *{shape.color or NIGHT for shape in item.art.shapes}])
            _filled(picture, _GROUND_COLORS)
            sprites.draw_art(picture.subsurface(rect.clip(picture.get_rect())), item.art)
            self._backdrop = (item, Rendering(self.surface.get_rect(), [(picture, (0, 0))], is_ground=True))
        return self._backdrop[1]

    def _veil(self, rect: Rect, alpha: float) -> Rendering:
        """Makes the veil from a tile, since a sprite of the whole screen would take many frames to render."""
        tile = self._sprite(Sprite(Box(0, 0, *_TILE), VEIL, alpha), _TILE)[0].surface
        return Rendering(rect, [(*blit, BLEND_PREMULTIPLIED) for blit in _tiled(tile, rect)])

    def _panel(self, item: Panel, rect: Rect) -> Rendering:
        """Makes a panel from a circle's quarters and plain fills, so that no size needs its own sprite."""
        x, y, w, h = rect
        r = min(round(item.radius * self.scale), w // 2, h // 2)
        edge = max(1, round(item.border * self.scale)) if item.border else 0
        if w == h <= 2 * r + 1:  # Dots take one blit, since a page may have hundreds.
            return Rendering(rect, [(self._circle(w, edge, item.color), rect, None, BLEND_PREMULTIPLIED)])
        fills = [Rect(x + r, y, w - 2 * r, edge or r), Rect(x + r, y + h - (edge or r), w - 2 * r, edge or r)]
        if edge:
            fills += [Rect(x, y + r, edge, h - 2 * r), Rect(x + w - edge, y + r, edge, h - 2 * r)]
        else:
            fills.append(Rect(x, y + r, w, h - 2 * r))
        # Copies of a plain tile do the filling, because SDL takes ten times as long to fill a small area.
        tile = self._cached(item.color, lambda: _filled(Surface(_TILE, 0, self.surface), [item.color]))
        blits = [blit for fill in fills for blit in _tiled(tile, fill)]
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

    def _cached(self, key: Hashable, render: Callable[[], T]) -> T:
        if key in self._cache:
            self._cache.move_to_end(key)
        else:
            made = render()
            surfaces = [made] if isinstance(made, Surface) else [piece.surface for piece in made]
            pixels = 200 + sum(part.width * part.height for part in surfaces)  # Tiny entries cost memory too.
            self._cache[key] = (made, pixels)
            self._cached_pixels += pixels
            while self._cached_pixels > _CACHE_SCREENS * self.surface.width * self.surface.height:
                self._cached_pixels -= self._cache.popitem(last=False)[1][1]
        rendered: T = self._cache[key][0]
        return rendered


def render_key(item: Text | Sprite) -> Hashable:
    """All that decides how it is rendered."""
    return item.art if isinstance(item, Sprite) else item[1:], item.box[2:]


def _is_kept(item: Text | Sprite) -> bool:
    return isinstance(item, Text) or not (item.art is VEIL or isinstance(item.art, Backdrop))


def _placed(pieces: list[sprites.Piece], box: Rect, *blend: int | None) -> Rendering:
    areas = {one: Rect(box.x + x, box.y + y, *one.size) for one, x, y in pieces if one.width}
    first, *others = areas.values() or [Rect(box.topleft, (0, 0))]
    return Rendering(first.unionall(others), [(one, area, *blend) for one, area in areas.items()])


def _tiled(tile: Surface, area: Rect) -> list[tuple[Any, ...]]:
    w, h = tile.size
    return [
        (tile, (x, y), (0, 0, min(w, area.right - x), min(h, area.bottom - y)))
        for y in range(area.top, area.bottom, h)
        for x in range(area.left, area.right, w)
    ]


def _filled(surface: Surface, colors: list[Color]) -> Surface:
    """Fills the surface with a band of each colour, from the top down."""
    for band, color in enumerate(colors):
        top, bottom = (surface.height * edge // len(colors) for edge in (band, band + 1))
        surface.fill(color, (0, top, surface.width, bottom - top))
    return surface
