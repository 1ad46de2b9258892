"""Gets frames to the LED matrix: only changed ones, and all of it again every few seconds."""

import contextlib
import math
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple, Protocol

from hardware.config import MatrixConfig
from hardware.events import OFF, Frame
from hardware.faults import RETRY_SECONDS, Faults
from hardware.layout import chain

if TYPE_CHECKING:
    from hardware.drivers import Driver

# Noise garbles modules over the hours, and one that is plugged in late cannot be detected.
REFRESH_SECONDS = RETRY_SECONDS
# These speeds are slow enough for jumper wires.
# For the WS2812 the speed is the timing: four SPI bits take 1.25 µs.
_HERTZ = {"max7219": 1_000_000, "ws2812": 3_200_000, "apa102": 1_000_000, "unicornhathd": 8_000_000}


class Bus(Protocol):
    """The part of spidev's `SpiDev` that is used. One write is one latch."""

    max_speed_hz: int

    def writebytes2(self, data: bytes, /) -> None:
        """Lets other threads run meanwhile. `writebytes` would keep the GIL, and stall the frame loop."""

    def close(self) -> None: ...


class _Job(NamedTuple):
    config: MatrixConfig
    frame: Frame
    percent: int
    refresh: bool


class Matrix:
    """With `background`, a thread writes to the bus. Frames are skipped while it is busy, so none lags."""

    def __init__(
        self, config: MatrixConfig, open_bus: Callable[[], Bus], faults: Faults, *, background: bool
    ) -> None:
        self.config = config
        self._open_bus = open_bus
        self._faults = faults
        self._bus: Bus | None = None
        self._drivers: dict[tuple[str, int], Driver] = {}
        self._percent = 100
        self._shown: Frame | None = None
        self._refresh_at = self._sent_at = -math.inf
        self._busy = False
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        # It is a daemon, and no executor's thread, so that a hung bus cannot keep the kiosk from ending.
        self._thread = threading.Thread(target=self._work, name="matrix", daemon=True)
        self._hand_over = self._jobs.put if background else self._send
        if background:
            self._thread.start()

    def show(self, frame: Frame, now: float) -> None:
        refresh = now >= self._refresh_at
        if self.config.type == "none" or (not refresh and frame == self._shown):
            return
        width, height = self.config.dimensions
        if (frame.width, frame.height, len(frame.pixels)) != (width, height, width * height):
            raise ValueError(f"a frame of {frame.width}x{frame.height} for a matrix of {width}x{height}")
        if self._busy:
            if now > self._sent_at + RETRY_SECONDS:
                self._faults.report("matrix", TimeoutError("SPI does not respond"))
            return
        if refresh:
            self._refresh_at = now + REFRESH_SECONDS
        self._shown, self._sent_at, self._busy = frame, now, True
        self._hand_over(_Job(self.config, frame, self._percent, refresh))

    def set_brightness(self, percent: int) -> None:
        percent = max(0, min(100, percent))
        if percent != self._percent:
            self._percent = percent
            self._refresh_at = -math.inf

    def rewire(self, config: MatrixConfig) -> None:
        if config.type == "none":
            self._blank()
            self._faults.clear("matrix")
        self.config = config
        self._refresh_at = -math.inf

    def close(self) -> None:
        self._blank()
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join(timeout=2)

    def _blank(self) -> None:
        if self._shown is not None:
            width, height = self.config.dimensions
            self._hand_over(_Job(self.config, Frame(width, height, (OFF,) * (width * height)), 0, True))
            self._shown = None

    def _work(self) -> None:
        while job := self._jobs.get():
            self._send(job)
        self._disconnect()

    def _send(self, job: _Job) -> None:
        try:
            if self._bus or job.refresh:  # A bus that has failed waits for the next refresh.
                self._write(job)
                self._faults.clear("matrix")
        except Exception as error:  # Whatever went wrong, the game goes on.
            self._faults.report("matrix", error)
            self._disconnect()
        self._busy = False

    def _write(self, job: _Job) -> None:
        self._bus = self._bus or self._open_bus()
        key = (job.config.type, len(chain(job.config)))
        if key not in self._drivers:
            from hardware.drivers import Driver

            self._drivers[key] = Driver(*key)
        if job.refresh:
            self._bus.max_speed_hz = _HERTZ[job.config.type]
        for transfer in self._drivers[key].transfers(job.config, job.frame, job.percent, set_up=job.refresh):
            self._bus.writebytes2(transfer)

    def _disconnect(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            with contextlib.suppress(OSError):
                bus.close()
