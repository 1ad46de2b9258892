"""What a matrix needs in the Pi's config.txt. The installer writes it, and `kiosk check` looks for it."""

from typing import NamedTuple

from hardware.config import MatrixConfig


class _SteadyClock(NamedTuple):
    section: str
    models: tuple[str, ...]
    megahertz: int

    def lines(self) -> list[str]:
        return [f"core_freq={self.megahertz}", f"core_freq_min={self.megahertz}"]


# WS2812 read their bits from the length of pulses, and before the Pi 5, SPI's speed follows the core clock.
_STEADY_CLOCKS = (
    _SteadyClock("[pi3]", ("Raspberry Pi 3", "Raspberry Pi Compute Module 3"), 250),
    _SteadyClock("[pi02]", ("Raspberry Pi Zero 2",), 250),
    _SteadyClock("[pi4]", ("Raspberry Pi 4", "Raspberry Pi Compute Module 4"), 500),
)


def lines_for(matrix: MatrixConfig) -> list[str]:
    """For every model, so that the card can move to another Pi."""
    if matrix.type != "ws2812":
        return []
    return [*(line for clock in _STEADY_CLOCKS for line in (clock.section, *clock.lines())), "[all]"]


def missing_lines(matrix: MatrixConfig, model: str, config: str) -> list[str]:
    """What the text of a config.txt fails to set for this model."""
    clock = next((clock for clock in _STEADY_CLOCKS if model.startswith(clock.models)), None)
    if matrix.type != "ws2812" or clock is None:
        return []
    section, last_of = "[all]", {}
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            section = line
        elif section in ("[all]", clock.section):
            last_of[line.partition("=")[0]] = line
    return [line for line in clock.lines() if line not in last_of.values()]
