"""Finds a matrix's wiring with a few questions, each with at most four answers.

A MAX7219 of 16x16 can be built in 96 ways. Rather than trying them in turn, the first LEDs on the wire
are lit, and only those ways remain which would show what the helper says they see.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hardware.config import BLOCK, MatrixConfig
from hardware.events import OFF, Color, Frame
from hardware.layout import along_chain, as_seen, chain, colour_order, own_colour_order
from kiosk.ui.theme import WHITE


class Question(NamedTuple):
    sent: Frame
    answers: dict[Frame, list[MatrixConfig]]
    """What may be seen when `sent` goes out in the first remaining way, and which ways explain it."""


def ways(matrix: MatrixConfig) -> list[MatrixConfig]:
    """Every way to build a matrix of this type and size, the plainest first."""
    blocks = matrix.type == "max7219"
    several = blocks and matrix.dimensions != (BLOCK, BLOCK)
    options: dict[str, tuple[object, ...]] = {
        "mirror": (False, True),
        "snake": (False, True)
        if matrix.is_strip or (blocks and min(matrix.dimensions) > BLOCK)
        else (False,),
        "reverse_blocks": (False, True) if several else (False,),
        "rotate": (0, 180, 90, 270),
        "block_orientation": (0, -90, 90, 180) if several else (0,),
    }
    distinct: dict[tuple[int | None, ...], MatrixConfig] = {}
    for values in itertools.product(*options.values()):
        way = replace(matrix, **dict(zip(options, values, strict=True)))
        distinct.setdefault(chain(way), way)
    orders = ["auto"]
    if matrix.is_strip:
        every = ("".join(order) for order in itertools.permutations("RGB"))
        orders += [order for order in every if order != own_colour_order(matrix)]
    return [replace(way, colour_order=order) for order in orders for way in distinct.values()]


def ask(remaining: list[MatrixConfig]) -> Question | None:
    """None when only one way is left."""
    wiring = remaining[0]
    for sent in _probes(wiring):
        answers: dict[Frame, list[MatrixConfig]] = {}
        leds = along_chain(wiring, sent)
        for way in remaining:
            shown = {colour: _recoloured(colour, wiring, way) for colour in set(leds)}
            answers.setdefault(as_seen(way, [shown[led] for led in leds]), []).append(way)
        if len(answers) > 1:
            return Question(sent, dict(sorted(answers.items(), reverse=True)))
    return None


def _probes(wiring: MatrixConfig) -> Iterator[Frame]:
    width, height = wiring.dimensions
    line = height if wiring.rotate in (90, 270) else width
    if wiring.type == "max7219":
        block = BLOCK**2
        counts = [block, 1, 5, *range(2 * block, width * height, block)]
    else:
        counts = [1, 4, line + 3]
    for count in counts:
        yield _first(wiring, count, WHITE)
    for colour in ((255, 0, 0), (0, 255, 0)):
        yield _first(wiring, line, colour)


def _first(wiring: MatrixConfig, count: int, colour: Color) -> Frame:
    width, height = wiring.dimensions
    lit = set([index for index in chain(wiring) if index is not None][:count])
    return Frame(width, height, tuple(colour if index in lit else OFF for index in range(width * height)))


def _recoloured(colour: Color, sent_as: MatrixConfig, built_as: MatrixConfig) -> Color:
    on_wire = [colour["RGB".index(name)] for name in colour_order(sent_as)]
    red, green, blue = (on_wire[colour_order(built_as).index(name)] for name in "RGB")
    return (red, green, blue)
