"""What the mock rig costs the frame loop, against luma drawing one 8x8 frame by itself."""

import resource
import time
import timeit
from functools import partial
from itertools import cycle

from luma.core.interface.serial import noop
from luma.led_matrix.device import max7219
from PIL import Image

from hardware.config import MatrixConfig
from tests.hardware.fakes import Bench, picture

EDGES = 1_000_000


def seconds(action):
    return min(timeit.repeat(action, timer=time.process_time, number=300, repeat=5)) / 300


def changed_frame(matrix):
    rig = Bench(matrix=matrix).rig
    frames = cycle(picture(rig.size, {(x, 0)}) for x in range(2))
    return seconds(lambda: rig.show(next(frames), 0))


def main():
    baseline = seconds(partial(max7219(noop()).display, Image.new("1", (8, 8))))
    bench, frame = Bench(), picture((8, 8))
    costs = {
        "luma alone, 8x8": baseline,
        "nothing changed": seconds(lambda: (bench.wait(1 / 60), bench.rig.show(frame, bench.now))),
        "new frame, MAX7219 8x8": changed_frame(MatrixConfig()),
        "new frame, WS2812 16x16": changed_frame(MatrixConfig("ws2812", "16x16")),
    }
    for name, cost in costs.items():
        print(f"{name:26}{cost * 1e6:7.1f} µs{cost / baseline:7.2f} x")
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    edges = sum(len(bench.tap(n % 7 + 1)) for n in range(EDGES // 2))
    print(
        f"{edges} edges: peak memory grew by {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before} kB"
    )


if __name__ == "__main__":
    main()
