"""Puts an app together."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

from hardware.mock import open_mock
from kiosk.app import App
from kiosk.catalogue import load_games
from kiosk.context import Context
from kiosk.game import Game
from kiosk.jobs import Worker
from kiosk.preferences import PreferenceStore
from kiosk.records.records import Records
from kiosk.replay import Replay, SoundLog, VirtualClock
from kiosk.terminal import Call
from kiosk.texts import Problem

DEFAULT_SIZE = (1280, 720)


def screen_size(call: Call, option: str | None) -> tuple[int, int] | None:
    """The size from the option or else the settings; None leaves it to the display."""
    wanted = option or call.settings.display.size
    if wanted == "auto":
        return None
    found = re.fullmatch(r"\s*([0-9]{3,4})\s*[xX×]\s*([0-9]{3,4})\s*", wanted)
    if not found or not (320 <= int(found[1]) <= 4096 and 200 <= int(found[2]) <= 4096):
        raise Problem("run.bad_size", size=wanted)
    return int(found[1]), int(found[2])


def preference_store(call: Call, records: Records) -> PreferenceStore:
    return PreferenceStore(records, call.settings, call.texts.language)


@contextmanager
def open_replay(
    call: Call, size: tuple[int, int] = DEFAULT_SIZE, *, games: tuple[Game, ...] = (), failsafe: bool = False
) -> Iterator[Replay]:
    settings, clock, sounds, started = call.settings, VirtualClock(), SoundLog(), datetime.now()
    games = games or load_games()
    with Records.open(call.data_dir, threaded=False, kiosk=True, games=games) as records:
        store = preference_store(call, records)
        with closing(
            open_mock(store.current.buttons, store.current.lamps, store.current.matrix, clock)
        ) as rig:
            ctx = Context(
                settings,
                store,
                records,
                rig,
                games,
                call.rng,
                Worker(threaded=False),
                sounds,
                wall_clock=lambda: started + timedelta(seconds=clock.now),
            )
            yield Replay(App(ctx, failsafe=failsafe), rig, clock, sounds, size)
