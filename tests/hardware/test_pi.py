"""`open_pi` with gpiozero's real lgpio factory, on stand-ins for lgpio and spidev."""

import functools
import os
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins import local

from hardware import pi
from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.events import Edge
from hardware.faults import RETRY_SECONDS, Unavailable
from hardware.mock import MockModule
from kiosk.config.texts import LANGUAGES, Texts
from tests.hardware.fakes import install_lgpio, lit_in, picture

pytestmark = pytest.mark.requirement("K1", "K2")

PI_5 = 0xD04170
LAMPS = LampsConfig(enabled=True)


@pytest.fixture
def board(monkeypatch, tmp_path):
    board = SimpleNamespace(now=0.0, rig=None)
    board.lgpio = install_lgpio(monkeypatch, tmp_path, {0: "gpio-brcmstb", 15: "pinctrl-rp1"})
    monkeypatch.setattr(pi, "find_chip", functools.partial(pi.find_chip, tmp_path))
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)

    def start(lamps=None):
        board.rig = pi.open_pi(ButtonsConfig(), lamps or LampsConfig(), MatrixConfig(), lambda: board.now)
        return board.rig.poll(0)

    def wait(seconds):
        board.now += seconds
        return [(edge.button, edge.down) for edge in board.rig.poll(board.now)]

    board.start, board.wait = start, wait
    yield board
    if board.rig:
        board.rig.close()
    local.LocalPiFactory.pins.clear()
    sys.modules.pop("gpiozero.pins.lgpio", None)


def causes(rig):
    for fault in rig.faults:
        for language in LANGUAGES:
            assert fault.detail in Texts(language)(f"hardware.faults.{fault.cause}", detail=fault.detail)
    return [fault.cause for fault in rig.faults]


def test_a_button_on_a_pi(board):
    assert board.start() == []
    board.lgpio.drive(23, 0)
    assert board.wait(0) == [(4, True)]
    assert board.lgpio.open_chips == [15]
    assert Device.pin_factory is None
    assert max(board.lgpio.stable_micros.values()) <= 1000
    assert set(board.lgpio.modes) == set(ButtonsConfig().pins)


@pytest.mark.parametrize("number", [0, 4, 15])
@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_chip_is_found_by_its_label(monkeypatch, tmp_path, number, label):
    lgpio = install_lgpio(monkeypatch, tmp_path, {0: "expander", 1: None, 4: "other", number: label})
    assert pi.find_chip(tmp_path) == (number, label)
    assert lgpio.open_chips == []


@pytest.mark.parametrize(("label", "cause"), [("INT34C5", "no_chip"), (None, "gpio_denied")])
def test_without_the_chip_there_is_a_fault_no_fallback_and_a_retry(board, monkeypatch, caplog, label, cause):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    board.lgpio.chips[15] = label
    board.start()
    board.rig.encoder(2, True)
    assert board.wait(10) + board.wait(10) == [(3, True)]
    assert (causes(board.rig), Device.pin_factory, len(caplog.records)) == ([cause], None, 1)
    board.lgpio.chips[15] = "pinctrl-rp1"
    board.wait(RETRY_SECONDS)
    board.lgpio.drive(17, 0)
    assert (board.wait(0), causes(board.rig)) == ([(1, True)], [])


@pytest.mark.parametrize("module", [None, SimpleNamespace()], ids=["missing", "empty placeholder"])
def test_a_useless_lgpio_is_a_fault(board, monkeypatch, module):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    board.start()
    assert causes(board.rig) == ["no_lgpio"]


def test_the_fault_is_known_before_the_first_poll(board):
    board.lgpio.chips.clear()
    board.rig = pi.open_pi(ButtonsConfig(), LampsConfig(), MatrixConfig(), lambda: 0)
    assert causes(board.rig) == ["gpio_denied"]


@pytest.mark.parametrize("allowed_back", [True, False])
def test_lgpio_makes_its_fifo_elsewhere(monkeypatch, tmp_path, allowed_back):
    monkeypatch.setattr(os, "access", lambda path, mode: allowed_back)
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy0', 'w').close()\ngpiochip_open = None\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    pi.library("lgpio")
    del sys.modules["lgpio"]
    assert Path.cwd() == (tmp_path if allowed_back else Path("/").resolve())
    assert not (tmp_path / ".lgd-nfy0").exists()


