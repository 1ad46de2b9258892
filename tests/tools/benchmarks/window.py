"""Plays the duel of the window test many times in a row: `./run benchmark window [TIMES]`."""

import os
import subprocess
import sys

from tests.environment import PROJECT

_TEST = "tests/test_window.py::test_a_duel_by_mouse_and_keyboard_is_on_the_board_afterwards"


def main(times):
    """Stops at the first failure, and prints it."""
    command = [sys.executable, "-m", "pytest", "-q", _TEST]
    strict = {**os.environ, "KIOSK_FULL_CHECKS": "1"}  # A run that is skipped must not count as passed.
    for run in range(1, times + 1):
        done = subprocess.run(command, cwd=PROJECT, env=strict, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{done.stdout}Run {run} failed.")
        print(f"{run} in a row passed (load {os.getloadavg()[0]:.1f})", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
