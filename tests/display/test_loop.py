"""The frame loop on a display that shows nothing, where a picture takes as long as the test says."""

import logging
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import pygame
import pytest
from PIL import Image, ImageChops

from kiosk.display.loop import FrameMeter, Loop
from kiosk.display.window import Window, WindowOptions


def meter_after(milliseconds, *, seconds=90, hertz=60, typical=True):
    """The frames take these times in turn."""
    meter = FrameMeter("1920x1080", hertz, 0)
    for frame in range(seconds * 30):
        meter.note(frame / 30, frame / 30 + milliseconds[frame % len(milliseconds)] / 1000, typical=typical)
    return meter


def test_only_steadily_late_frames_are_an_overload():
    assert meter_after([17, 33]).overloaded
    assert meter_after([900], seconds=31).overloaded
    assert not meter_after([17] * 20 + [400]).overloaded
    assert not meter_after([33], hertz=30).overloaded
    assert not meter_after([33], typical=False).overloaded
    assert not meter_after([33], seconds=30).overloaded


def test_frame_times_are_logged_seldom_unless_they_are_bad(caplog):
    caplog.set_level(logging.INFO)
    meter_after([5], seconds=700)
    assert len(caplog.messages) == 2
    caplog.clear()
    meter_after([5, 5, 5, 40], seconds=200)
    assert len(caplog.messages) == 3
    assert caplog.messages[0].endswith("450 late; median 5.0 ms, 99th percentile 40.0 ms, worst 40.0 ms")


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize(("chosen", "at_the_end"), [(None, (1280, 720)), ((1920, 1080), (1920, 1080))])
def test_a_slow_machine_steps_down_after_the_game_unless_a_size_was_chosen(
    machine, monkeypatch, chosen, at_the_end
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    monkeypatch.setattr(pygame.time, "Clock", mock.Mock)
    machine.begin("connect4", "duel")
    sizes = []

    def show_slowly(window, *_):
        machine.clock.now += 0.2
        sizes.append(window.screen.painter.surface.size)
        if len(sizes) == 280:
            machine.ctx.home()
        return True

    monkeypatch.setattr(Window, "show", show_slowly)
    monkeypatch.setattr(pygame.display, "quit", hang_up := mock.Mock(wraps=pygame.display.quit))
    stop = SimpleNamespace(is_set=lambda: len(sizes) == 290)
    with closing(Loop(machine.clock, stop, service=False)) as loop:
        options = WindowOptions(chosen, fullscreen=True, preview=False)
        loop.play(machine.app, options, mock.Mock(), machine.rig.set_button, lambda: None)
        hang_up.assert_not_called()  # A busy desktop may refuse the next connection.
    assert sizes == [(1920, 1080)] * 280 + [at_the_end] * 10


def test_f11_switches_a_laptop_to_full_screen_and_back(machine, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    full = []

    def press_f11(*_):
        full.append(pygame.display.is_fullscreen())
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=pygame.K_F11))

    monkeypatch.setattr(Window, "show", press_f11)
    with closing(Loop(machine.clock, SimpleNamespace(is_set=lambda: len(full) == 3), service=False)) as loop:
        options = WindowOptions(None, fullscreen=False, preview=True)
        loop.play(machine.app, options, mock.Mock(), machine.rig.set_button, lambda: None)
    assert full == [False, True, False]


FIRST_PICTURES = """
import os, pygame, time
from kiosk.cli.main import main
from kiosk.display.window import Window

def show(*arguments, show=Window.show, numbers=iter(range(9))):
    show(*arguments)
    pygame.image.save(pygame.display.get_surface(), f"{(number := next(numbers))}.bmp")
    if number == 3:
        os._exit(0)

Window.show, time.monotonic = show, lambda: 5.0
main(["run", "--size", "640x360"])
"""


def test_the_app_with_hardware_takes_over_the_first_picture_unseen(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    subprocess.run([sys.executable, "-c", FIRST_PICTURES], cwd=tmp_path, check=True, timeout=120)
    first, *later = (Image.open(tmp_path / f"{number}.bmp").convert("RGB") for number in range(4))
    assert first.getpixel((710, 20)) != (0, 0, 0)  # The panel for the LEDs is there before they are.
    for picture in later:
        assert ImageChops.difference(first, picture).crop((0, 0, 640, 360)).getbbox() is None
