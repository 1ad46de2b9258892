"""Every matrix, by the bytes on the bus. The mock's chips are checked against those bytes too."""

import atexit
import itertools
import threading
from random import Random

import pytest
from luma.core.interface.serial import noop, spi
from luma.led_matrix.device import max7219
from PIL import Image

from hardware.chips import LIT
from hardware.config import MOST_LEDS, MatrixConfig
from hardware.events import OFF, Frame
from hardware.faults import Faults
from hardware.matrix import REFRESH_SECONDS, Matrix
from hardware.mock import MockModule
from tests.hardware.fakes import WHITE, Bench, lit_in, picture

pytestmark = pytest.mark.requirement("K2")

FULL = {"max_brightness": 100, "max_milliamps": 20_000}
COLOUR_TYPES = ["ws2812", "apa102", "unicornhathd"]


class Wire(MockModule):
    """A module that also keeps what it was sent, and can be made to fail."""

    def __init__(self, config):
        super().__init__(config)
        self.sent = []
        self.error = None

    def open(self, port, device):
        pass

    def writebytes2(self, data):
        if self.error:
            raise self.error
        self.sent.append(bytes(data))
        super().writebytes2(data)

    writebytes = writebytes2  # luma's own bus uses this one.


def connected(**settings):
    config = MatrixConfig(**settings)
    wire, faults = Wire(config), Faults()
    return Matrix(config, lambda: wire, faults, background=False), wire, faults


def scattered(size, seed=1):
    rng = Random(seed)
    return {(x, y) for x in range(size[0]) for y in range(size[1]) if rng.random() < 0.5}