def test_a_button_that_is_down_at_the_start_is_told_apart(board):
    board.lgpio.levels[27] = 0
    assert board.start() == [Edge(2, True, 0, found_down=True)]
    board.lgpio.drive(27, 1)
    assert board.wait(1) == [(2, False)]


def test_buttons_go_on_working_when_the_callbacks_die(board):
    board.start()
    board.lgpio.drive(17, 0, tell=False)
    assert board.wait(0.25) == [(1, True)]
    for level in (1, 0, 1):  # From now on even short taps are seen.
        board.lgpio.drive(17, level, tell=False)
        assert board.wait(0.04) == [(1, not level)]


def test_a_busy_pin_leaves_the_others_working_and_is_retried(board):
    board.lgpio.busy = {22, 4}
    board.start(LAMPS)
    board.rig.light(frozenset({1, 2}))
    board.lgpio.drive(17, 0)
    assert board.wait(0.1) == [(1, True)]
    assert sorted(causes(board.rig)) == ["buttons_failed", "lamps_failed"]
    assert (board.lgpio.levels[12], board.lgpio.levels.get(4)) == (True, None)
    board.lgpio.busy = set()
    board.wait(RETRY_SECONDS)
    board.lgpio.drive(22, 0)
    assert (board.wait(0), causes(board.rig), board.lgpio.levels[4]) == ([(3, True)], [], True)


def test_pins_that_break_while_in_use_end_nothing(board):
    board.start(LAMPS)
    board.lgpio.drive(17, 0)
    board.wait(0.1)
    board.lgpio.broken = {17, 4}
    board.rig.light(frozenset({1}))
    assert board.wait(1) == [(1, False)]
    board.wait(RETRY_SECONDS)
    assert sorted(causes(board.rig)) == ["buttons_failed", "lamps_failed"]
    board.lgpio.broken = set()
    board.wait(RETRY_SECONDS)
    assert (causes(board.rig), board.lgpio.levels[4]) == ([], True)


def test_listening_leaves_spi_and_lamps_alone_and_minds_no_busy_pin(board):
    board.lgpio.busy = {18}
    board.start(LAMPS)
    board.rig.listen()
    board.wait(0)
    assert set(board.lgpio.callbacks) == {*ButtonsConfig().pins, 6, 26}
    assert causes(board.rig) == []


def test_a_quick_tap_counts_after_listening(board):
    board.start()
    board.rig.listen()
    board.wait(1)
    board.rig.rewire(ButtonsConfig())
    board.wait(1)
    board.lgpio.drive(23, False)
    board.lgpio.drive(23, True)
    assert board.wait(1) == [(4, True), (4, False)]


def test_closing_turns_the_lamps_off(board):
    board.start(LAMPS)
    board.rig.light(frozenset({1}))
    board.rig.close()
    assert not board.lgpio.levels[4]


@pytest.mark.parametrize(
    ("error", "cause"),
    [(FileNotFoundError(), "spi_off"), (PermissionError(), "spi_denied"), (OSError("busy"), "matrix_failed")],
)
def test_spi_that_cannot_be_opened_is_explained(board, monkeypatch, error, cause):
    def refuse(port, device):
        raise error

    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: SimpleNamespace(open=refuse)))
    board.start()
    board.rig.show(picture((8, 8)), 0)
    board.rig.close()  # Waits for the thread.
    assert cause in causes(board.rig)


def test_a_missing_spidev_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(Unavailable, match="no_spidev"):
        pi.library("spidev")


def test_the_matrix_is_written_from_a_thread_without_the_gil_and_claims_no_pin(board, monkeypatch):
    threads, shown, module = set(), threading.Event(), MockModule(MatrixConfig())

    class SpiDev:
        """It lacks `writebytes` and the `xfer`s, which can hold up every other thread."""

        def open(self, port, device):
            assert (port, device) == (0, 0)

        def writebytes2(self, data):
            module.writebytes2(data)
            threads.add(threading.current_thread())
            if lit_in(module.seen()) == {(3, 4)}:
                shown.set()

        close = module.close

    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=SpiDev))
    board.start()
    board.rig.show(picture((8, 8), {(3, 4)}), 0)
    assert shown.wait(30)
    assert threading.current_thread() not in threads
    assert "RPi.GPIO" not in sys.modules
