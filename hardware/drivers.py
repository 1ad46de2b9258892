"""Makes SPI transfers of frames, with luma's drivers.

luma writes into a list here and never touches a device or a pin. A driver therefore outlives any failure
of the bus, and is built once: each new one would blank the matrix and leave an exit hook behind.
"""

from collections.abc import Callable, Sequence
from typing import Any

from luma.led_matrix import const, device
from PIL import Image

from hardware.config import BLOCK, MatrixConfig, MatrixType
from hardware.events import OFF, Color, Frame
from hardware.layout import along_chain, colour_order, own_colour_order

_MILLIAMPS_PER_COLOUR = 20


class _Outbox:
    """Stands where luma expects a serial interface."""

    def __init__(self) -> None:
        self._transfers: list[bytes] = []

    def data(self, data: Sequence[int]) -> None:
        self._transfers.append(bytes(data))

    def cleanup(self) -> None:
        self._transfers.clear()

    def take(self) -> list[bytes]:
        taken, self._transfers = self._transfers, []
        return taken


class _PulsesOverSpi:
    """Stands where luma expects rpi_ws281x, which needs root, takes the sound's PWM and fails on a Pi 5.

    A bit becomes a short or a long pulse of four SPI bits. Every SPI byte thus ends low, and the gap that
    some controllers leave between bytes stretches no pulse.
    """

    WS2811_STRIP_GRB = None
    _PAIRS = (0b1000_1000, 0b1000_1110, 0b1110_1000, 0b1110_1110)
    _LATCH = bytes(120)  # 300 µs low

    def __init__(self, outbox: _Outbox, leds: int) -> None:
        self._outbox = outbox
        self._grb = bytearray(3 * leds)
        self._pulses = [bytes(self._PAIRS[byte >> n & 3] for n in (6, 4, 2, 0)) for byte in range(256)]

    def ws2811_led_set(self, _channel: object, led: int, rgb: int) -> None:
        red, green, blue = rgb.to_bytes(3)
        self._grb[3 * led : 3 * led + 3] = (green, red, blue)

    def ws2811_render(self, _leds: object) -> int:
        self._outbox.data(b"".join((self._LATCH, *(self._pulses[byte] for byte in self._grb), self._LATCH)))
        return 0

    def __getattr__(self, name: str) -> Callable[..., int]:
        """luma's other calls set up PWM and DMA. Zero tells it that they went well."""
        return lambda *_: 0


class Driver:
    def __init__(self, kind: MatrixType, leds: int) -> None:
        self._outbox = _Outbox()
        self._luma: Any
        if kind == "max7219":
            self._luma = device.max7219(self._outbox, width=BLOCK, height=leds // BLOCK)
        elif kind == "ws2812":
            self._luma = device.ws2812(_PulsesOverSpi(self._outbox, leds), cascaded=leds)
        elif kind == "apa102":
            self._luma = device.apa102(self._outbox, cascaded=leds)
        else:
            self._luma = device.unicornhathd(self._outbox)
        self._luma.contrast(255)  # Colours are dimmed before luma sees them.
        self._outbox.take()

    def transfers(self, config: MatrixConfig, frame: Frame, percent: int, *, set_up: bool) -> list[bytes]:
        """Returns the transfers that show the frame, at this `percent` of the configured brightness.

        With `set_up`, they also mend whatever state the chips are in.
        """
        leds = along_chain(config, frame)
        level = config.max_brightness * percent / 10_000
        if config.colour:
            self._show_colours(config, leds, level)
        else:
            self._show_dots(leds, level, set_up)
        transfers = self._outbox.take()
        if config.type == "apa102":
            transfers[-1] += bytes(4)  # Its common clone, the SK9822, shows a frame only after these.
        return transfers

    def _show_dots(self, leds: list[Color], level: float, set_up: bool) -> None:
        luma, registers = self._luma, const.max7219
        if set_up:
            for setting in ([registers.DISPLAYTEST, 0], [registers.SCANLIMIT, 7], [registers.DECODEMODE, 0]):
                luma.data(setting * luma.cascaded)
            luma.contrast(int(255 * level))
        luma.display(Image.frombytes("1", luma.size, bytes(led != OFF for led in leds), "raw", "1;8"))
        if set_up:
            (luma.show if level else luma.hide)()

    def _show_colours(self, config: MatrixConfig, leds: list[Color], level: float) -> None:
        milliamps = sum(map(sum, leds)) / 255 * _MILLIAMPS_PER_COLOUR
        if milliamps * level > config.max_milliamps:
            level = config.max_milliamps / milliamps
        # luma sends the data sheet's order, so each of its channels gets what belongs in that byte.
        own, wanted = own_colour_order(config), colour_order(config)
        channels = ["RGB".index(wanted[own.index(name)]) for name in "RGB"]
        data = bytes(int(led[channel] * level) for led in leds for channel in channels)
        self._luma.display(Image.frombytes("RGB", self._luma.size, data).convert(self._luma.mode))
