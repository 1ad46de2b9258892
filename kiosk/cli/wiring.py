"""Puts an app together."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NoReturn, TypeVar

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.rig import Rig
from kiosk.app import App
from kiosk.catalogue import load_games
from kiosk.context import Context, Speaker
from kiosk.game import Game
from kiosk.jobs import Worker
from kiosk.preferences import PreferenceStore
from kiosk.records.records import Records
from kiosk.settings import parse_size
from kiosk.terminal import Call
from kiosk.texts import Problem

if TYPE_CHECKING:
    from kiosk.replay import Replay

R = TypeVar("R", bound=Rig)

DEFAULT_SIZE = (1280, 720)


def screen_size(call: Call, option: str | None) -> tuple[int, int] | None:
    """The size from the option or else the settings; None leaves it to the display."""
    wanted = option or call.settings.display.size
    size = parse_size(wanted)
    if size is None and wanted != "auto":
        raise Problem("run.bad_size", size=wanted)
    return size


@contextmanager
def open_context(
    call: Call,
    clock: Callable[[], float],
    wall_clock: Callable[[], datetime],
    speaker: Speaker,
    *,
    threaded: bool,
    games: tuple[Game, ...] = (),
) -> Iterator[Context]:
    """Without hardware, whose libraries take so long to load that the first picture comes before them."""
    settings, games = call.settings, games or load_games()
    with ExitStack() as opened:
        records = opened.enter_context(
            Records.open(call.data_dir, threaded=threaded, kiosk=True, games=games)
        )
        store = PreferenceStore(records, settings, call.texts.language)
        worker = opened.enter_context(closing(Worker(threaded=threaded)))
        yield Context(
            settings,
            store,
            records,
            _no_rig(clock),
            games,
            call.rng,
            worker,
            speaker,
            wall_clock,
            now=clock(),
        )


@contextmanager
def open_hardware(
    ctx: Context,
    open_rig: Callable[[ButtonsConfig, LampsConfig, MatrixConfig, Callable[[], float]], R],
    clock: Callable[[], float],
) -> Iterator[R]:
    wanted = ctx.preferences
    with ExitStack() as opened:
        ctx.rig = rig = opened.enter_context(
            closing(open_rig(wanted.buttons, wanted.lamps, wanted.matrix, clock))
        )
        rig.set_brightness(wanted.brightness)
        opened.callback(ctx.home)  # A set-up screen that is closed still needs the rig.
        yield rig


@contextmanager
def open_replay(
    call: Call, size: tuple[int, int] = DEFAULT_SIZE, *, games: tuple[Game, ...] = (), failsafe: bool = False
) -> Iterator["Replay"]:
    from hardware.mock import open_mock
    from kiosk.replay import Replay, SoundLog, VirtualClock

    clock, sounds, started = VirtualClock(), SoundLog(), datetime.now()

    def wall_clock() -> datetime:
        return started + timedelta(seconds=clock.now)

    with (
        open_context(call, clock, wall_clock, sounds, threaded=False, games=games) as ctx,
        open_hardware(ctx, open_mock, clock) as rig,
    ):
        yield Replay(App(ctx, failsafe=failsafe), rig, clock, sounds, size)


def _no_rig(clock: Callable[[], float]) -> Rig:
    def absent() -> NoReturn:
        raise RuntimeError("a rig without pins and matrix opens nothing")

    parts = ButtonsConfig(pins=()), LampsConfig(), MatrixConfig(type="none")
    return Rig(*parts, clock, pin_factory=absent, open_bus=absent, background=False)
