"""How buttons, lamps and matrix are wired. Pins have their BCM numbers."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from hardware.events import BUTTONS

Pin = Annotated[int, Meta(ge=0, le=27)]
MatrixType = Literal["max7219", "ws2812", "apa102", "unicornhathd", "none"]
ColourOrder = Literal["auto", "RGB", "RBG", "GRB", "GBR", "BRG", "BGR"]

BLOCK = 8
"""The side of the square that one MAX7219 drives."""
SPI_PINS = range(7, 12)
MOST_LEDS = 320
"""A WS2812 frame must not pause, so it has to fit into one SPI transfer of 4096 bytes."""
_EEPROM_PINS = (0, 1)
_PULLED_UP_PINS = (2, 3)


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the settings file."""


class ButtonsConfig(Section, frozen=True):
    """Both lists run from the left button to the right one. Either may be empty."""

    pins: tuple[Pin, ...] = (17, 27, 22, 23, 24, 25, 5)
    wired_to: Literal["ground", "3v3"] = "ground"
    normally_closed: bool = False
    encoder: tuple[Annotated[int, Meta(ge=0, le=127)], ...] = (0, 1, 2, 3, 4, 5, 6)
    debounce_ms: Annotated[int, Meta(ge=1, le=80)] = 25


class LampsConfig(Section, frozen=True):
    enabled: bool = False
    pins: tuple[Pin, ...] = (4, 12, 13, 16, 19, 20, 21)
    active_high: bool = True

    @property
    def used_pins(self) -> tuple[int, ...]:
        return self.pins if self.enabled else ()


class MatrixConfig(Section, frozen=True):
    type: MatrixType = "max7219"
    size: Annotated[str, Meta(pattern=r"^(auto|[0-9]{1,3}x[0-9]{1,3})\Z")] = "auto"
    rotate: Literal[0, 90, 180, 270] = 0
    mirror: bool = False
    snake: bool = False
    block_orientation: Literal[0, 90, -90, 180] = 0
    reverse_blocks: bool = False
    skip: Annotated[int, Meta(ge=0, le=100)] = 0
    gap: Annotated[int, Meta(ge=0, le=20)] = 0
    colour_order: ColourOrder = "auto"
    max_brightness: Annotated[int, Meta(ge=1, le=100)] = 30
    max_milliamps: Annotated[int, Meta(ge=100, le=20000)] = 800

    @property
    def dimensions(self) -> tuple[int, int]:
        """Width and height as a visitor sees them."""
        if self.type == "none":
            return (0, 0)
        if self.size == "auto":
            return (16, 16) if self.type == "unicornhathd" else (8, 8)
        width, height = self.size.split("x")
        return (int(width), int(height))

    @property
    def is_strip(self) -> bool:
        return self.type in ("ws2812", "apa102")

    @property
    def colour(self) -> bool:
        return self.type not in ("max7219", "none")


class Conflict(NamedTuple):
    """Settings that are each well-formed but cannot work. `values` fills in the explanation."""

    place: str
    cause: str
    values: dict[str, object]


def conflicts(buttons: ButtonsConfig, lamps: LampsConfig, matrix: MatrixConfig) -> list[Conflict]:
    return [
        *_list_conflicts(buttons, lamps),
        *_pin_conflicts(buttons, lamps, matrix),
        *_matrix_conflicts(matrix),
    ]


def spare_pins(lamps: LampsConfig, matrix: MatrixConfig) -> list[int]:
    """Where a button might be wired, leaving out what I2C and the serial port usually have."""
    taken = {*_EEPROM_PINS, *_PULLED_UP_PINS, 14, 15, *lamps.used_pins}
    return [pin for pin in range(28) if pin not in taken and (matrix.type == "none" or pin not in SPI_PINS)]


def _list_conflicts(buttons: ButtonsConfig, lamps: LampsConfig) -> Iterator[Conflict]:
    for place, numbers in (("buttons.pins", buttons.pins), ("buttons.encoder", buttons.encoder)):
        if numbers and len(numbers) != len(BUTTONS):
            yield Conflict(place, "not_seven", {"found": len(numbers)})
    if lamps.enabled and len(lamps.pins) != len(BUTTONS):
        yield Conflict("lamps.pins", "not_seven", {"found": len(lamps.pins)})
    if not buttons.pins and not buttons.encoder:
        yield Conflict("buttons.pins", "no_buttons", {})
    for number in sorted({n for n in buttons.encoder if buttons.encoder.count(n) > 1}):
        yield Conflict("buttons.encoder", "number_twice", {"number": number})


def _pin_conflicts(buttons: ButtonsConfig, lamps: LampsConfig, matrix: MatrixConfig) -> Iterator[Conflict]:
    users: dict[int, str] = {}
    for place, pins in (("buttons.pins", buttons.pins), ("lamps.pins", lamps.used_pins)):
        for pin in pins:
            if pin in users:
                yield Conflict(place, "pin_twice", {"pin": pin, "other": users[pin]})
            elif pin in SPI_PINS and matrix.type != "none":
                yield Conflict(place, "pin_spi", {"pin": pin})
            elif pin in _EEPROM_PINS:
                yield Conflict(place, "pin_reserved", {"pin": pin})
            elif pin in _PULLED_UP_PINS and place == "buttons.pins" and buttons.wired_to == "3v3":
                yield Conflict(place, "pin_pulled_up", {"pin": pin})
            users.setdefault(pin, place)


def _matrix_conflicts(matrix: MatrixConfig) -> Iterator[Conflict]:
    if matrix.type == "none":
        return
    width, height = matrix.dimensions
    size: dict[str, object] = {"size": matrix.size}
    if matrix.type == "max7219":
        if width % BLOCK or height % BLOCK or not 0 < width * height <= 16 * BLOCK * BLOCK:
            yield Conflict("matrix.size", "size_blocks", size)
    elif matrix.type == "unicornhathd":
        if (width, height) != (16, 16):
            yield Conflict("matrix.size", "size_fixed", size)
    elif width < 7 or height < 6:
        yield Conflict("matrix.size", "size_small", size)
    else:
        lines = width if matrix.rotate in (90, 270) else height
        leds = matrix.skip + width * height + matrix.gap * (lines - 1)
        if leds > MOST_LEDS:
            yield Conflict("matrix.size", "size_large", {"leds": leds, "most": MOST_LEDS})

    applies = {
        "block_orientation": matrix.type == "max7219",
        "reverse_blocks": matrix.type == "max7219",
        "snake": matrix.type != "unicornhathd",
        "skip": matrix.is_strip,
        "gap": matrix.is_strip,
        "colour_order": matrix.is_strip,
    }
    for name, applicable in applies.items():
        if not applicable and getattr(matrix, name) != getattr(MatrixConfig(), name):
            yield Conflict(f"matrix.{name}", "not_for_type", {"type": matrix.type})
