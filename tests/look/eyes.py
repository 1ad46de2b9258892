"""How colours are seen: their brightness, and what is left of them with red-green blindness.

Where a function takes colours, one will do as well as a whole array of them.
"""

import numpy as np

# For linear RGB at full severity, from Machado, Oliveira and Fernandes (2009).
BLINDNESS = {
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
}
# From linear RGB to CIE XYZ, each row divided by its value for white.
_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def luminance(colors):
    """From 0 for black to 1 for white."""
    return _LINEAR[np.asarray(colors)] @ _XYZ[1]


def contrast(light, other):
    """The ratio of WCAG 2 between two luminances, from 1 to 21."""
    return (np.maximum(light, other) + 0.05) / (np.minimum(light, other) + 0.05)


def seen_with(blindness, colors):
    light = _LINEAR[np.asarray(colors)] @ np.transpose(BLINDNESS[blindness])
    return np.searchsorted(_LINEAR, light).clip(0, 255).astype(np.uint8)


def difference(color, other):
    """The distance in CIELAB. About 2 can just be noticed side by side; black to white is 100."""

    def lab(rgb):
        parts = _XYZ @ _LINEAR[np.asarray(rgb)]
        x, y, z = np.where(parts > 0.008856, np.cbrt(parts), 7.787 * parts + 16 / 116)
        return np.array((116 * y - 16, 500 * (x - y), 200 * (y - z)))

    return np.linalg.norm(lab(color) - lab(other))
