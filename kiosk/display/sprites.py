"""Renders vector art with smooth edges. The results have premultiplied alpha."""

import io
import math
from itertools import pairwise, product
from typing import NamedTuple

import pygame

from hardware.events import Color
from kiosk.ui.art import Art, Block, Glow, Oval, Picture, Point, Polygon, Shape, Stroke

_CLEAR, _HALF = (0, 0, 0, 0), (128, 128, 128, 128)
_GLOW_PIXELS, _GLOW_RINGS = 96, 64
_MANY_BLOCKS = 50
_SMALL_PIXELS = 64
"""Up to this size a picture is drawn four times as large, else twice. Other factors darken the colours."""


class Piece(NamedTuple):
    """Pixels, and where they go, from the top left of their item's box."""

    surface: pygame.Surface
    x: int
    y: int


def cropped(surface: pygame.Surface, x: int = 0, y: int = 0) -> Piece:
    """Cuts off the empty margin, which would be blended and repainted in every frame."""
    ink = surface.get_bounding_rect()
    return Piece(surface.subsurface(ink).copy(), x + ink.x, y + ink.y)


def render_art(art: Art, size: tuple[int, int]) -> pygame.Surface:
    if isinstance(art, Picture):
        return pygame.transform.smoothscale(pygame.image.load(io.BytesIO(art.png)).premul_alpha(), size)
    if len(art.shapes) > _MANY_BLOCKS and all(isinstance(shape, Block) for shape in art.shapes):
        return draw_art(pygame.Surface(size, pygame.SRCALPHA), art)  # A QR code is better with hard edges.
    if not is_glow(art) and max(size) > _SMALL_PIXELS:
        return _from_twice_the_size(art, *size)
    # A glow has no edges, so it can be enlarged.
    drawn = (_GLOW_PIXELS, _GLOW_PIXELS) if is_glow(art) else (4 * size[0], 4 * size[1])
    return pygame.transform.smoothscale(draw_art(pygame.Surface(drawn, pygame.SRCALPHA), art), size)


def is_glow(art: Art) -> bool:
    return bool(art.shapes) and all(isinstance(shape, Glow) for shape in art.shapes)


def draw_art(surface: pygame.Surface, art: Art) -> pygame.Surface:
    """Draws the art over the whole surface, with hard edges."""
    for shape in art.shapes:
        _draw(surface, shape, surface.width / 100, surface.height / 100)
    return surface


def render_circle(size: int, border: int, color: Color) -> pygame.Surface:
    """Renders a dot. Its quarters also serve as the corners of a panel."""
    factor, half = 4 if size <= _SMALL_PIXELS else 2, (size + 1) // 2
    large = pygame.Surface((half * factor,) * 2, pygame.SRCALPHA)
    whole = pygame.Rect((0, 0), (size * factor,) * 2)
    pygame.draw.ellipse(large, color, whole)
    if 0 < 2 * border < size:
        pygame.draw.ellipse(large, _CLEAR, whole.inflate((-2 * border * factor,) * 2))
    quarter = pygame.transform.smoothscale(large, (half, half))  # This is slow, so it is done just once.
    circle = pygame.Surface((size, size), pygame.SRCALPHA)
    for right, low in product((False, True), repeat=2):
        place = (right * (size - half), low * (size - half))
        circle.blit(pygame.transform.flip(quarter, right, low), place, special_flags=pygame.BLEND_RGBA_MAX)
    return circle


def faded(piece: Piece, alpha: float) -> Piece:
    mask = pygame.Surface(piece.surface.size, pygame.SRCALPHA)
    mask.fill((round(255 * alpha),) * 4)
    mask.blit(piece.surface, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return piece._replace(surface=mask)


def _from_twice_the_size(art: Art, width: int, height: int) -> pygame.Surface:
    """Averages each pair of rows with a blit first, because `smoothscale` takes much longer for that."""
    memory = bytearray(16 * width * height)
    large = pygame.image.frombuffer(memory, (2 * width, 2 * height), "BGRA")
    draw_art(large, art)
    # Read with twice its width, the picture has its even rows on the left and its odd ones on the right.
    even, odd = (pygame.image.frombuffer(memory, (4 * width, height), "BGRA") for _ in range(2))
    even.fill(_HALF, special_flags=pygame.BLEND_RGBA_MULT)
    even.blit(odd, (-2 * width, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return pygame.transform.smoothscale(even.subsurface(0, 0, 2 * width, height), (width, height))


def _draw(surface: pygame.Surface, shape: Shape, sx: float, sy: float) -> None:
    def rect(x: float, y: float, w: float, h: float) -> pygame.Rect:
        return pygame.Rect(round(x * sx), round(y * sy), round(w * sx), round(h * sy))

    def oval(x: float, y: float, rx: float, ry: float, color: tuple[int, ...]) -> None:
        pygame.draw.ellipse(surface, color, rect(x - rx, y - ry, 2 * rx, 2 * ry))

    def polygon(*points: Point) -> None:
        pygame.draw.polygon(surface, ink, [(x * sx, y * sy) for x, y in points])

    ink = shape.color or _CLEAR
    match shape:
        case Oval(x, y, rx, ry):
            oval(x, y, rx, ry, ink)
        case Block(x, y, w, h, radius):
            pygame.draw.rect(surface, ink, rect(x, y, w, h), border_radius=round(radius * min(sx, sy)))
        case Polygon(points):
            polygon(*points)
        case Stroke(points, width):
            for x, y in points:
                oval(x, y, width / 2, width / 2, ink)
            for (x0, y0), (x1, y1) in pairwise(points):
                stretch = width / 2 / (math.hypot(x1 - x0, y1 - y0) or 1)
                dx, dy = (y0 - y1) * stretch, (x1 - x0) * stretch
                polygon((x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy))
        case Glow(x, y, inner, outer, color):
            for step in range(1, _GLOW_RINGS + 1):
                radius, strength = outer + (inner - outer) * step / _GLOW_RINGS, (step / _GLOW_RINGS) ** 2
                oval(x, y, radius, radius, tuple(round(value * strength) for value in (*color, 255)))
