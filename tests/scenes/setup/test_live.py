from unittest.mock import Mock

import pytest

from hardware.events import BUTTONS
from kiosk.scenes.setup.live import TestPage


def opened(machine):
    machine.ctx.push(TestPage(machine.ctx))
    machine.wait(0.1)
    return machine


def test_buttons_show_while_down_and_are_counted_with_a_sound(machine):
    opened(machine).down(2)
    machine.down(3)
    assert machine.texts().count("pressed") == 2
    machine.up(2)
    machine.up(3)
    machine.wait(1)
    machine.play("123456")
    assert machine.shows("6 of 7") and "good" in machine.state()["sounds"]
    machine.play("7")
    assert machine.shows("7 of 7") and "win" in machine.state()["sounds"]


def test_lamps_light_in_turn(make_machine):
    machine = opened(make_machine(settings="[lamps]\nenabled = true"))
    for button in BUTTONS:
        machine.state()
        assert machine.rig.lit() == {button}
        machine.wait(0.7)


def test_the_matrix_shows_the_colour_that_the_screen_names(make_machine):
    machine = opened(make_machine(settings='[matrix]\ntype = "ws2812"\nsize = "7x6"'))
    for name, colour in (("red", "#ff0000"), ("green", "#00ff00"), ("blue", "#0000ff")):
        machine.wait(2.5)
        assert machine.shows(f"should show: {name}")
        assert machine.state()["matrix"] == [[colour] * 7] * 6


def test_a_fault_is_shown_until_it_is_gone(machine, monkeypatch):
    assert opened(machine).shows("No fault")
    with monkeypatch.context() as patch:
        patch.setattr(machine.rig.module, "writebytes2", Mock(side_effect=OSError("EIO")))
        machine.wait(3)
        machine.state()
        assert machine.shows("The LED matrix cannot be reached (EIO)")
    machine.wait(3)
    machine.state()
    assert machine.shows("No fault")


@pytest.mark.parametrize("leave", [lambda m: m.hold(5), lambda m: m.wait(46), lambda m: m.key("escape")])
def test_ways_out(make_machine, leave):
    machine = opened(make_machine(settings='[matrix]\ntype = "none"', lang="de"))
    assert machine.shows("keine LED-Matrix")
    leave(machine)
    assert machine.scene == "attract"
