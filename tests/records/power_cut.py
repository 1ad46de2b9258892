"""Records what a short day does to the disk, and works out what a power cut after each call may leave.

A write is safe once its file is synced; a new name, a renaming or a deletion once its folder is.
"""

import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from kiosk.records import database
from kiosk.records.model import Erase, Option
from kiosk.records.records import Records
from tests.records.support import id_of, opened, player, result, wipe

SECTOR = 512
GAMES = 4


def build_spy(folder):
    library = folder / "disk_spy.so"
    source = Path(__file__).with_name("disk_spy.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


def record_a_day(scratch, day, synchronous=""):
    """Returns the folder in which the day was played, and its calls as (call, path, argument, data)."""
    folder, log = scratch.resolve() / "day", scratch / "calls.log"
    spying = {"LD_PRELOAD": str(build_spy(scratch)), "SPY_FOLDER": str(folder), "SPY_LOG": str(log)}
    command = [sys.executable, "-m", __name__, synchronous, day]
    subprocess.run(command, env=os.environ | spying, cwd=Path(__file__).parents[2], check=True)
    calls = []
    with log.open("rb") as lines:
        for line in lines:
            call, path, argument, size = line.decode().split("\t")
            calls.append((call, Path(path), argument, lines.read(int(size))))
    return folder, calls


class File:
    def __init__(self):
        self.safe = bytearray()
        self.pending = []
        """(offset, data); no data means truncation."""

    def content(self, survives):
        content = bytearray(self.safe)
        for offset, data in self.pending:
            if survives():
                content.extend(bytes(max(0, offset - len(content))))
                content[offset : offset + len(data) if data else None] = data
        return content


class Disk:
    def __init__(self):
        self._live = {}
        self._safe = {}
        self._pending = defaultdict(list)

    def hold(self, folder, path):
        """The files of `folder` lie safely at `path` from the start."""
        for source in filter(Path.is_file, folder.rglob("*")):
            file = File()
            file.safe += source.read_bytes()
            self._live[path / source.relative_to(folder)] = self._safe[path / source.relative_to(folder)] = (
                file
            )

    def apply(self, call, path, argument, data):
        if call == "write":
            start = int(argument)
            edges = [start, *range(start // SECTOR * SECTOR + SECTOR, start + len(data), SECTOR)]
            for begin, end in zip(edges, [*edges[1:], start + len(data)], strict=True):
                self._file(path).pending.append((begin, data[begin - start : end - start]))
        elif call == "truncate":
            self._file(path).pending.append((int(argument), b""))
        elif call == "unlink":
            self._name({path: None})
        elif call == "rename":
            self._name({path: None, Path(argument): self._file(path)})
        elif call == "create":
            self._file(path)
        elif file := self._live.get(path):
            file.safe, file.pending = file.content(lambda: True), []
        else:
            for change in self._pending.pop(path, ()):
                self._safe |= change

    def after_a_cut(self, survives):
        """The files' contents, if `survives()` decides the fate of each change that was not safe yet."""
        names = dict(self._safe)
        for changes in self._pending.values():
            for change in changes:
                names |= change if survives() else {}
        return {path: bytes(file.content(survives)) for path, file in names.items() if file}

    def _file(self, path):
        if not self._live.get(path):
            self._name({path: File()})
        return self._live[path]

    def _name(self, change):
        self._live |= change
        self._pending[next(iter(change)).parent].append(change)


def _play(records):
    for game in range(GAMES):
        records.set_local("game", f"game{game}")
        finished = player("Lena"), player("Tom"), result(Lena=1, Tom=0, id=f"game{game}")
        records.add(*finished, local={"game": None})
        yield f"game{game}"
        records.poll(game * 30)
    records.add(Erase(player=id_of("Tom")))
    yield "erased"


def _move_on(records):
    records.add(player("Lena"), result(Lena=1))
    records.poll(0)
    yield "first"
    records.move_to("second", Option(name="name", value="Second"))
    yield "second"
    with Records(records.folder, event="first") as put_away:
        wipe(put_away)
    yield "wiped"


def _only_start(_records):
    yield "upgraded"


def _run(day, folder, log):
    """Notes among the calls what the kiosk has shown to be done."""
    with opened(folder, kiosk=True) as records:
        for done in day(records):
            assert not records.troubles
            with log.open("a") as lines:
                lines.write(f"shown\t{folder}\t{done}\t0\n")


if __name__ == "__main__":
    if sys.argv[1]:
        database.PRAGMAS += (f"synchronous = {sys.argv[1]}",)
    days = {"play": _play, "move on": _move_on, "upgrade": _only_start}
    _run(days[sys.argv[2]], Path(os.environ["SPY_FOLDER"]), Path(os.environ["SPY_LOG"]))
