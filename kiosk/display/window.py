"""The window or the full screen, the display's mode, and the LED matrix that a laptop shows."""

import ctypes
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from math import prod
from pathlib import Path

import pygame
from pygame import Rect, Surface

from hardware.events import OFF, Frame
from kiosk.config.texts import Texts
from kiosk.display.painter import Painter, Screen
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import HEIGHT, WIDTH, Box
from kiosk.ui.theme import CARD_DIM, MUTED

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
    fitting = [size for size in (own, *offered) if prod(size) <= min(prod(own), 1.15 * prod(limit))]

    def keeps_shape(size: Size) -> bool:
        return abs(size[0] * own[1] / (size[1] * own[0]) - 1) < 0.12  # 16:9 passes for 16:10, 4:3 for 5:4.

    def distance(size: Size) -> int:
        excess = prod(size) - prod(limit)
        return 2 * excess if excess > 0 else -excess

    return max(fitting, key=lambda size: (keeps_shape(size), -distance(size)), default=own)


def set_refresh_rate(size: Size) -> None:
    """Asks for 60 Hz, because SDL keeps the old rate after a change of size: 30 Hz on a 4K television.

    pygame has no function for this, so the SDL that pygame has loaded is asked directly.
    """
    sdl = ctypes.CDLL(pygame.display.__file__)
    sdl.SDL_GetKeyboardFocus.restype = ctypes.c_void_p
    window = ctypes.c_void_p(sdl.SDL_GetKeyboardFocus())
    sdl.SDL_SetWindowDisplayMode(window, ctypes.byref(_DisplayMode(0, *size, HERTZ, None)))


PREVIEW_WIDTH = 280
"""The width of the panel beside the game, in the units of the stage."""

_MODULE = (4, 4, 10)
_DARK_LED = (34, 34, 46)


