"""The window or the full screen."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pygame

from hardware.events import Frame
from kiosk.display import modes
from kiosk.display.preview import PREVIEW_WIDTH, MatrixPreview
from kiosk.display.screen import Screen
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import HEIGHT, WIDTH

_LARGEST = (1920, 1080)  # A Pi could not paint all the pixels of a 4K television.
_CRASHES_BEFORE_SECOND_WAY = 2


class NoDisplay(Exception):
    pass


@dataclass(frozen=True)
class WindowOptions:
    size: tuple[int, int] | None
    fullscreen: bool
    preview: bool
    """Whether the LED matrix is drawn beside the game."""
    crash_file: Path | None = None
    """Counts the starts that died while opening the display."""


class Window:
    def __init__(self, options: WindowOptions) -> None:
        self._options = options
        self._canvas: Canvas | None = None
        self.uncovered = False
        try:
            self._open()
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplay(error) from error
        self.lay_out()
        self.hertz = pygame.display.get_current_refresh_rate() or modes.HERTZ

    def __str__(self) -> str:
        return f"{self.size[0]}x{self.size[1]} at {self.hertz} Hz on {pygame.display.get_driver()}"

    def lay_out(self) -> None:
        """To be called again when the window was resized."""
        surface = pygame.display.get_surface()
        assert surface is not None
        self.size = surface.size
        side = 0
        if self._options.preview:
            side = round(
                min(surface.width / (WIDTH + PREVIEW_WIDTH), surface.height / HEIGHT) * PREVIEW_WIDTH
            )
        self._game_width = surface.width - side
        self.screen = Screen(surface.subsurface(0, 0, self._game_width, surface.height))
        self._preview = (
            MatrixPreview(surface.subsurface(self._game_width, 0, side, surface.height)) if side else None
        )

    def show(self, canvas: Canvas, scene: object, now: float, leds: Frame | None = None) -> bool:
        """Returns whether the picture changed."""
        self._canvas = canvas
        changed = self.screen.show(canvas, scene, now)
        if self._preview and leds:
            changed += [area.move(self._game_width, 0) for area in self._preview.show(leds, canvas.t)]
        if self.uncovered:
            self.uncovered = False
            pygame.display.flip()
        elif changed:
            pygame.display.update(changed)
        return bool(changed)

    def button_at(self, point: tuple[int, int]) -> int | None:
        targets = self._canvas.targets if self._canvas else []
        return next(
            (button for box, button in targets if self.screen.painter.rect(box).collidepoint(point)), None
        )

    def _open(self) -> None:
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")  # Without it, a Pi 4 or 5 garbles the picture.
        pygame.display.init()
        driver = pygame.display.get_driver()
        # Without a display, SDL quietly picks a driver that shows nothing.
        if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise pygame.error("no video device")
        pygame.display.set_caption("Projekttag-Kiosk")
        desktop = pygame.display.get_desktop_sizes()[0]
        if driver.lower() == "kmsdrm" and self._options.fullscreen:
            self._take_screen(desktop)
        elif self._options.fullscreen:
            # A desktop keeps its mode, and a laptop's graphics chip enlarges the picture with ease.
            _cover_desktop(self._options.size or _within(desktop, _LARGEST), desktop)
        else:
            width, height = self._options.size or (WIDTH, HEIGHT)
            side = round(min(width / WIDTH, height / HEIGHT) * PREVIEW_WIDTH) if self._options.preview else 0
            room = desktop if self._options.size else (desktop[0], desktop[1] - 80)  # For title and task bar.
            pygame.display.set_mode(_within((width + side, height), room), pygame.RESIZABLE)
        pygame.mouse.set_visible(self._options.preview)

    def _take_screen(self, own: tuple[int, int]) -> None:
        """With a plain surface, SDL uploads only the rows that changed, and shows every pixel opaque.

        pygame's SCALED would upload all of them, with an alpha of 0 that a Pi may show as black.
        """
        first_way = self._count_start() < _CRASHES_BEFORE_SECOND_WAY
        if not first_way:
            os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "opengles2"  # SDL's own choice is OpenGL.
        size = modes.best_mode(own, pygame.display.list_modes(), self._options.size or _LARGEST)
        pygame.display.set_mode(size, pygame.FULLSCREEN)
        if first_way and size != own:
            modes.set_refresh_rate(size)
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


def _cover_desktop(size: tuple[int, int], desktop: tuple[int, int]) -> None:
    if size != desktop:
        with suppress(pygame.error):  # Without a graphics driver there is no vsync to be had.
            pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED, vsync=1)
            return
    pygame.display.set_mode(size, pygame.FULLSCREEN | (pygame.SCALED if size != desktop else 0))


def _within(size: tuple[int, int], room: tuple[int, int]) -> tuple[int, int]:
    scale = min(1, room[0] / size[0], room[1] / size[1])
    return round(size[0] * scale), round(size[1] * scale)
