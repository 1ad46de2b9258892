"""A scene in which every player has a button."""

from collections import Counter
from functools import partial

import pytest

from hardware.events import BUTTONS
from kiosk.api import Key, Scene, Sharing


class Race(Scene):
    name = "race"
    sharing = Sharing.BUTTON_EACH

    def __init__(self, match):
        super().__init__(match.ctx)
        self.match = match
        self.players = BUTTONS
        self.steps, self.releases, self.times = Counter(), Counter(), []

    def keys(self):
        return {button: Key(f"run{button}", "", partial(self._run, button)) for button in self.players}

    def released(self, button):
        self.releases[button] += 1

    def draw(self, canvas):
        pass

    def _run(self, button):
        self.steps[button] += 1
        self.times.append(self.pressed_at)


@pytest.fixture
def race(machine):
    machine.begin("connect4", "duel")
    machine.ctx.go(scene := Race(machine.app.scene.match))
    machine.wait(1)
    machine.state()
    return scene


def test_seven_presses_within_a_tenth_of_a_second_all_count(machine, race):
    for _ in range(5):
        for edge in (machine.down, machine.up):
            for button in BUTTONS:
                edge(button)
                machine.wait(0.01)
    machine.wait(0.1)
    assert race.steps == race.releases == dict.fromkeys(BUTTONS, 5)
    assert "refused" not in machine.state()["sounds"]


def test_each_press_acts_and_shows_in_its_own_frame(machine, race):
    for button in BUTTONS:
        before = machine.app.draw().items, machine.rig.seen()
        machine.down(button)
        assert (race.steps[button], race.times[-1]) == (1, pytest.approx(race.now))
        assert machine.app.draw().items != before[0]
        machine.wait(0.05)
        machine.app.draw()
        assert machine.rig.seen() != before[1]


def test_a_held_button_disturbs_nobody(machine, race):
    machine.down(3)
    machine.wait(0.2)
    texts = machine.texts()
    for _ in range(6):
        machine.wait(2)
        machine.hold(2, seconds=0.8)  # Elsewhere it would stand in for its stuck neighbour.
    assert (machine.scene, race.steps, machine.texts()) == ("race", {3: 1, 2: 6}, texts)


def test_the_outer_buttons_do_not_call_the_helper_even_after_the_game(machine, race):
    machine.down(1)
    machine.down(7)
    machine.wait(4)
    assert (machine.scene, race.steps) == ("race", {1: 1, 7: 1})
    machine.ctx.home()
    machine.wait(4)
    assert machine.scene == "attract"


def test_a_button_without_a_player_is_refused_and_never_thought_dead(machine, race):
    for _ in range(15):
        machine.play("123456", pause=0)
    assert machine.ctx.presses.defects == {}
    race.players = BUTTONS[:-1]
    machine.press(7)
    assert 7 not in race.steps and "refused" in machine.state()["sounds"]


def test_escape_still_opens_the_pause_menu(machine, race):
    machine.key("escape")
    assert machine.scene == "pause"
