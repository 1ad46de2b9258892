"""A context was made without hardware and completed later, and an app chose its own scenes."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from random import Random
from typing import Any, TypeVar

from hardware.rig import Rig
from kiosk.cli.wiring import no_rig, open_station
from kiosk.config.settings import Settings
from kiosk.event.players import awaiting_approval
from kiosk.event.preferences import PreferenceStore
from kiosk.framework import app, context
from kiosk.framework.cabinet import Cabinet, Speaker
from kiosk.framework.game import Game
from kiosk.framework.jobs import Worker, Workers
from kiosk.framework.presses import Presses
from kiosk.framework.terminal import Call
from kiosk.records.model import Player
from kiosk.records.records import Records
from kiosk.scenes.home import APP_SCENES

R = TypeVar("R", bound=Rig)


class _StandsForItsBase(type):
    """An app or a context that the kiosk has made counts as an instance of the old class too."""

    def __instancecheck__(cls, instance: object) -> bool:
        return (
            isinstance(instance, cls.__bases__)
            if cls.__module__ == __name__
            else cls in type(instance).__mro__
        )


class Context(context.Context, metaclass=_StandsForItsBase):
    def __init__(
        self,
        settings: Settings,
        store: PreferenceStore,
        records: Records,
        rig: Rig,
        games: tuple[Game, ...],
        rng: Random,
        worker: Worker,
        speaker: Speaker,
        wall_clock: Callable[[], datetime],
        on_pi: bool = False,
        link: Any = None,
        screen_missing: bool = False,
        watchers: Any = None,
        now: float = 0.0,
        buttons: Presses | None = None,
        stack: Any = None,
    ) -> None:
        watchers = [] if watchers is None else watchers
        cabinet = Cabinet(rig, speaker, on_pi, link, watchers, buttons or Presses(), screen_missing)
        station = context.Station(settings, store, records, games)
        super().__init__(station, cabinet, context.Clock(now, wall_clock), Workers(worker, worker), rng)
        vars(self)["stack"] = [] if stack is None else stack


class App(app.App, metaclass=_StandsForItsBase):
    def __init__(self, ctx: context.Context, *, failsafe: bool) -> None:
        super().__init__(ctx, APP_SCENES, failsafe=failsafe)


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
    with (
        open_station(call, threaded=threaded, games=games) as s,
        closing(Worker(threaded=threaded)) as worker,
    ):
        parts = s.settings, s.store, s.records, no_rig(clock), s.games, call.rng, worker, speaker, wall_clock
        yield Context(*parts, now=clock())


@contextmanager
def open_hardware(
    ctx: context.Context, open_rig: Callable[..., R], clock: Callable[[], float]
) -> Iterator[R]:
    wanted = ctx.preferences
    with closing(open_rig(wanted.buttons, wanted.lamps, wanted.matrix, clock)) as rig:
        ctx.cabinet.rig = rig
        rig.set_brightness(wanted.brightness)
        try:
            yield rig
        finally:
            ctx.home()


def waiting(ctx: context.Context) -> list[Player]:
    return awaiting_approval(ctx.records)
