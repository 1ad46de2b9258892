"""The kiosk's own vector art, and QR codes, as SVG to put into a page."""

from functools import cache
from hashlib import sha256

import segno
from markupsafe import Markup

from hardware.events import Color
from kiosk.ui.art import Art, Block, Oval, Point, Polygon, Shape, Stroke, arc, art, star
from kiosk.ui.theme import NIGHT

SYMBOLS = {
    "prepare": art(
        Stroke(((20, 80), (76, 24)), 28, NIGHT),
        Polygon(((10, 70), (30, 90), (2, 98)), NIGHT),
        Stroke(((48, 18), (82, 52)), 7, None),
    ),
    "today": art(Polygon(((24, 8), (92, 50), (24, 92)), NIGHT)),
    "search": art(Stroke(arc(42, 42, 29, 0, 360), 14, NIGHT), Stroke(((66, 66), (88, 88)), 17, NIGHT)),
    "prizes": art(star(50, 54, 52, NIGHT)),
    "afterwards": art(
        Stroke(((50, 10), (50, 60)), 15, NIGHT),
        Stroke(((26, 40), (50, 64), (74, 40)), 15, NIGHT),
        Stroke(((14, 90), (86, 90)), 15, NIGHT),
    ),
}
"""For the tabs."""


@cache
def svg(art: Art) -> Markup:
    """It is hidden from screen readers, so words must stand beside it."""
    drawn = ""
    for shape in art.shapes:
        if shape.color is None:  # A hole in all that is drawn so far.
            hole = _element(shape, "#000")
            name = "hole-" + sha256(hole.encode()).hexdigest()[:8]
            mask = f'<mask id="{name}"><rect width="100" height="100" fill="#fff"/>{hole}</mask>'
            drawn = f'{mask}<g mask="url(#{name})">{drawn}</g>'
        else:
            drawn += _element(shape, _hex(shape.color))
    return Markup(f'<svg class="art" viewBox="0 0 100 100" aria-hidden="true">{drawn}</svg>')


def qr_code(content: str, title: str) -> Markup:
    code = segno.make(content, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr", lineclass=None))


def _element(shape: Shape, ink: str) -> str:
    match shape:
        case Oval(x, y, rx, ry):
            return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{rx:g}" ry="{ry:g}" fill="{ink}"/>'
        case Block(x, y, w, h, radius):
            return f'<rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" rx="{radius:g}" fill="{ink}"/>'
        case Polygon(points):
            return f'<polygon points="{_listed(points)}" fill="{ink}"/>'
        case Stroke(points, width):
            pen = f'stroke="{ink}" stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round"'
            return f'<polyline points="{_listed(points[:1] + points)}" fill="none" {pen}/>'
    return ""  # A glow is left out.


def _listed(points: tuple[Point, ...]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _hex(color: Color) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)
