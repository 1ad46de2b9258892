"""A pupil's file as a player. It runs in a process of its own, so its mistakes do not reach the caller."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from typing import IO, Any

from kiosk.api import Message, Problem, decode, reason_for
from kiosk.games.connect4.opponents import runner
from kiosk.games.connect4.rules import Position

_LOADING_SECONDS = 5  # A file may import a large library first.
_GRACE_SECONDS = 10  # The process ends itself when its time is up. This is for one that does not.
_LARGEST_FILE = 200_000


class ProgramFault(Problem):
    """Why a file has lost a game without being beaten."""


def read_source(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            content = stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Problem("opponents.error.unreadable", file=file, reason=reason_for(error)) from error
    if len(content) > _LARGEST_FILE:
        raise Problem("opponents.error.too_large", file=file, most=_LARGEST_FILE // 1000)
    try:
        return decode(content).removesuffix("\n") + "\n"
    except OSError:  # A pupil's unreadable program loses its games, and must not end the arena.
        return content.decode(errors="replace")


class Program:
    def __init__(
        self,
        name: str,
        source: str,
        seconds: float,
        folder: Path | None = None,
        on_print: Callable[[str], object] = lambda _: None,
        must_seal: bool = False,
    ) -> None:
        """The source may read and import the files in `folder`.

        With `must_seal`, it runs only where the system itself hides all other folders from it.
        """
        self.name = name
        self._source = source
        self._seconds = seconds
        self._argument = json.dumps([folder and str(folder.resolve()), must_seal])
        self._on_print = on_print
        self._process: subprocess.Popen[str] | None = None
        self._unloadable: ProgramFault | None = None
        self._opened = ExitStack()

    def move(self, position: Position, rng: Random) -> int:
        """Raises a `ProgramFault`. After one, the next move starts the file afresh."""
        seed = rng.getrandbits(32)
        if fault := self.load():
            raise fault
        return int(self._ask(self._seconds, seed=seed, moves=position.moves))

    def load(self) -> ProgramFault | None:
        """Starts the file unless it is running. Returns what keeps it from being loaded."""
        if not self._process and not self._unloadable:
            self._start()
            try:
                self._ask(max(_LOADING_SECONDS, self._seconds), seed=0, source=self._source)
            except ProgramFault as fault:
                self._unloadable = fault
        return self._unloadable

    def close(self) -> None:
        """Ends the process, and deletes its scratch folder."""
        self._process = None
        with suppress(OSError):
            self._opened.close()

    def _start(self) -> None:
        scratch = self._opened.enter_context(tempfile.TemporaryDirectory(prefix="opponent-"))
        environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "TMPDIR": scratch}
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", runner.__name__, self._argument],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="ascii",
            errors="replace",
            cwd=scratch,
            env=environment,
            start_new_session=True,
        )
        self._opened.callback(self._opened.enter_context(self._process).kill)

    def _ask(self, seconds: float, **request: object) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout
        watchdog = threading.Timer(seconds + _GRACE_SECONDS, process.kill)
        watchdog.start()
        try:
            with suppress(OSError):  # It has ended, which the missing answer tells too.
                print(json.dumps({**request, "seconds": seconds}), file=process.stdin, flush=True)
            printed = ""
            while "printed" in (answer := _read(process.stdout)):
                printed += answer["printed"]
        finally:
            watchdog.cancel()
        if printed and answer.get("fault") != "flood":
            self._on_print(printed)
        if "fault" in answer:
            self.close()
            raise _explained(answer["fault"], answer["line"], answer["detail"], seconds)
        return answer["column"]


def _read(answers: IO[str]) -> dict[str, Any]:
    line = answers.readline()
    with suppress(ValueError):
        return dict(json.loads(line))
    report = line + answers.read()  # Python's faulthandler reports where the time ran out.
    place = re.search(rf'File "{runner.FILE}", line (\d+)', report)
    return {"fault": "slow" if report else "crash", "line": place and int(place[1]), "detail": ""}


def _explained(kind: str, line: int | None, detail: str, seconds: float) -> ProgramFault:
    detail = "".join(letter if letter.isprintable() else " " for letter in detail)
    what = Message(
        f"opponents.faults.{kind}", detail=detail, seconds=f"{seconds:g}", most=runner.MOST_MEGABYTES
    )
    return ProgramFault("opponents.in_line" if line else "opponents.anywhere", line=line, what=what)
