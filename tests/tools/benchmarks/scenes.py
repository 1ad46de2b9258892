"""The work of each frame on a tour of every screen, in plain full-screen copies.

All caches start cold. The clock is the CPU time of the thread and of the X server, which gets the pictures.
The copies are made between the frames, so that a busy or a throttled machine weighs on both alike.
"""

import math
import time
from collections import Counter, defaultdict, deque
from contextlib import ExitStack
from statistics import median, quantiles
from typing import NamedTuple
from unittest import mock

import pygame

from kiosk.cli.preload import preload
from kiosk.display.loop import GarbageCollector
from kiosk.display.painter import CURTAIN_SECONDS
from kiosk.display.window import Window, WindowOptions
from kiosk.jobs import Job
from kiosk.records.records import Records
from tests.tools.benchmarks.xvfb import xvfb
from tests.tools.film import filmed
from tests.tools.tour import walk as tour

_FRAMES_PER_COPY = 8
_FEW_FRAMES = 500  # A scene with fewer is looked at for longer, or its percentile would be its slowest frame.
_LONGEST_WAIT = 9  # Then time leaps. It must not leap just when the attract screen turns a page, after 8 s.


class Take(NamedTuple):
    """One frame."""

    scene: str
    copies: float
    entering: bool
    playing: bool
    still: bool
    seven_balls: bool


class Stopwatch:
    def __init__(self, size, server_clock):
        self.window = Window(WindowOptions(size, fullscreen=False, preview=False))
        self.screen = self.window.screen
        self._server_clock = server_clock
        self.takes = []
        self.copy_seconds = []
        self.presses = Counter()
        self.waits = []
        """For each picture that was filled in over several frames, how many it took."""
        self._waiting = 0
        self._last = (None, None, None)
        self._pictures = [pygame.Surface(size, 0, 32) for _ in range(2)]
        self._pictures[0].fill("navy")  # Untouched memory would all be read from one page.
        self._recent = deque(maxlen=9)
        self._elsewhere = self._screen_time = self._replay_time = 0.0
        self._collector = None
        self._app, self._scene, self._entered = None, None, -math.inf
        for _ in range(self._recent.maxlen):
            self._copy()

    def frame(self, app, now):
        if len(self.takes) % _FRAMES_PER_COPY == 0:
            self._copy()
        starting, self._app = app is not self._app, app
        if starting:
            self.screen.cut()
        # The screen must not see the replay's leaps. It would take them for slow frames, and put nothing off.
        self._screen_time += 1 / 60 if starting else min(now - self._replay_time, 1 / 60)
        self._replay_time = now
        began = self._clock()
        app.step(now)
        canvas = app.draw(self.screen.painter.spare)
        changed = self.window.show(canvas, app.scene, self._screen_time)
        if not starting:
            self._collector.collect_if_idle()
        copies = (self._clock() - began) / median(self._recent)
        scene = app.scene
        if starting:  # Each route has a kiosk of its own, whose first picture belongs to its start-up.
            self._scene, self._entered = scene, -math.inf
            preload(app.ctx.languages)  # These two as in `kiosk run`.
            self._collector = GarbageCollector(app)
            return
        if scene is not self._scene:
            self._scene, self._entered = scene, now
        self._note_press(app, now, changed)
        entering = now - self._entered < CURTAIN_SECONDS + 1 / 60
        self._note_wait(self.screen.frames_late > 0)
        seven_balls = scene.name == "lanes" and len(scene.game_state()["rolling"]) == 7
        self.takes.append(
            Take(scene.name, copies, entering, scene.match is not None, not changed, seven_balls)
        )

    def not_counting(self, owner, method):
        """For what has a thread of its own in the kiosk, and is done on the spot in a replay."""
        work = getattr(owner, method)

        def aside(*arguments):
            began, before = time.thread_time(), self._elsewhere
            result = work(*arguments)
            self._elsewhere = before + time.thread_time() - began
            return result

        return mock.patch.object(owner, method, aside)

    def _note_press(self, app, now, changed):
        """The clock stands still in the frame of an edge, so whatever changes then is its answer."""
        presses, leds = app.ctx.presses, app.ctx.cabinet.rig.seen()
        held = {presses.held} if presses.held else presses.players_down
        (then, held_then, leds_then), self._last = self._last, (now, held, leds)
        if now == then and (held - held_then).intersection(app.scene.keys()):
            self.presses["all", app.scene.name] += 1
            self.presses["screen", app.scene.name] += bool(changed)
            self.presses["matrix", app.scene.name] += leds != leds_then

    def _note_wait(self, incomplete):
        if self._waiting and not incomplete:
            self.waits.append(self._waiting)
        self._waiting = self._waiting + 1 if incomplete else 0

    def _clock(self):
        return time.thread_time() + self._server_clock() - self._elsewhere

    def _copy(self):
        began = time.thread_time()
        self._pictures[1].blit(self._pictures[0])
        self._recent.append(time.thread_time() - began)
        self.copy_seconds.append(self._recent[-1])


def film_tour(folder, size, routes=()):
    with ExitStack() as patches:
        watch = Stopwatch(size, patches.enter_context(xvfb(size)))
        patches.callback(pygame.display.quit)
        patches.enter_context(watch.not_counting(Job, "_run"))
        patches.enter_context(watch.not_counting(Records, "_attempt"))
        patches.enter_context(filmed(watch.frame, longest=_LONGEST_WAIT))
        for _, machine in tour.walk(folder, routes, lang="de", size=size):
            seen = sum(take.scene == machine.scene for take in watch.takes)
            machine.wait(tour.LINGER if seen < _FEW_FRAMES else tour.LINGER / 2)
    return watch


class Spread(NamedTuple):
    frames: int
    median: float
    p99: float
    worst: float

    @classmethod
    def of(cls, takes):
        copies = [take.copies for take in takes]
        return cls(len(copies), median(copies), quantiles(copies, n=100, method="inclusive")[-1], max(copies))


def spreads(takes):
    """By scene, and by kind of frame."""
    scenes = defaultdict(list)
    for take in takes:
        scenes[take.scene].append(take)
    kinds = {
        "all": takes,
        "during play": [take for take in takes if take.playing],
        "seven balls": [take for take in takes if take.seven_balls],
        "transitions": [take for take in takes if take.entering],
        "still picture": [take for take in takes if take.still],
    }
    return (
        {name: Spread.of(scenes[name]) for name in sorted(scenes)},
        {name: Spread.of(group) for name, group in kinds.items() if group},
    )
