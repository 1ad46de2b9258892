"""Peak memory and CPU time of the largest documents, each in a process of its own. Needs Linux.

The arguments are the pupils and the games: 6000 and 12000 unless given.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# Only the tests install numpy, but fpdf2 and openpyxl load it if they can.
_KIOSK = "import sys; sys.modules['numpy'] = None; from kiosk.cli.main import main; main()"
_COMMANDS = ("export a.csv", "export a.xlsx", "certificates a.pdf --all --by-class")


def fill(folder, pupils, games):
    from kiosk.records.model import Player
    from kiosk.records.records import Records
    from tests.documents.day import bowled, cracked, duel

    players = [
        Player(name=f"Child {n}", origin="class", school_class=f"{5 + n // 25 % 8}-{n // 200}")
        for n in range(pupils)
    ]
    ids = [player.id for player in players] * (games // pupils + 2)
    kinds = (
        lambda n: duel(ids[n], ids[n + 1]),
        lambda n: cracked(ids[n], 3 + n % 7),
        lambda n: bowled(ids[n], n % 89),
    )
    with Records(folder) as records:
        records.add(*players, *(kinds[n % 3](n) for n in range(games)))


def save_everything(data, folder):
    """Returns the peak of the process that writes the documents, in the kilobytes that Linux counts."""
    from kiosk.config.settings import Settings
    from kiosk.config.texts import Texts
    from kiosk.documents.bundle import Bundle
    from kiosk.documents.worker import write_in_worker
    from kiosk.framework.game import load_games
    from kiosk.records.records import Records

    peak = 0

    def look(done, total):  # The usage of a child would count this process's peak too.
        nonlocal peak
        for child in Path(f"/proc/self/task/{os.getpid()}/children").read_text().split():
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child}/status").read_text())
            peak = int(found[1]) if found else peak

    with Records(data) as records:
        write_in_worker(Bundle(records.snapshot(), load_games(), Settings(), Texts("de")), folder, look)
    return peak


def in_a_process(work):
    """A child inherits its parent's peak, so the parent has to stay small."""
    if os.fork() == 0:
        work()
        os._exit(0)
    os.wait()


if __name__ == "__main__":
    pupils, games = map(int, sys.argv[1:] or (6000, 12000))
    with tempfile.TemporaryDirectory() as name:
        in_a_process(lambda: fill(Path(name, "data"), pupils, games))
        for command in _COMMANDS:
            verb, file, *options = command.split()
            arguments = [verb, Path(name, file), *options, "--data-dir", Path(name, "data")]
            process = subprocess.Popen([sys.executable, "-c", _KIOSK, *arguments], stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            assert status == 0, command
            peak, size = usage.ru_maxrss * 1024 / 1e6, Path(name, file).stat().st_size / 1e6
            print(f"{command}: {peak:.0f} MB of memory, {usage.ru_utime:.0f} s, a file of {size:.1f} MB")
        peak = save_everything(Path(name, "data"), Path(name, "stick")) * 1024 / 1e6
        print(f"save everything: {peak:.0f} MB of memory in the process that writes the documents")
