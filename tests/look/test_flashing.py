"""Nothing flashes more than three times a second. docs/screens.md says what counts as a flash."""

from functools import cache
from random import Random

import numpy as np
import pygame
import pytest

from kiosk.display.painter import Screen
from kiosk.framework.game import DEMO_SECONDS, load_games
from kiosk.framework.scene import Scene
from kiosk.scenes.visitor import stall
from kiosk.scenes.visitor.attract import slides
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import WHITE
from tests.environment import FULL_CHECKS
from tests.look.eyes import luminance
from tests.tools.tour import walk as tour

RATE = 20
MOST_FLASHES = 3
SWING = 0.1
MATRICES = ((8, 8, False), (8, 8, True), (32, 8, False))
PATCHES = (16, 9)


@cache
def _screen():
    return Screen(pygame.Surface((320, 180), 0, 32))


def _look(machine):
    """The luminance of every patch of the screen, and of every LED."""
    screen, scene = _screen(), machine.app.scene
    screen.show(machine.app.draw(), scene, machine.clock.now)
    pixels = pygame.surfarray.pixels3d(screen.painter.surface)[::4, ::4]
    seen = {"screen": luminance(pixels).reshape(PATCHES[0], 5, PATCHES[1], 5).mean(axis=(1, 3)).ravel()}
    for matrix in MATRICES:
        leds = Leds(*matrix, machine.ctx.palette)
        scene.draw_leds(leds)
        seen[matrix] = luminance(leds.frame().pixels)
    return seen


def _flashes(film):
    """The most flashes that any one light makes within a second."""
    darkest = brightest = film[0]
    heading, turns = np.zeros(len(darkest)), []
    for light in film[1:]:
        rises = (heading <= 0) & (light - darkest >= SWING)
        falls = (heading >= 0) & (brightest - light >= SWING)
        heading = np.where(rises, 1, np.where(falls, -1, heading))
        darkest = np.where(falls, light, np.minimum(darkest, light))
        brightest = np.where(rises, light, np.maximum(brightest, light))
        turns.append(rises | falls)
    return np.lib.stride_tricks.sliding_window_view(turns, RATE, axis=0).sum(axis=2).max() / 2


def flashing(machine, seconds):
    """The displays that flash too often while the time passes."""
    looks = []
    for _ in range(round(seconds * RATE)):
        looks.append(_look(machine))
        machine.wait(1 / RATE)
    counts = {display: _flashes([look[display] for look in looks]) for display in looks[0]}
    return {display: count for display, count in counts.items() if count > MOST_FLASHES}


@pytest.mark.parametrize("route", tour.SAMPLE)
def test_no_stop_of_the_tour_flashes(tmp_path, route):
    found = {stop: flashing(machine, tour.LINGER) for stop, machine in tour.walk(tmp_path, [route])}
    assert {stop: displays for stop, displays in found.items() if displays} == {}


def test_the_attract_loop_does_not_flash(machine):
    assert flashing(machine, sum(page.seconds for page in slides(machine.ctx)) + 2) == {}


def test_a_win_and_its_celebration_do_not_flash(machine):
    machine.begin("connect4", "duel")
    machine.play("121212")
    machine.press(1)
    assert flashing(machine, 15) == {}


def test_a_turkey_does_not_flash(machine):
    machine.begin("bowling")
    machine.play("7575")
    machine.play("75", pause=0)
    assert flashing(machine, 5) == {}


def _led_flashes(show, size, seconds):
    film = []
    for frame in range(seconds * RATE):
        leds = Leds(*size, colour=False)
        show(leds, frame / RATE)
        film.append(luminance(leds.frame().pixels))
    return _flashes(film)


@pytest.mark.parametrize("size", [(7, 6), (8, 8), (16, 16), (32, 8)])
@pytest.mark.parametrize(
    "show", [Leds.fireworks, stall.light_parade, lambda leds, now: leds.write("1. Willi Illing", now)]
)
def test_the_matrix_animations_move_but_do_not_flash(show, size):
    assert 0 < _led_flashes(show, size, stall.PARADE_SECONDS) <= MOST_FLASHES


@pytest.mark.parametrize("game", load_games(), ids=lambda game: game.id)
def test_other_demos_than_the_tours_do_not_flash_either(game):
    for seed in range(12 if FULL_CHECKS else 3):
        assert 0 < _led_flashes(game.demo(Random(seed)).draw_leds, (8, 8), DEMO_SECONDS) <= MOST_FLASHES


class Blinker(Scene):
    def __init__(self, ctx, hertz):
        super().__init__(ctx)
        self._hertz = hertz

    @property
    def _lit(self):
        return self.now * self._hertz % 1 < 0.5

    def draw(self, canvas):
        if self._lit:
            canvas.panel(Box(300, 300, 60, 60), WHITE)

    def draw_leds(self, leds):
        if self._lit:
            leds.set(2, 2, WHITE)


@pytest.mark.parametrize(("hertz", "caught"), [(2.5, set()), (4, {"screen", *MATRICES})])
def test_a_small_blinker_is_caught_if_it_is_too_quick(machine, hertz, caught):
    machine.ctx.push(Blinker(machine.ctx, hertz))
    assert set(flashing(machine, 2)) == caught
