"""Gets frames to the LED matrix: only changed ones, and all of it again every few seconds."""

import contextlib
import math
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from hardware.config import MatrixConfig
from hardware.events import OFF, Frame
from hardware.faults import RETRY_SECONDS, Faults
from hardware.layout import chain

if TYPE_CHECKING:
    from hardware.drivers import Driver

# Noise garbles modules over the hours, and one that is plugged in late cannot be detected.
REFRESH_SECONDS = RETRY_SECONDS
# Slow enough for jumper wires. For the WS2812 the speed is the timing: four SPI bits take 1.25 µs.
_HERTZ = {"max7219": 1_000_000, "ws2812": 3_200_000, "apa102": 1_000_000, "unicornhathd": 8_000_000}


class Bus(Protocol):
    """The part of spidev's `SpiDev` that is used. One `writebytes` is one latch."""

    max_speed_hz: int

    def writebytes(self, data: list[int], /) -> None: ...

    def close(self) -> None: ...


class _Job(NamedTuple):
    config: MatrixConfig
    frame: Frame
    percent: int
    refresh: bool


class _Sender:
    def __init__(self, open_bus: Callable[[], Bus], faults: Faults) -> None:
        self._open_bus = open_bus
        self._faults = faults
        self._bus: Bus | None = None
        self._drivers: dict[tuple[str, int], Driver] = {}

    def send(self, job: _Job) -> None:
        if self._bus is None and not job.refresh:
            return
        try:
            self._write(job)
        except Exception as error:  # Whatever went wrong, the game goes on.
            self._faults.report("matrix", error)
            self._disconnect()
        else:
            self._faults.clear("matrix")

    def close(self) -> None:
        self._disconnect()

    def _write(self, job: _Job) -> None:
        if self._bus is None:
            self._bus = self._open_bus()
        key = (job.config.type, len(chain(job.config)))
        if key not in self._drivers:
            from hardware.drivers import Driver

            self._drivers[key] = Driver(*key)
        if job.refresh:
            self._bus.max_speed_hz = _HERTZ[job.config.type]
        for transfer in self._drivers[key].transfers(job.config, job.frame, job.percent, set_up=job.refresh):
            self._bus.writebytes(list(transfer))

    def _disconnect(self) -> None:
        bus, self._bus = self._bus, None
        if bus is not None:
            with contextlib.suppress(OSError):
                bus.close()


class _BackgroundSender(_Sender):
    """Sends on a thread. A frame that has to wait is replaced by the next, so a slow bus never lags."""

    def __init__(self, open_bus: Callable[[], Bus], faults: Faults) -> None:
        super().__init__(open_bus, faults)
        self._waiting: _Job | None = None
        self._stalled = False  # A whole refresh period has passed with a job waiting.
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._work, name="matrix", daemon=True)
        self._thread.start()

    def send(self, job: _Job) -> None:
        with self._changed:
            if self._waiting and self._waiting.refresh:
                if job.refresh and self._stalled:
                    self._faults.report("matrix", TimeoutError("SPI does not respond"))
                self._stalled |= job.refresh
                job = job._replace(refresh=True)
            self._waiting = job
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(timeout=2)

    def _work(self) -> None:
        while job := self._next():
            super().send(job)
        self._disconnect()

    def _next(self) -> _Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closing)
            job, self._waiting, self._stalled = self._waiting, None, False
            return job


class Matrix:
    def __init__(
        self, config: MatrixConfig, open_bus: Callable[[], Bus], faults: Faults, *, background: bool
    ) -> None:
        self.config = config
        self._faults = faults
        self._sender = (_BackgroundSender if background else _Sender)(open_bus, faults)
        self._percent = 100
        self._shown: Frame | None = None
        self._refresh_at = -math.inf

    def show(self, frame: Frame, now: float) -> None:
        refresh = now >= self._refresh_at
        if self.config.type == "none" or (not refresh and frame == self._shown):
            return
        width, height = self.config.dimensions
        if (frame.width, frame.height, len(frame.pixels)) != (width, height, width * height):
            raise ValueError(f"a frame of {frame.width}x{frame.height} for a matrix of {width}x{height}")
        if refresh:
            self._refresh_at = now + REFRESH_SECONDS
        self._shown = frame
        self._sender.send(_Job(self.config, frame, self._percent, refresh))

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
        self._sender.close()

    def _blank(self) -> None:
        if self._shown is not None:
            width, height = self.config.dimensions
            self._sender.send(_Job(self.config, Frame(width, height, (OFF,) * (width * height)), 0, True))
            self._shown = None