class MatrixPreview:
    def __init__(self, surface: Surface) -> None:
        self._painter = Painter(surface, PREVIEW_WIDTH, HEIGHT)
        self._shown: tuple[Frame, Texts] | None = None

    def show(self, frame: Frame, t: Texts) -> list[Rect]:
        if (frame, t) == self._shown:
            return []
        self._shown = (frame, t)
        canvas = Canvas(t)
        side = Box(10, 16, PREVIEW_WIDTH - 20, HEIGHT - 32)
        canvas.panel(side, CARD_DIM, 24)
        canvas.text(t("run.keyboard"), side.strip(570, 90, 14), 21, MUTED, heavy=False, lines=3)
        if frame.width:
            pitch = 220 / max(frame.width, frame.height)
            field = Box.around(side.cx, 330, pitch * frame.width, pitch * frame.height)
            canvas.text(t("run.matrix"), side.strip(field.y - 80, 40, 14), 26, MUTED)
            canvas.panel(field.inset(-10), _MODULE, 12)
            brightest = max(1, *map(max, frame.pixels))  # Dimmed LEDs still look bright.
            for n, pixel in enumerate(frame.pixels):
                red, green, blue = (channel * 255 // brightest for channel in pixel)
                y, x = divmod(n, frame.width)
                color = _DARK_LED if pixel == OFF else (red, green, blue)
                canvas.dot(field.x + (x + 0.5) * pitch, field.y + (y + 0.5) * pitch, pitch * 0.4, color)
        return self._painter.paint(canvas.items)


_LARGEST = (1920, 1080)  # A Pi could not paint all the pixels of a 4K television.
_CRASHES_BEFORE_SECOND_WAY = 2


@dataclass(frozen=True)
class WindowOptions:
    size: Size | None
    fullscreen: bool
    preview: bool
    """Whether the LED matrix is drawn beside the game."""
    crash_file: Path | None = None
    """Counts the starts that died while opening the display."""


class Window:
    def __init__(self, options: WindowOptions) -> None:
        """Opens the window in place of any earlier one, or raises `pygame.error`."""
        self._options = options
        self._targets: list[tuple[Box, int]] = []
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")  # Without it, a Pi 4 or 5 garbles the picture.
        pygame.display.init()
        driver = pygame.display.get_driver()
        # Without a display, SDL quietly picks a driver that shows nothing.
        if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise pygame.error("no video device")
        self.on_desktop = driver.lower() != "kmsdrm"
        self._set_mode(pygame.display.get_desktop_sizes()[0])
        pygame.display.set_caption("Projekttag-Kiosk")
        pygame.mouse.set_visible(options.preview)
        self.hertz = pygame.display.get_current_refresh_rate() or HERTZ
        self.lay_out()

    def __str__(self) -> str:
        return f"{self.size[0]}x{self.size[1]} at {self.hertz} Hz on {pygame.display.get_driver()}"

    def lay_out(self) -> None:
        """Divides the window between the game and the matrix. Call it again when the window was resized."""
        surface = pygame.display.get_surface()
        assert surface is not None
        self.size = surface.size
        scale = min(surface.width / (WIDTH + PREVIEW_WIDTH), surface.height / HEIGHT)
        side = round(scale * PREVIEW_WIDTH) if self._options.preview else 0
        self._game_width = left = surface.width - side
        self.screen = Screen(surface.subsurface(0, 0, left, surface.height))
        self._preview = MatrixPreview(surface.subsurface(left, 0, side, surface.height)) if side else None

    def show(self, canvas: Canvas, scene: object, now: float, leds: Frame | None = None) -> bool:
        """Shows the canvas and the LEDs, and returns whether the picture changed."""
        self._targets = canvas.targets
        changed = self.screen.show(canvas, scene, now)
        if self._preview and leds:
            changed += [area.move(self._game_width, 0) for area in self._preview.show(leds, canvas.t)]
        if changed:
            pygame.display.update(changed)
        return bool(changed)

    def button_at(self, point: tuple[int, int]) -> int | None:
        rect = self.screen.painter.rect
        return next((button for box, button in self._targets if rect(box).collidepoint(point)), None)

    def _set_mode(self, desktop: Size) -> None:
        if not self._options.fullscreen:
            width, height = self._options.size or (WIDTH, HEIGHT)
            side = round(min(width / WIDTH, height / HEIGHT) * PREVIEW_WIDTH) if self._options.preview else 0
            room = desktop if self._options.size else (desktop[0], desktop[1] - 80)  # For title and task bar.
            pygame.display.set_mode(_within((width + side, height), room), pygame.RESIZABLE)
        elif self.on_desktop:
            # A desktop keeps its mode, and a laptop's graphics chip enlarges the picture with ease.
            _cover_desktop(self._options.size or _within(desktop, _LARGEST), desktop)
        else:
            self._take_screen(desktop)

    def _take_screen(self, own: Size) -> None:
        """Takes the screen with a plain surface, of which SDL uploads only the changed rows, all opaque.

        pygame's SCALED would upload all of them, with an alpha of 0 that a Pi may show as black.
        """
        first_way = self._count_start() < _CRASHES_BEFORE_SECOND_WAY
        if not first_way:
            os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "opengles2"  # SDL's own choice is OpenGL.
        size = best_mode(own, pygame.display.list_modes(), self._options.size or _LARGEST)
        pygame.display.set_mode(size, pygame.FULLSCREEN)
        if first_way and size != own:
            set_refresh_rate(size)
        pygame.display.flip()
        if self._options.crash_file:
            self._options.crash_file.unlink(missing_ok=True)

    def _count_start(self) -> int:
        """Leaves a mark that only a successful start removes, and returns the number of earlier marks."""
        if self._options.crash_file is None:
            return 0
        with self._options.crash_file.open("ab") as marks:
            earlier = marks.tell()
            marks.write(b".")
        return earlier


def _cover_desktop(size: Size, desktop: Size) -> None:
    if size == desktop:
        pygame.display.set_mode(size, pygame.FULLSCREEN)
        return
    try:
        pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED, vsync=1)
    except pygame.error:  # Without a graphics driver there is no vsync to be had.
        pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED)
    if pygame.display.get_driver() == "x11":
        # SDL relies on the window manager to enlarge the window, and crops the picture if that fails.
        # So the window is given its size by hand, which only this deprecated call allows.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            window = pygame.Window.from_display_module()
        window.set_windowed()
        window.size, window.position = desktop, (0, 0)
        window.set_fullscreen(desktop=True)


def _within(size: Size, room: Size) -> Size:
    scale = min(1, room[0] / size[0], room[1] / size[1])
    return round(size[0] * scale), round(size[1] * scale)
