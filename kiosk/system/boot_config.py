"""What a matrix needs in the Pi's config.txt. The installer writes it, and `kiosk check` looks for it."""

from hardware.config import MatrixConfig

# WS2812 read their bits from the length of pulses, and before the Pi 5, SPI's speed follows the core clock.
_STEADY_CLOCKS = {
    "[pi3]": ["core_freq=250", "core_freq_min=250"],
    "[pi02]": ["core_freq=250", "core_freq_min=250"],
    "[pi4]": ["core_freq=500", "core_freq_min=500"],
}
_MODELS = {"[pi3]": ("Pi 3", "Module 3"), "[pi02]": ("Zero 2",), "[pi4]": ("Pi 4", "Module 4")}


def lines_for(matrix: MatrixConfig) -> list[str]:
    """For every model, so that the card can move to another Pi."""
    if matrix.type != "ws2812":
        return []
    return [*(line for section, lines in _STEADY_CLOCKS.items() for line in (section, *lines)), "[all]"]


def missing_lines(matrix: MatrixConfig, model: str, config: str) -> list[str]:
    """What the text of a config.txt fails to set for this model."""
    own = next((section for section, names in _MODELS.items() if any(name in model for name in names)), None)
    if matrix.type != "ws2812" or own is None:
        return []
    section, last_of = "[all]", {}
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            section = line
        elif section in ("[all]", own):
            last_of[line.partition("=")[0]] = line
    return [line for line in _STEADY_CLOCKS[own] if line not in last_of.values()]
