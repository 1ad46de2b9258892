"""Lets a replay pass frame by frame, as in a window, where it would otherwise leap and draw nothing."""

from contextlib import contextmanager

from kiosk.display.replay import Replay
from tests.tools.replacing import replaced


@contextmanager
def filmed(frame, *, rate=60, longest=8):
    """Calls `frame(app, now)` instead of `app.step(now)`. A wait leaps after `longest` seconds."""
    leap = Replay.wait

    def wait(replay, seconds):
        clock = replay.clock
        frames, end = round(min(seconds, longest) * rate), clock.now + min(seconds, longest)
        for left in reversed(range(frames)):
            clock.now = end - left / rate
            frame(replay.app, clock.now)
        leap(replay, seconds - min(seconds, longest) if frames else seconds)

    def moving(down):
        def move(replay, button):
            replay.rig.set_button(button, down)
            frame(replay.app, replay.clock.now)

        return move

    with replaced(Replay, wait=wait, down=moving(True), up=moving(False)):
        yield
