"""Who gets into the helper menu."""

import pytest

from kiosk.actions.erasing import erase
from kiosk.scenes.helper.pin import choose_pins, make_missing_pins, pins_of, set_pin
from tests.scenes.helper.test_helper import PIN, try_pin


@pytest.fixture
def pi(make_machine):
    """Its helpers have the PIN 3517, and its organiser has 6241."""
    machine = make_machine(settings=PIN, on_pi=True)
    set_pin(machine.ctx, "organiser", "6241")
    return machine


def test_the_gesture_and_the_pin_open_it_and_nothing_shows_the_pin(make_machine):
    machine = make_machine(settings=PIN)
    machine.hold(1, 7, seconds=3.1)
    still = machine.app.draw().items, machine.rig.seen()
    machine.down(3)
    assert (machine.app.draw().items, machine.rig.seen()) == still
    machine.wait(0.1)
    machine.up(3)
    machine.play("517", pause=0)
    assert machine.scene == "helper"


def test_without_a_pin_the_buttons_cannot_open_it(machine):
    machine.hold(1, 7, seconds=3.1)
    assert machine.shows("No PIN is set")
    assert set(machine.key_ids) == {"back"}


def test_on_a_pi_the_keyboard_cannot_skip_the_pin(machine):
    machine.ctx.on_pi = True
    machine.key("f2")
    assert machine.scene == "helper_pin"


def test_wrong_tries_lock_it_for_longer_and_longer_even_across_a_restart(make_machine):
    machine = make_machine(settings=PIN)
    try_pin(machine, "1111" * 3)
    assert machine.shows("in 30 s")
    machine.wait(31)
    try_pin(machine, "1111")
    assert machine.shows("in 60 s")
    machine.restart()
    machine.hold(1, 7, seconds=3.1)
    assert machine.shows("Too many wrong tries")
    machine.choose("back")
    machine.duel("Mia", "Ben")
    assert machine.scene == "result"
    machine.wait(60)
    try_pin(machine, "3517")
    assert machine.scene == "helper"


def test_on_a_laptop_f2_asks_for_one_of_two_pins_that_the_kiosk_has_made(machine):
    make_missing_pins(machine.ctx)
    made = pins_of(machine.ctx)
    machine.restart()
    machine.ctx.cabinet.replayed = False
    make_missing_pins(machine.ctx)
    for role in ("helper", "organiser"):
        machine.key("f2")
        assert machine.scene == "helper_pin"
        machine.play(made[role], pause=0)
        assert (machine.scene, machine.ctx.role) == ("helper", role)
        machine.choose("back")


def test_a_replay_needs_no_pin_unless_the_settings_have_one(make_machine):
    machine = make_machine()
    make_missing_pins(machine.ctx)
    machine.key("f2")
    assert machine.scene == "helper"
    machine.config.write_text(PIN)
    machine.restart()
    machine.key("f2")
    assert machine.scene == "helper_pin"


def test_the_helpers_pin_opens_neither_erasing_nor_what_hands_out_names(pi):
    try_pin(pi, "3517")
    assert not erase.allowed(pi.ctx)
    pi.choose("stick")
    assert not {"write", "page"} & set(pi.key_ids)
    pi.choose("locked")
    try_pin(pi, "6241")
    pi.choose("stick")
    assert {"write", "page"} <= set(pi.key_ids)


def test_a_pi_with_one_pin_has_the_organisers_chosen_and_leaves_the_old_one_to_the_helpers(make_machine):
    machine = make_machine(settings=PIN, on_pi=True)
    try_pin(machine, "3517")
    for refused in ("1111", "2345", "3517", "62416242"):
        machine.play(refused, pause=0)
        assert (machine.scene, machine.ctx.settings.organiser_pin) == ("choose_pin", "")
    machine.play("62416241", pause=0)
    assert machine.shows("get the PIN 3517")
    machine.choose("go")
    assert (machine.scene, machine.ctx.role) == ("helper", "organiser")
    machine.restart()
    assert pins_of(machine.ctx) == {"organiser": "6241", "helper": "3517"}


def test_a_pin_that_is_changed_in_the_settings_counts_whatever_its_length(pi):
    set_pin(pi.ctx, "helper", "2461")
    pi.config.write_text('helper.pin = "135724"')
    pi.restart()
    for pin, role in (("135724", "helper"), ("6241", "organiser")):
        try_pin(pi, pin)
        assert (pi.scene, pi.ctx.role) == ("helper", role)
        pi.choose("back")


def test_the_helpers_pin_buys_no_endless_guesses_at_the_organisers(pi):
    for _ in range(2):
        try_pin(pi, "1111" * 2 + "3517")
        pi.choose("back")
    try_pin(pi, "1111")
    assert pi.shows("Too many wrong tries")


def test_a_new_pin_replaces_the_lost_one_and_ends_a_lock(pi):
    try_pin(pi, "1111" * 3)
    choose_pins(pi.ctx, lambda: None)
    pi.wait(1)
    pi.play("73527352", pause=0)
    pi.restart()
    try_pin(pi, "6241")
    assert pi.scene == "helper_pin"
    pi.play("7352", pause=0)
    assert (pi.scene, pi.ctx.role) == ("helper", "organiser")
