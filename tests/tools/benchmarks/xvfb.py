"""A screen for the benchmarks that is the same on every machine."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from unittest import mock


@contextmanager
def xvfb(size):
    """Windows open there until the block ends. Yields a clock of the server's CPU time.

    Xvfb has no graphics chip, so SDL is told to hand its pixels over and not to draw them with OpenGL.
    """
    if not shutil.which("Xvfb"):
        sys.exit("This needs Linux, and: sudo apt install xvfb")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11"}
        cpu_clock = ~server.pid << 3 | 2  # What clock_getcpuclockid(3) gives, which Python lacks.
        try:
            with mock.patch.dict(os.environ, display, SDL_FRAMEBUFFER_ACCELERATION="0"):
                yield lambda: time.clock_gettime(cpu_clock)
        finally:
            server.terminate()
