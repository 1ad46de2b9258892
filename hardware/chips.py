"""LED chips in software: they read SPI bytes as their data sheets say, and know nothing of the drivers.

`receive` takes one transfer, and `leds` lists the colours along the wire. The configured cap counts as full
brightness, as it does to the eye.
"""

from hardware.config import BLOCK, MatrixConfig
from hardware.events import OFF, Color
from hardware.layout import chain, colour_order

LIT: Color = (255, 48, 32)
"""A one-colour LED at the configured cap."""


class _Max7219:
    _DECODE, _INTENSITY, _SCAN_LIMIT, _AWAKE, _TEST = 9, 10, 11, 12, 15

    def __init__(self, config: MatrixConfig) -> None:
        count = len(chain(config)) // BLOCK**2
        self._registers = [[0] * 16 for _ in range(count)]
        self._shifted = bytes(2 * count)
        self._cap = 255 * config.max_brightness // 100 // 16

    def receive(self, data: bytes, hertz: int) -> None:
        # The chips are one long shift register: what was sent first ends up in the farthest.
        self._shifted = (self._shifted + data)[len(data) :]
        pairs = zip(self._shifted[::2], self._shifted[1::2], strict=True)
        for registers, (address, value) in zip(reversed(self._registers), pairs, strict=True):
            registers[address & 15] = value

    def leds(self) -> list[Color]:
        return [led for registers in self._registers for led in self._block(registers)]

    def _block(self, registers: list[int]) -> list[Color]:
        if registers[self._TEST] & 1:
            return [LIT] * BLOCK**2
        scanned = (registers[self._SCAN_LIMIT] & 7) + 1 if registers[self._AWAKE] & 1 else 0
        # A digit in decode mode would show a seven-segment figure; here it is just lost.
        columns = [
            registers[1 + x] if x < scanned and not registers[self._DECODE] >> x & 1 else 0
            for x in range(BLOCK)
        ]
        duty = ((registers[self._INTENSITY] & 15) + 1) / (self._cap + 1)
        lit = _scaled(LIT, min(1, duty) ** 0.5)
        return [lit if column >> y & 1 else OFF for y in range(BLOCK) for column in columns]


class _ColourChips:
    """Reads the last transfer only when someone looks, since each one replaces the whole picture."""

    def __init__(self, config: MatrixConfig) -> None:
        self._count = len(chain(config))
        self._red, self._green, self._blue = (colour_order(config).index(name) for name in "RGB")
        self._gain = 255 / (255 * config.max_brightness // 100)
        self._data = b""
        self._hertz = 1

    def receive(self, data: bytes, hertz: int) -> None:
        self._data, self._hertz = data, hertz

    def _colour(self, three: bytes, level: float = 1) -> Color:
        return _scaled((three[self._red], three[self._green], three[self._blue]), self._gain * level)

    def _colours(self, data: bytes) -> list[Color]:
        return [self._colour(data[n : n + 3]) for n in range(0, min(len(data) // 3, self._count) * 3, 3)]


class _Ws2812(_ColourChips):
    def leds(self) -> list[Color]:
        """Measures the pulses on the line: one longer than 0.55 µs is a 1."""
        line = f"{int.from_bytes(self._data):b}"
        longest_zero = 0.55e-6 * self._hertz
        bits = "".join("01"[len(pulse) > longest_zero] for pulse in line.split("0") if pulse)
        return self._colours(bytes(int(bits[n : n + 8], 2) for n in range(0, len(bits) - 7, 8)))


class _Apa102(_ColourChips):
    _FULL = 15  # luma uses the lower half of the chip's 31 steps.

    def leds(self) -> list[Color]:
        if not self._data.startswith(bytes(4)):
            return []
        words = [self._data[n : n + 4] for n in range(4, len(self._data) - 3, 4)]
        return [self._colour(word[1:], (word[0] & 31) / self._FULL) for word in words if word[0] >= 0xE0]


class _UnicornHatHd(_ColourChips):
    def leds(self) -> list[Color]:
        return self._colours(self._data[1:]) if self._data.startswith(b"\x72") else []


def chips_for(config: MatrixConfig) -> _Max7219 | _Ws2812 | _Apa102 | _UnicornHatHd:
    if config.is_strip:
        return _Ws2812(config) if config.type == "ws2812" else _Apa102(config)
    return _UnicornHatHd(config) if config.colour else _Max7219(config)


def _scaled(colour: Color, factor: float) -> Color:
    red, green, blue = (min(255, round(value * factor)) for value in colour)
    return (red, green, blue)
