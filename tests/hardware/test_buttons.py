import itertools
import threading
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hardware.buttons import Debouncer
from hardware.config import ButtonsConfig, LampsConfig
from hardware.events import BUTTONS, Contact
from tests.hardware.fakes import Bench

pytestmark = pytest.mark.requirement("K2", "K3", "K4")


@pytest.mark.parametrize(
    "config",
    [
        ButtonsConfig(),
        ButtonsConfig(wired_to="3v3"),
        ButtonsConfig(normally_closed=True),
        ButtonsConfig(wired_to="3v3", normally_closed=True),
        ButtonsConfig(pins=(2, 3, 6, 26, 18, 14, 15)),
        ButtonsConfig(pins=(), encoder=(11, 9, 7, 5, 3, 1, 0)),
    ],
)
def test_each_button_gives_one_press_however_it_is_wired(config):
    bench = Bench(config)
    assert bench.wait(1) == []
    for button in BUTTONS:
        assert bench.tap(button) == [(button, True), (button, False)]


def test_a_press_shows_without_delay():
    bench = Bench()
    bench.rig.set_button(3, True)
    assert bench.wait(0) == [(3, True)]


@pytest.mark.parametrize("length", [0, 0.005, 0.046])
def test_no_tap_is_too_short(length):
    bench = Bench()
    bench.rig.set_button(3, True)
    bench.now += length
    bench.rig.set_button(3, False)
    assert bench.wait(0.1) == [(3, True), (3, False)]


def test_chatter_on_the_way_down_and_up_is_one_press():
    bench = Bench()
    edges = []
    for final in (True, False):
        for level in (final, not final) * 5 + (final,):
            bench.rig.set_button(5, level)
            edges += bench.wait(0.002)
        edges += bench.wait(0.08)
    assert edges == [(5, True), (5, False)]


def test_presses_during_a_slow_frame_keep_their_order_and_times():
    bench = Bench()
    for button, down in ((1, True), (2, True), (1, False), (2, False), (1, True), (1, False)):
        bench.now += 0.25
        bench.rig.set_button(button, down)
    edges = bench.rig.poll(9)
    assert [edge.button for edge in edges] == [1, 2, 1, 2, 1, 1]
    assert [edge.at for edge in edges] == [0.25, 0.5, 0.75, 1, 1.25, 1.5]


@given(st.lists(st.tuples(st.integers(0, 2), st.booleans(), st.integers(0, 60)), max_size=60))
def test_any_chatter_gives_alternating_spaced_changes_that_end_at_the_true_level(events):
    debouncer, now, changes, levels = Debouncer(25), 0, [], {}
    for pin, down, pause in events:
        now += pause
        levels[Contact("pin", pin)] = down
        changes += debouncer.feed(Contact("pin", pin), down, now)
    changes += debouncer.settle(now + 25)
    assert [at for _, _, at in changes] == sorted(at for _, _, at in changes)
    for contact, level in levels.items():
        own = [(down, at) for who, down, at in changes if who == contact]
        assert [down for down, _ in own] == [n % 2 == 0 for n in range(len(own))]
        assert len(own) % 2 == level
        assert all(later[1] - earlier[1] >= 25 for earlier, later in itertools.pairwise(own))


def test_a_pin_and_the_encoder_share_a_button():
    bench = Bench()
    bench.rig.set_button(1, True)
    bench.rig.encoder(0, True)
    assert bench.wait(0.1) == [(1, True)]
    bench.rig.set_button(1, False)
    assert bench.wait(0.1) == []
    bench.rig.encoder(0, False)
    assert bench.wait(0.1) == [(1, False)]


def test_unplugging_the_encoder_lets_go_of_its_buttons_only():
    bench = Bench()
    bench.rig.set_button(7, True)
    bench.rig.encoder(1, True)
    bench.wait(0.1)
    bench.rig.encoder(2, True)
    bench.rig.encoder_unplugged()
    assert sorted(bench.wait(0.1)) == [(2, False), (3, False), (3, True)]
    bench.rig.encoder(1, True)
    assert bench.wait(0.1) == [(2, True)]


def test_an_unknown_encoder_button_is_a_stranger_for_one_poll():
    bench = Bench()
    bench.rig.encoder(9, True)
    assert (bench.wait(0.1), bench.rig.stranger) == ([], True)
    assert (bench.wait(0.1), bench.rig.stranger) == ([], False)


def test_listening_hears_pins_that_the_settings_do_not_name():
    bench = Bench(ButtonsConfig(pins=(6, 27, 22, 23, 24, 25, 26)))
    bench.rig.rewire(ButtonsConfig())
    assert bench.tap(1) == []
    bench.rig.listen()
    bench.wait()
    assert bench.tap(1) + bench.tap(2) == []
    bench.rig.encoder(11, True)
    bench.wait()
    assert bench.rig.heard() == [Contact("pin", 6), Contact("pin", 27), Contact("encoder", 11)]
    assert bench.rig.heard() == []


def test_rewiring_lets_go_of_a_held_button_and_its_release_presses_nothing():
    bench = Bench()
    bench.rig.set_button(1, True)
    bench.wait(0.1)
    bench.rig.rewire(ButtonsConfig(pins=ButtonsConfig().pins[::-1]))
    assert bench.wait(0.1) == [(1, False)]
    bench.rig.set_button(1, False)
    assert bench.wait(0.1) == []
    assert bench.tap(1) == [(7, True), (7, False)]


def test_the_mock_has_no_threads_and_rigs_do_not_share_pins():
    before = set(threading.enumerate())
    one, other = Bench(), Bench()
    one.rig.set_button(1, True)
    assert (one.wait(), other.wait()) == ([(1, True)], [])
    assert set(threading.enumerate()) <= before


def test_memory_stays_flat():
    bench = Bench(lamps=LampsConfig(enabled=True))

    def play():
        for n in range(1000):
            bench.tap(n % 7 + 1)
            bench.rig.light(frozenset({n % 7 + 1}))

    play()
    tracemalloc.start()
    play()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000


@pytest.mark.parametrize("active_high", [True, False])
def test_lamps_start_dark_follow_the_keys_and_end_dark(active_high):
    bench = Bench(lamps=LampsConfig(enabled=True, active_high=active_high))
    assert bench.rig.lit() == set()
    bench.rig.light(frozenset({1, 6}))
    assert bench.rig.lit() == {1, 6}
    bench.rig.close()
    assert bench.rig.lit() == set()


def test_rewired_lamps_keep_shining():
    lamps = LampsConfig(enabled=True)
    bench = Bench(lamps=lamps)
    bench.rig.light(frozenset({1}))
    bench.rig.rewire(replace(lamps, pins=lamps.pins[::-1]))
    bench.wait()
    assert bench.rig.lit() == {7}
