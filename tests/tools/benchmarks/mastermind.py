"""Self-play and the search against a bare start of the command."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*arguments):
    return lambda: subprocess.run(
        [sys.executable, "-m", "kiosk", *arguments], capture_output=True, check=True
    )


def commands(folder):
    bare = seconds(command("mastermind", "--help"), 5)
    print(f"{'kiosk mastermind --help':<44}{bare:6.2f} s")
    for arguments, repeats in (
        (["stats"], 5),
        (["stats", "--strategy", "knuth"], 1),
        (["optimise", str(folder / "tree.json")], 1),
    ):
        took = seconds(command("mastermind", *arguments), repeats)
        name = " ".join(["kiosk mastermind", arguments[0], *arguments[2:]])
        print(f"{name:<44}{took:6.2f} s{took / bare:6.1f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        commands(Path(scratch))
