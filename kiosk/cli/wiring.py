"""Puts an app together."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from random import Random
from typing import TYPE_CHECKING, NoReturn

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.rig import Rig
from kiosk.config.settings import parse_size
from kiosk.config.texts import Problem
from kiosk.framework.context import Cabinet, Clock, Context
from kiosk.framework.game import Game, load_games
from kiosk.framework.station import Station
from kiosk.framework.terminal import Call
from kiosk.jobs import AT_ONCE, Worker, Workers
from kiosk.records.records import Records
from kiosk.scenes.app import App

if TYPE_CHECKING:
    from kiosk.display.replay import Replay

DEFAULT_SIZE = (1280, 720)


def screen_size(call: Call, option: str | None) -> tuple[int, int] | None:
    """The size from the option or else the settings; None leaves it to the display."""
    wanted = option or call.settings.display.size
    size = parse_size(wanted)
    if size is None and wanted != "auto":
        raise Problem("run.bad_size", size=wanted)
    return size


@contextmanager
def open_kiosk(call: Call, disk: Executor, games: tuple[Game, ...], *, on_pi: bool) -> Iterator[Station]:
    settings = call.settings  # A broken file is reported before anything is opened.
    with Records(call.data_dir, kiosk=True, games=games, disk=disk) as records:
        yield Station(settings, records, games, call.texts, on_pi=on_pi)


@contextmanager
def open_app(
    station: Station,
    cabinet: Cabinet,
    clock: Clock,
    rng: Random,
    executor: Callable[[str], Executor],
    *,
    failsafe: bool,
) -> Iterator[App]:
    with closing(Worker(executor("thinking"))) as thinking, closing(Worker(executor("waiting"))) as waiting:
        ctx = Context(station, cabinet, clock, Workers(thinking, waiting), rng)
        try:
            yield App(ctx, failsafe=failsafe)
        finally:
            ctx.home()  # A set-up screen that is closed still needs the rig.


@contextmanager
def open_replay(
    call: Call,
    size: tuple[int, int] = DEFAULT_SIZE,
    *,
    games: tuple[Game, ...] = (),
    failsafe: bool = False,
    on_pi: bool = False,
) -> Iterator["Replay"]:
    from hardware.mock import MockRig
    from kiosk.display.replay import Replay, SoundLog, VirtualClock

    clock, sounds, started = VirtualClock(), SoundLog(), datetime.now()

    def wall_clock() -> datetime:
        return started + timedelta(seconds=clock.now)

    with open_kiosk(call, AT_ONCE, games or load_games(), on_pi=on_pi) as station:
        wanted, time = station.settings, Clock(clock.now, wall_clock)
        with closing(MockRig(wanted.buttons, wanted.lamps, wanted.matrix, clock)) as rig:
            cabinet = Cabinet(rig, sounds, replayed=True)
            with open_app(station, cabinet, time, call.rng, lambda _: AT_ONCE, failsafe=failsafe) as app:
                yield Replay(app, rig, clock, sounds, size)


def no_rig(clock: Callable[[], float]) -> Rig:
    """For the first picture, which does not wait for the libraries of the hardware."""

    def absent() -> NoReturn:
        raise RuntimeError("a rig without pins and matrix opens nothing")

    parts = ButtonsConfig(pins=()), LampsConfig(), MatrixConfig(type="none")
    return Rig(*parts, clock, pin_factory=absent, open_bus=absent, background=False)
