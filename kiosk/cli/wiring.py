"""Puts an app together."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.mock import MockRig, open_mock
from hardware.rig import Rig
from kiosk.app import App
from kiosk.catalogue import load_games
from kiosk.context import Context, Speaker
from kiosk.game import Game
from kiosk.jobs import Worker
from kiosk.preferences import PreferenceStore
from kiosk.records.records import Records
from kiosk.replay import Replay, SoundLog, VirtualClock
from kiosk.settings import parse_size
from kiosk.terminal import Call
from kiosk.texts import Problem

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
    open_rig: Callable[[ButtonsConfig, LampsConfig, MatrixConfig, Callable[[], float]], Rig],
    clock: Callable[[], float],
    wall_clock: Callable[[], datetime],
    speaker: Speaker,
    *,
    threaded: bool,
    games: tuple[Game, ...] = (),
) -> Iterator[Context]:
    settings, games = call.settings, games or load_games()
    with ExitStack() as opened:
        records = opened.enter_context(
            Records.open(call.data_dir, threaded=threaded, kiosk=True, games=games)
        )
        store = PreferenceStore(records, settings, call.texts.language)
        wiring = store.current
        rig = opened.enter_context(closing(open_rig(wiring.buttons, wiring.lamps, wiring.matrix, clock)))
        worker = opened.enter_context(closing(Worker(threaded=threaded)))
        ctx = Context(
            settings, store, records, rig, games, call.rng, worker, speaker, wall_clock, now=clock()
        )
        opened.callback(ctx.home)
        yield ctx


@contextmanager
def open_replay(
    call: Call, size: tuple[int, int] = DEFAULT_SIZE, *, games: tuple[Game, ...] = (), failsafe: bool = False
) -> Iterator[Replay]:
    clock, sounds, started = VirtualClock(), SoundLog(), datetime.now()

    def wall_clock() -> datetime:
        return started + timedelta(seconds=clock.now)

    with open_context(call, open_mock, clock, wall_clock, sounds, threaded=False, games=games) as ctx:
        assert isinstance(ctx.rig, MockRig)
        yield Replay(App(ctx, failsafe=failsafe), ctx.rig, clock, sounds, size)
