"""`kiosk run`, and `kiosk replay`, which runs the same kiosk from a script."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from kiosk.config.files import decode
from kiosk.config.texts import Message, Problem, reason_for
from kiosk.framework.terminal import Call, command, input_lines
from kiosk.jobs import one_thread

if TYPE_CHECKING:
    from kiosk.display.loop import Loop
    from kiosk.display.window import WindowOptions
    from kiosk.system.findings import Finding

log = logging.getLogger(__name__)


@command("run", "run.help")
@click.option("--hardware", type=click.Choice(["mock", "pi"]), default="mock", help="run.hardware")
@click.option("--fullscreen/--windowed", default=None, help="run.fullscreen")
@click.option("--size", metavar="WxH", help="run.size")
def run(call: Call, hardware: str, fullscreen: bool | None, size: str | None) -> None:
    gc.disable()  # Until the kiosk has started: loading makes many objects and little garbage.
    from kiosk.display.loop import Loop
    from kiosk.display.window import WindowOptions

    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s: %(message)s")
    sys.setswitchinterval(0.0005)  # A thinking worker hands the interpreter back to the frame loop at once.
    on_pi = hardware == "pi"
    service = on_pi and "NOTIFY_SOCKET" in os.environ
    stop = _stop_on_signals(service=service)
    with closing(Loop(time.monotonic, stop, service=service)) as loop:
        logged = ""
        while not stop.is_set():
            attempt = replace(call)  # Reads the settings afresh.
            try:
                _play(attempt, loop, _window_options(attempt, on_pi, fullscreen, size), on_pi, service)
            except Problem as problem:
                gc.enable()
                if not service:
                    raise
                if logged != str(problem):
                    log.error("%s", logged := str(problem))
                loop.explain(problem, attempt.texts, WindowOptions(None, fullscreen=True, preview=False))


def _stop_on_signals(*, service: bool) -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    if service:  # These are what a keyboard on the service's terminal can send.
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
            signal.signal(number, lambda *_: None)
    return stop


def _window_options(call: Call, on_pi: bool, fullscreen: bool | None, size: str | None) -> "WindowOptions":
    from kiosk.cli.wiring import screen_size
    from kiosk.display.window import WindowOptions

    configured = call.settings.display.fullscreen
    if fullscreen is None:
        fullscreen = on_pi if configured == "auto" else configured
    runtime = os.environ.get("RUNTIME_DIRECTORY")
    crash_file = Path(runtime) / "failed-starts" if runtime else None
    projector = fullscreen and call.settings.station.role == "display"
    return WindowOptions(screen_size(call, size), fullscreen, not (on_pi or projector), crash_file)


def _play(call: Call, loop: "Loop", options: "WindowOptions", on_pi: bool, service: bool) -> None:
    from hardware.events import Edge, Frame
    from kiosk.cli.wiring import no_rig, open_app, open_kiosk
    from kiosk.display.speaker import Loudspeaker
    from kiosk.framework.context import Cabinet, Clock
    from kiosk.framework.game import load_games
    from kiosk.scenes.helper.pin import make_missing_pins, pins_of

    with ExitStack() as opened:
        loop.open(options)
        speaker = opened.enter_context(closing(Loudspeaker()))
        disk = opened.enter_context(one_thread("records"))
        station = opened.enter_context(open_kiosk(call, disk, load_games(), on_pi=on_pi))
        app_on = partial(open_app, station, executor=one_thread, failsafe=True)
        # The hardware's libraries load slowly, so an app without hardware draws the first picture.
        bare, clock = Cabinet(no_rig(time.monotonic), speaker), Clock(time.monotonic(), datetime.now)
        with app_on(bare, clock, copy(call.rng)) as first:
            loop.frame(first, lambda: Frame(0, 0, ()))

        from hardware.mock import MockRig
        from hardware.pi import open_pi
        from kiosk.cli.preload import preload

        wanted, open_rig = station.settings, open_pi if on_pi else MockRig
        rig = opened.enter_context(
            closing(open_rig(wanted.buttons, wanted.lamps, wanted.matrix, time.monotonic))
        )

        def examine() -> "Iterator[Finding]":
            from kiosk.cli.check import all_findings

            return all_findings(call, (rig.buttons, rig.lamps, rig.matrix))

        if not service:
            from kiosk.cli.serve import page_switch

            opened.enter_context(page_switch(call, "pi" if on_pi else "mock"))
        link = None
        if call.settings.hub.host:
            from kiosk.records.sync.link import Link

            link = opened.enter_context(closing(Link(station.records, call.settings)))
        cabinet = Cabinet(rig, speaker, link, [speaker.troubles] if on_pi else [], examine=examine)
        app = opened.enter_context(app_on(cabinet, clock, call.rng))
        if not on_pi:  # A laptop has no first start, and its keyboard is the children's.
            make_missing_pins(app.ctx)
            call.tell(Message("pins.on_terminal", **pins_of(app.ctx)))
        languages = app.ctx.languages
        app.ctx.workers.waiting.start(lambda _: preload(languages))
        if not service and (fault := next((f for f in rig.faults if f.part == "buttons"), None)):
            raise Problem(
                "run.no_buttons", fault=Message(f"hardware.faults.{fault.cause}", detail=fault.detail)
            )
        if isinstance(rig, MockRig):
            loop.play(app, options, speaker, rig.set_button, rig.seen)
        else:
            loop.play(
                app, options, speaker, lambda n, down: app.edge(Edge(n, down, time.monotonic())), lambda: None
            )


@command("replay", "run.replay.help")
@click.argument("script")
@click.option("--size", metavar="WxH", help="run.size")
def replay(call: Call, script: str, size: str | None) -> None:
    from kiosk.cli.wiring import DEFAULT_SIZE, open_replay, screen_size

    lines = _lines(script)
    with ExitStack() as opened:
        if call.data_option is None:  # A trial must not end up on the real leaderboard.
            call = replace(call, data_option=Path(opened.enter_context(TemporaryDirectory())))
        session = opened.enter_context(open_replay(call, screen_size(call, size) or DEFAULT_SIZE))
        for number, line in enumerate(lines, start=1):
            try:
                printed = session.run(line)
            except Problem as problem:
                if not problem.key.startswith("run.replay."):
                    raise RuntimeError("a scene failed") from problem
                raise Problem("cli.in_line", line=number, problem=problem) from problem
            if printed:
                click.echo(printed)


def _lines(script: str) -> Iterator[str]:
    if script == "-":
        return input_lines()
    try:
        return iter(decode(Path(script).read_bytes()).split("\n"))
    except OSError as error:
        raise Problem("run.replay.cannot_read", file=script, reason=reason_for(error)) from error
