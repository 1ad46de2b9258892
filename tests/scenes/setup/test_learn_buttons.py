import pytest

from hardware.config import ButtonsConfig, LampsConfig
from hardware.events import BUTTONS
from kiosk.scenes.setup.buttons import PATIENCE, LearnButtons

pytestmark = pytest.mark.requirement("K3")

ENCODER = (11, 2, 9, 0, 5, 7, 3)


def learn(machine):
    machine.ctx.push(LearnButtons(machine.ctx))
    machine.wait(0.1)


def tap_encoder(machine, *numbers):
    for number in numbers:
        for down in (True, False):
            machine.rig.encoder(number, down)
            machine.wait(0.3)


def test_buttons_on_other_pins_in_another_order_are_learned(make_machine):
    built = (26, 5, 25, 6, 22, 27, 17)
    machine = make_machine(settings=f"[buttons]\npins = {list(built)}")
    machine.ctx.prefer(buttons=ButtonsConfig())
    machine.rig.rewire(ButtonsConfig())
    learn(machine)
    machine.play("123")
    assert machine.shows("Now button 4") and machine.shows("GPIO 26")
    machine.play("4567")
    assert machine.scene == "learn_buttons" and "keep" in machine.key_ids
    machine.press(4)
    assert (machine.scene, machine.ctx.settings.buttons.pins) == ("attract", built)


def test_an_unknown_encoder_is_learned_and_still_known_after_a_restart(machine):
    learn(machine)
    tap_encoder(machine, *ENCODER, ENCODER[3])
    machine.restart()
    assert machine.rig.buttons == ButtonsConfig(encoder=ENCODER)
    machine.rig.encoder(9, True)
    machine.wait(0.1)
    assert machine.rig.down == {3}


def test_a_button_counts_once_and_pins_do_not_mix_with_the_encoder(machine):
    learn(machine)
    machine.play("121")
    assert machine.shows("That one is button 1 already")
    tap_encoder(machine, 8)
    assert machine.shows("All seven must be on the pins")
    machine.press(3)
    assert machine.shows("Now button 4")


@pytest.mark.parametrize("pressed", ["", "76", "7654321"])
@pytest.mark.parametrize("way_out", ["wait", "escape"])
def test_leaving_keeps_the_old_wiring(machine, pressed, way_out):
    learn(machine)
    machine.play(pressed)
    machine.wait(PATIENCE) if way_out == "wait" else machine.key("escape")
    assert machine.scene == "attract"
    machine.down(1)
    assert (machine.rig.down, machine.ctx.settings.buttons) == ({1}, ButtonsConfig())


def test_a_slip_is_mended_by_starting_again(machine):
    learn(machine)
    machine.play("1324567" + "1" + "1234567" + "4")
    assert (machine.scene, machine.ctx.settings.buttons) == ("attract", ButtonsConfig())


def test_lamps_are_switched_on_and_sorted(make_machine):
    built = LampsConfig(enabled=True, pins=(21, 12, 4, 20, 19, 13, 16))
    machine = make_machine(settings=f"[lamps]\nenabled = true\npins = {list(built.pins)}")
    machine.ctx.prefer(lamps=LampsConfig())
    machine.rig.rewire(LampsConfig())
    learn(machine)
    machine.play("1234567")
    machine.choose("lamps")
    for _ in BUTTONS:
        assert machine.shows("Press the button that is lit")
        (lit,) = machine.rig.lit()
        machine.play(str(lit))
    assert (machine.scene, machine.ctx.settings.lamps) == ("attract", built)


def test_lamps_are_not_offered_where_their_pins_are_taken(make_machine):
    machine = make_machine(settings="[buttons]\npins = [4, 27, 22, 23, 24, 25, 5]")
    learn(machine)
    machine.play("1234567")
    assert machine.key_ids == ["again", "keep", "back"]


def test_an_unknown_encoder_opens_the_lesson_by_itself_on_a_new_pi(machine):
    machine.ctx.on_pi = True
    tap_encoder(machine, 11)
    assert machine.scene == "learn_buttons"
    tap_encoder(machine, *ENCODER, ENCODER[3])
    assert (machine.scene, machine.rig.buttons.encoder) == ("attract", ENCODER)
