"""Chooses and sets the mode of a screen that the kiosk has to itself, as on a Pi."""

import ctypes
from collections.abc import Iterable

import pygame

Size = tuple[int, int]

HERTZ = 60


class _DisplayMode(ctypes.Structure):
    """SDL_DisplayMode."""

    _fields_ = (
        ("format", ctypes.c_uint32),
        ("w", ctypes.c_int),
        ("h", ctypes.c_int),
        ("refresh_rate", ctypes.c_int),
        ("driverdata", ctypes.c_void_p),
    )


def best_mode(own: Size, offered: Iterable[Size], limit: Size) -> Size:
    """The screen's own size, or else the one nearest to the limit that keeps the screen's shape.

    It may be slightly larger than the limit: on a wide screen without 720p, 1280x768 beats 1024x768.
    """
    fitting = [size for size in (own, *offered) if pixels(size) <= min(pixels(own), 1.15 * pixels(limit))]

    def keeps_shape(size: Size) -> bool:
        return abs(size[0] * own[1] / (size[1] * own[0]) - 1) < 0.12  # 16:9 passes for 16:10, 4:3 for 5:4.

    def distance(size: Size) -> int:
        excess = pixels(size) - pixels(limit)
        return 2 * excess if excess > 0 else -excess

    return max(fitting, key=lambda size: (keeps_shape(size), -distance(size)), default=own)


def pixels(size: Size) -> int:
    return size[0] * size[1]


def set_refresh_rate(size: Size) -> None:
    """After a change of size, SDL keeps the old rate: 30 Hz, if a Pi 4 has started with a 4K television.

    pygame has no function for this, so the SDL that pygame has loaded is asked directly.
    """
    sdl = ctypes.CDLL(pygame.display.__file__)
    sdl.SDL_GetKeyboardFocus.restype = ctypes.c_void_p
    window = ctypes.c_void_p(sdl.SDL_GetKeyboardFocus())
    sdl.SDL_SetWindowDisplayMode(window, ctypes.byref(_DisplayMode(0, *size, HERTZ, None)))