def ws2812_bytes(transfer):
    bits = "".join({"8": "0", "e": "1"}[digit] for digit in transfer.strip(b"\0").hex())
    return int(bits, 2).to_bytes(len(bits) // 8)


def test_max7219_gets_its_registers_and_eight_columns():
    matrix, wire, _ = connected(max_brightness=50)
    matrix.show(picture((8, 8), {(0, 0), (2, 7)}), 0)
    assert [data.hex() for data in wire.sent] == [
        *("0f00", "0b07", "0900", "0a07"),
        *("0101", "0200", "0380", "0400", "0500", "0600", "0700", "0800"),
        "0c01",
    ]
    assert wire.max_speed_hz == 1_000_000
    assert wire.seen() == picture((8, 8), {(0, 0), (2, 7)}, LIT)


def test_the_first_pair_of_a_transfer_goes_to_the_farthest_chip():
    module = MockModule(MatrixConfig(size="16x8"))
    for data in ([11, 7, 11, 7], [12, 1, 12, 1], [1, 0b10, 1, 0]):
        module.writebytes2(data)
    assert lit_in(module.seen()) == {(8, 1)}


@pytest.mark.parametrize("size", [(8, 8), (32, 8), (16, 16)])
def test_max7219_orientations_mean_what_they_mean_in_luma(size):
    lit = scattered(size)
    image = Image.new("1", size)
    for point in lit:
        image.putpixel(point, 1)
    for turns, blocks, reverse in itertools.product(range(4), (0, 90, -90, 180), (False, True)):
        width, height = size[::-1] if turns % 2 else size
        matrix, wire, _ = connected(
            size="{}x{}".format(*size), rotate=90 * turns, block_orientation=blocks, reverse_blocks=reverse
        )
        matrix.show(picture(size, lit), 0)
        assert lit_in(wire.seen()) == lit
        if not (reverse and height > 8):  # luma raises IndexError there.
            reference = Wire(matrix.config)
            serial = spi(spi=reference, gpio=noop())
            max7219(serial, width, height, None, turns, blocks, reverse).display(image.copy())
            assert wire.sent[-9:-1] == reference.sent[-8:]


@pytest.mark.parametrize(
    ("settings", "transfer"),
    [
        ({}, "0100" "0101" "0100" "0100"),
        ({"reverse_blocks": True}, "0100" "0100" "0101" "0100"),
        ({"snake": True}, "0880" "0800" "0800" "0800"),
    ],
)  # fmt: skip
def test_the_lower_left_block_of_16x16(settings, transfer):
    matrix, wire, _ = connected(size="16x16", **settings)
    matrix.show(picture((16, 16), {(0, 8)}), 0)
    assert [data.hex() for data in wire.sent[-9:-1] if any(data[1::2])] == [transfer]


@pytest.mark.parametrize(
    ("rotate", "mirror", "first", "second"),
    [
        (0, False, (0, 0), (1, 0)),
        (0, True, (6, 0), (5, 0)),
        (90, False, (0, 5), (0, 4)),
        (90, True, (6, 5), (6, 4)),
        (180, False, (6, 5), (5, 5)),
        (180, True, (0, 5), (1, 5)),
        (270, False, (6, 0), (6, 1)),
        (270, True, (0, 0), (0, 1)),
    ],
)
def test_a_home_made_board_may_start_in_any_corner_and_direction(rotate, mirror, first, second):
    for led, point in enumerate((first, second)):
        matrix, wire, _ = connected(type="ws2812", size="7x6", rotate=rotate, mirror=mirror, **FULL)
        matrix.show(picture((7, 6), {point}), 0)
        assert ws2812_bytes(wire.sent[0]) == bytes(3 * led) + bytes(WHITE) + bytes(3 * (41 - led))


@pytest.mark.parametrize(
    ("settings", "led", "leds"),
    [({}, 7, 42), ({"snake": True}, 13, 42), ({"skip": 3}, 10, 45), ({"snake": True, "gap": 2}, 15, 52)],
)
def test_where_the_second_row_of_a_home_made_board_begins(settings, led, leds):
    matrix, wire, _ = connected(type="ws2812", size="7x6", **settings, **FULL)
    matrix.show(picture((7, 6), {(0, 1)}), 0)
    data = ws2812_bytes(wire.sent[0])
    assert (data.index(255) // 3, len(data) // 3) == (led, leds)


@pytest.mark.parametrize(
    ("order", "expected"), [("auto", [2, 1, 3]), ("RGB", [1, 2, 3]), ("BRG", [3, 1, 2]), ("GBR", [2, 3, 1])]
)
def test_ws2812_colour_orders(order, expected):
    matrix, wire, _ = connected(type="ws2812", colour_order=order, **FULL)
    matrix.show(picture((8, 8), {(0, 0)}, (1, 2, 3)), 0)
    assert list(ws2812_bytes(wire.sent[0])[:3]) == expected


def test_ws2812_timing_and_the_longest_chain_in_one_transfer():
    matrix, wire, _ = connected(type="ws2812", size="16x16", skip=MOST_LEDS - 256)
    matrix.show(picture((16, 16), scattered((16, 16))), 0)
    (transfer,) = wire.sent
    bit = 1e6 / wire.max_speed_hz
    pulses = {len(pulse) * bit for pulse in f"{int.from_bytes(transfer):b}".split("0") if pulse}
    short, long = sorted(pulses)
    assert 0.25 <= short <= 0.38 and 0.65 <= long <= 0.95
    assert (len(transfer) - len(transfer.rstrip(b"\0"))) * 8 * bit >= 280
    assert not any(byte & 1 for byte in transfer)
    assert len(transfer) <= 4096


def test_apa102_bytes():
    matrix, wire, _ = connected(type="apa102", size="7x6", **FULL)
    matrix.show(picture((7, 6), {(1, 0)}, (1, 2, 3)), 0)
    assert [data.hex() for data in wire.sent] == ["00" * 4 + "ef000000ef030201" + "ef000000" * 40 + "00" * 7]


@pytest.mark.parametrize(("rotate", "led"), [(0, 1), (90, 31), (180, 254)])
def test_unicorn_hat_hd_bytes(rotate, led):
    matrix, wire, _ = connected(type="unicornhathd", rotate=rotate, **FULL)
    matrix.show(picture((16, 16), {(1, 0)}, (1, 2, 3)), 0)
    assert wire.sent == [b"\x72" + bytes(3 * led) + b"\1\2\3" + bytes(3 * (255 - led))]


@pytest.mark.parametrize(
    "settings",
    [
        *({"type": kind} for kind in COLOUR_TYPES),
        {"type": "ws2812", "size": "7x6", "rotate": 90, "snake": True, "skip": 2, "colour_order": "BRG"},
        {"type": "apa102", "size": "32x8", "rotate": 270, "mirror": True, "gap": 1, "colour_order": "GRB"},
    ],
)
def test_the_preview_shows_the_colours_that_were_sent(settings):
    rig = Bench(matrix=MatrixConfig(**settings, **FULL)).rig
    rng = Random(2)
    width, height = rig.size
    frame = Frame(width, height, tuple(tuple(rng.randbytes(3)) for _ in range(width * height)))
    rig.show(frame, 0)
    assert rig.colour and rig.seen() == frame


def test_without_a_matrix_nothing_is_opened():
    faults = Faults()
    matrix = Matrix(MatrixConfig(type="none"), lambda: 1 / 0, faults, background=False)
    matrix.show(Frame(0, 0, ()), 0)
    matrix.close()
    assert faults.current == ()
    assert Bench(matrix=matrix.config).rig.seen() == Frame(0, 0, ())


@pytest.mark.parametrize(("percent", "value"), [(100, 76), (500, 76), (50, 38), (0, 0)])
def test_brightness_stays_under_the_cap(percent, value):
    matrix, wire, _ = connected(type="ws2812", max_brightness=30)
    frame = picture((8, 8), {(0, 0)})
    matrix.show(frame, 0)
    matrix.set_brightness(percent)
    matrix.show(frame, 0.1)
    assert max(ws2812_bytes(wire.sent[-1])) == value


def test_full_white_stays_within_the_supply():
    matrix, wire, _ = connected(type="ws2812", size="16x16", max_brightness=100, max_milliamps=800)
    matrix.show(Frame(16, 16, (WHITE,) * 256), 0)
    assert 700 < sum(ws2812_bytes(wire.sent[0])) / 255 * 20 <= 800


def test_only_changed_frames_are_sent():
    matrix, wire, _ = connected()
    matrix.show(picture((8, 8)), 0)
    wire.sent.clear()
    matrix.show(picture((8, 8)), 1)
    assert wire.sent == []
    matrix.show(picture((8, 8), {(1, 1)}), 1.1)
    assert len(wire.sent) == 8


@pytest.mark.parametrize("noise", [[15, 1], [12, 0], [11, 2], [9, 255], [10, 0], [3, 0x55]])
def test_the_refresh_mends_a_garbled_module_without_blanking_it(noise, monkeypatch):
    matrix, wire, _ = connected()
    frame = picture((8, 8), scattered((8, 8)), LIT)
    matrix.show(frame, 0)
    first = wire.sent.copy()
    wire.writebytes2(noise)
    assert wire.seen() != frame
    wire.sent.clear()
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    matrix.show(frame, REFRESH_SECONDS)
    assert (wire.seen(), wire.sent, hooks) == (frame, first, [])


@pytest.mark.parametrize("kind", ["max7219", *COLOUR_TYPES])
def test_closing_turns_the_leds_off(kind):
    matrix, wire, _ = connected(type=kind)
    matrix.show(picture(matrix.config.dimensions, {(1, 1)}), 0)
    assert lit_in(wire.seen()) == {(1, 1)}
    matrix.close()
    assert set(wire.seen().pixels) == {OFF}


def test_a_failing_bus_is_shown_logged_once_and_retried(caplog):
    matrix, wire, faults = connected()
    for start in (0, 100):
        wire.error = OSError("Input/output error")
        for second in range(start, start + 20):
            matrix.show(picture((8, 8), {(second % 8, 0)}), second)
        assert faults.current == (("matrix", "matrix_failed", "Input/output error"),)
        wire.error = None
        matrix.show(picture((8, 8), {(5, 5)}), start + 20 + REFRESH_SECONDS)
        assert (faults.current, lit_in(wire.seen())) == ((), {(5, 5)})
    assert len(caplog.records) == 1


def test_a_frame_of_the_wrong_size_is_a_programming_error():
    with pytest.raises(ValueError, match="7x6"):
        connected()[0].show(picture((7, 6)), 0)


def test_the_frame_loop_does_not_wait_for_a_stalled_bus_which_is_noticed():
    wire, faults = Wire(MatrixConfig()), Faults()
    entered, free, caught_up = threading.Event(), threading.Event(), threading.Event()
    write = wire.writebytes2

    def slowly(data):
        entered.set()
        free.wait(30)
        write(data)
        if lit_in(wire.seen()) == {(7, 0)}:
            caught_up.set()

    wire.writebytes2 = slowly
    matrix = Matrix(MatrixConfig(), lambda: wire, faults, background=True)
    matrix.show(picture((8, 8)), 0)
    assert entered.wait(30)
    for x in range(8):
        matrix.show(picture((8, 8), {(x, 0)}), 2 * x)
    assert (wire.sent, [fault.cause for fault in faults.current]) == ([], ["matrix_failed"])
    free.set()
    for _ in range(3000):  # The frame loop goes on offering its newest picture.
        matrix.show(picture((8, 8), {(7, 0)}), 14)
        if caught_up.wait(0.01):
            break
    matrix.close()
    assert len(wire.sent) == 3 * 13  # The first frame, the newest, and darkness.
    assert (lit_in(wire.seen()), faults.current) == (set(), ())
