import subprocess
import sys

import msgspec
import pytest

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig, conflicts
from kiosk.config.texts import LANGUAGES, Texts

PINS = [17, 27, 22, 23, 24, 25]


def found(buttons=None, lamps=None, matrix=None):
    return conflicts(
        msgspec.convert(buttons or {}, ButtonsConfig),
        msgspec.convert(lamps or {}, LampsConfig),
        msgspec.convert(matrix or {}, MatrixConfig),
    )


@pytest.mark.parametrize(
    "sections",
    [
        {},
        {"lamps": {"enabled": True}},
        {"buttons": {"pins": [*PINS, 4]}},
        {"buttons": {"pins": [*PINS, 8]}, "matrix": {"type": "none"}},
        {"buttons": {"pins": []}},
        {"matrix": {"size": "32x8", "block_orientation": -90, "reverse_blocks": True}},
        {"matrix": {"type": "ws2812", "size": "7x6", "snake": True, "skip": 1, "colour_order": "RGB"}},
        {"matrix": {"type": "unicornhathd", "rotate": 90}},
    ],
)
def test_workable_wiring_has_no_conflict(sections):
    assert found(**sections) == []


@pytest.mark.parametrize(
    ("sections", "place", "cause"),
    [
        ({"buttons": {"pins": PINS}}, "buttons.pins", "not_seven"),
        ({"buttons": {"encoder": [1]}}, "buttons.encoder", "not_seven"),
        ({"lamps": {"enabled": True, "pins": []}}, "lamps.pins", "not_seven"),
        ({"buttons": {"pins": [], "encoder": []}}, "buttons.pins", "no_buttons"),
        ({"buttons": {"encoder": [0, 1, 2, 3, 4, 5, 5]}}, "buttons.encoder", "number_twice"),
        ({"buttons": {"pins": [*PINS, 17]}}, "buttons.pins", "pin_twice"),
        ({"buttons": {"pins": [*PINS, 4]}, "lamps": {"enabled": True}}, "lamps.pins", "pin_twice"),
        ({"buttons": {"pins": [*PINS, 10]}}, "buttons.pins", "pin_spi"),
        ({"buttons": {"pins": [*PINS, 0]}}, "buttons.pins", "pin_reserved"),
        ({"buttons": {"pins": [*PINS, 2], "wired_to": "3v3"}}, "buttons.pins", "pin_pulled_up"),
        ({"matrix": {"size": "7x6"}}, "matrix.size", "size_blocks"),
        ({"matrix": {"size": "0x8"}}, "matrix.size", "size_blocks"),
        ({"matrix": {"type": "unicornhathd", "size": "8x8"}}, "matrix.size", "size_fixed"),
        ({"matrix": {"type": "ws2812", "size": "6x7"}}, "matrix.size", "size_small"),
        ({"matrix": {"type": "ws2812", "size": "16x16", "gap": 5}}, "matrix.size", "size_large"),
        ({"matrix": {"skip": 1}}, "matrix.skip", "not_for_type"),
        ({"matrix": {"type": "apa102", "reverse_blocks": True}}, "matrix.reverse_blocks", "not_for_type"),
    ],
)
def test_a_conflict_is_named_with_its_place_in_both_languages(sections, place, cause):
    (conflict,) = found(**sections)
    assert (conflict.place, conflict.cause) == (place, cause)
    for language in LANGUAGES:
        text = Texts(language)(f"hardware.conflicts.{cause}", **conflict.values)
        assert all(str(value) in text for value in conflict.values.values())


@pytest.mark.parametrize("matrix", [{"sise": "8x8"}, {"size": "8"}, {"size": "8x8\n"}, {"rotate": 45}])
def test_a_malformed_setting_is_refused(matrix):
    with pytest.raises(msgspec.ValidationError):
        found(matrix=matrix)


def test_settings_and_a_rig_without_pins_or_matrix_import_no_hardware_library():
    program = """
import sys
from hardware.config import *
from hardware.pi import open_pi
open_pi(ButtonsConfig(pins=()), LampsConfig(), MatrixConfig(type="none"), float).poll(0)
print(*{"gpiozero", "luma", "PIL", "pygame", "kiosk"} & set(sys.modules))
"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip() == b""
    )
