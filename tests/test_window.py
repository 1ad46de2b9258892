"""The kiosk in a real window under Xvfb, with real key and mouse events."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import ImageGrab

from kiosk.config.texts import Texts
from kiosk.games.connect4.pictures import HOVER_ROW
from kiosk.games.connect4.surroundings import layout
from kiosk.ui.canvas import Canvas
from kiosk.ui.keybar import key_centre
from kiosk.ui.theme import STANDARD
from tests.environment import exhaustive, tool

PATIENCE = 60
PAUSE = 0.3
"""From letting go of one button to pressing the next."""
CANVAS = Canvas(Texts("en"))


def on_disc(column, row):
    """A pixel of a disc's plain rim."""
    disc = layout(CANVAS).at(column, row)
    return round(disc.cx + 0.41 * disc.w), round(disc.cy)


def buttons_for(machine, *key_ids):
    """Which buttons lead along these keys, found out on a kiosk without a window."""
    buttons = []
    for key_id in key_ids:
        buttons.append(next(b for b, key in machine.app.scene.keys().items() if key.id == key_id))
        machine.choose(key_id)
    return buttons


class Desktop:
    """Runs one kiosk. It learns of the scene as systemd does, and waits for what it expects to see."""

    def __init__(self, exits):
        self._exits = exits
        self.folder = Path(
            exits.enter_context(tempfile.TemporaryDirectory())
        )  # A socket's path must be short.
        self._news = exits.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self._news.bind(str(self.folder / "notify"))
        self._news.settimeout(PATIENCE)
        self._xdotool = tool("xdotool")
        server = self._start(
            [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1560x720x24"], stdout=subprocess.PIPE
        )
        self.display = ":" + server.stdout.readline().decode().strip()
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith(("SDL_", "WAYLAND"))
        }
        self.env |= {"DISPLAY": self.display, "NOTIFY_SOCKET": str(self.folder / "notify")}

    def start_kiosk(self, *arguments):
        command = [sys.executable, "-m", "kiosk", "run", *map(str, arguments)]
        self.kiosk = self._start(command, env=self.env, stdout=subprocess.PIPE)

    def xdo(self, *words):
        subprocess.run([self._xdotool, *map(str, words)], env=self.env, check=True, timeout=PATIENCE)

    def await_status(self, status):
        deadline = time.monotonic() + PATIENCE
        while f"STATUS={status}" not in self._news.recv(4096).decode().splitlines():
            assert time.monotonic() < deadline, f"the kiosk never got to {status}"

    def await_colour(self, point, near):
        deadline = time.monotonic() + PATIENCE
        while max(abs(a - b) for a, b in zip(self._pixel(point), near, strict=True)) > 45:
            assert time.monotonic() < deadline, f"{point} never became {near}"

    def press(self, button):
        self.xdo("keydown", button, "sleep", 0.1, "keyup", button, "sleep", PAUSE)

    def drop(self, column, seat):
        """One press, while the last disc is still falling. It lets go once the disc shows over the column."""
        self.xdo("keydown", column)
        self.await_colour(on_disc(column, HOVER_ROW), STANDARD.players[seat])
        self.xdo("keyup", column, "sleep", PAUSE)

    def _pixel(self, point):
        return ImageGrab.grab(xdisplay=self.display).getpixel(point)[:3]

    def _start(self, command, **options):
        process = self._exits.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        self._exits.callback(process.kill)
        return process


@pytest.fixture
def desktop():
    with ExitStack() as exits:
        yield Desktop(exits)


@exhaustive
@pytest.mark.requirement("K3", "K4", "C1", "C8")
def test_a_duel_by_mouse_and_keyboard_is_on_the_board_afterwards(desktop, kiosk, machine):
    game, duel = buttons_for(machine, "connect4", "duel")
    desktop.start_kiosk("--size", "1280x720")
    desktop.await_status("attract")
    desktop.xdo("mousemove", round(key_centre(game)), 660, "click", 1)
    desktop.await_status("modes")
    desktop.xdo("sleep", PAUSE)
    desktop.press(duel)
    desktop.await_status("start")
    desktop.xdo("type", "Mia\tBen\r")
    desktop.await_status("leaderboard")
    desktop.press(4)
    desktop.await_status("connect4")
    for move, column in enumerate((1, 2, 1, 2, 1, 2)):
        desktop.drop(column, move % 2)
    desktop.await_colour(on_disc(2, 2), STANDARD.players[1])
    desktop.await_colour((1324, 426), (255, 48, 32))  # The first disc's LED, beside the game.
    desktop.drop(1, 0)
    desktop.await_status("result")
    desktop.kiosk.terminate()
    assert (desktop.kiosk.wait(PATIENCE), desktop.kiosk.stdout.read()) == (0, b"")
    assert json.loads(kiosk("scores", "--json").stdout)[0] == {
        "rank": 1,
        "name": "Mia",
        "score": 27,
        "games": 1,
    }


@exhaustive
def test_a_hammered_green_starts_a_game_and_several_keys_at_once_lead_to_bowling_together(desktop):
    desktop.start_kiosk("--size", "1280x720")
    desktop.await_status("attract")
    desktop.xdo(*("keydown", 4, "sleep", 0.08, "keyup", 4, "sleep", 0.15) * 3)
    desktop.await_status("connect4")
    desktop.xdo("key", "Escape")
    desktop.await_status("pause")
    desktop.press(7)
    desktop.await_status("attract")
    desktop.xdo("keydown", 2, 3, 5, "sleep", 0.1, "keyup", 2, 3, 5)
    desktop.await_status("join")


@pytest.mark.requirement("K1")
@exhaustive
def test_the_service_explains_broken_settings_on_the_screen_and_starts_once_they_are_mended(desktop):
    settings = desktop.folder / "kiosk.toml"
    settings.write_text("[sound]\nvolme = 3")
    desktop.start_kiosk("--hardware", "pi", "--config", settings)
    desktop.await_status("cannot start")
    desktop.await_colour((830, 170), (255, 209, 48))
    settings.write_text('[buttons]\npins = []\n[matrix]\ntype = "none"')
    desktop.await_status("attract")
    desktop.xdo("mousemove", 600, 300, "key", "Escape", "alt+F4", "ctrl+c", "ctrl+q", "1")
    desktop.await_status("modes")


def test_a_smaller_picture_fills_a_desktop_that_does_not_enlarge_the_window(desktop):
    """Xvfb has no window manager. The key on the right is the first thing that cropping would take."""
    desktop.start_kiosk("--fullscreen", "--size", "1040x480")
    desktop.await_status("attract")
    desktop.await_colour((round(key_centre(7)) + 14, 600), STANDARD.button(7))


def test_the_service_plays_on_without_a_display(desktop):
    settings = desktop.folder / "kiosk.toml"
    settings.write_text('[buttons]\npins = []\n[matrix]\ntype = "none"')
    desktop.env |= {"DISPLAY": "", "SDL_VIDEODRIVER": "x11"}
    desktop.start_kiosk("--hardware", "pi", "--config", settings)
    desktop.await_status("no display")
    desktop.kiosk.terminate()
    assert desktop.kiosk.wait(PATIENCE) == 0
