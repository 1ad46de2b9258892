"""The process in which one pupil's file runs. `program.py` starts it, and the two exchange lines of JSON.

The first request holds the source, and each further one a position. A process that has reported a fault ends.
What the file prints is sent at once, so that it is not lost when the time runs out.
"""

import _thread
import faulthandler
import inspect
import io
import json
import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import FrozenInstanceError
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn, cast

from kiosk.games.connect4.opponents.board import LessonBoard
from kiosk.games.connect4.opponents.guard import MOST_KILOBYTES, Guard
from kiosk.games.connect4.opponents.practice import fault_in

FILE = "<opponent>"
MOST_MEGABYTES = 256
MOST_PRINTED = 10_000
"""Characters for one move."""

_KINDS = {SystemExit: "exit", MemoryError: "memory", RecursionError: "recursion"}


class _Runner(io.RawIOBase):
    """Answers the requests.

    It also stands in for the terminal, so that `print` and `input` cannot get among the lines of JSON.
    """

    def __init__(self, folder: str | None) -> None:
        self._folder, self._guard = folder, Guard(folder)
        self._requests, self._answers = os.fdopen(os.dup(0)), os.dup(1)
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        self._printed = 0
        self._first_line: int | None = None
        """Of the pupil's function. It is named for a fault that has no line of its own."""

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, _: Any) -> NoReturn:
        self._fail("input")

    def write(self, data: Any) -> int:
        text = bytes(data).decode(errors="replace")
        self._printed += len(text)
        if self._printed > MOST_PRINTED:
            self._fail("flood")
        self._send(printed=text)
        return len(data)

    def serve(self, *, must_seal: bool) -> None:
        if not self._guard.seal() and must_seal:
            self._fail("unsealed")
        signal.signal(signal.SIGINT, lambda *_: self._check_scratch())
        threading.Thread(target=self._keep_checking_scratch).start()
        self._guard.watch(lambda kind, detail: self._fail(kind, None, detail))
        terminal = io.TextIOWrapper(cast(BinaryIO, self), "utf-8", "replace", "\n", write_through=True)
        sys.stdin = sys.stdout = sys.stderr = terminal
        move = None
        for request in map(json.loads, self._requests):
            random.seed(request["seed"])
            self._printed = 0
            # This needs no help from Python, so it also ends one endless step such as 9**9**9**9.
            faulthandler.dump_traceback_later(request["seconds"], exit=True, file=self._answers)
            try:
                if move is None:
                    move, column = self._load(request["source"]), None
                else:
                    column = self._ask(move, LessonBoard.after(request["moves"]))
            except BaseException as error:
                self._explain(error)
            self._check_scratch()
            self._answer(column=column)

    def _keep_checking_scratch(self) -> None:
        while True:
            time.sleep(0.05)
            if self._guard.is_overfull():
                _thread.interrupt_main()  # Only the pupil's own thread can safely look up its line.
                time.sleep(0.5)
                self._check_scratch()

    def _check_scratch(self, line: int | None = None) -> None:
        if self._guard.is_overfull():
            self._fail("overfull", line, str(MOST_KILOBYTES))

    def _load(self, source: str) -> Callable[[LessonBoard], Any]:
        sys.path += [self._folder] if self._folder else []  # Last, so that a pupil's random.py hides nothing.
        module = sys.modules["opponent"] = ModuleType("opponent")
        module.__file__ = str(Path(self._folder or "", "opponent.py"))
        exec(compile(source, FILE, "exec"), vars(module))
        # A file may have both names, and one of them for another purpose.
        move: Callable[[LessonBoard], Any]
        for move in filter(callable, map(vars(module).get, ("move", "zug"))):
            code = getattr(move, "__code__", None)
            self._first_line = code.co_firstlineno if code and code.co_filename == FILE else None
            with suppress(TypeError, ValueError):
                inspect.signature(move).bind(LessonBoard())
                return move
        return self._fail("arguments" if self._first_line else "no_function")

    def _ask(self, move: Callable[[LessonBoard], Any], board: LessonBoard) -> int:
        frames: list[FrameType] = []

        def keep_frame(frame: FrameType, *_: object) -> None:
            """Afterwards the frame tells which line returned."""
            frames.append(frame)
            sys.setprofile(None)

        sys.setprofile(keep_frame)
        answer = move(board)
        if fault := fault_in(answer, board):
            self._fail(fault, _pupils_line((frame, frame.f_lineno) for frame in frames), repr(answer))
        return int(answer)

    def _explain(self, error: BaseException) -> NoReturn:
        line = _pupils_line(reversed(list(traceback.walk_tb(error.__traceback__))))
        traceback.clear_frames(error.__traceback__)  # After a MemoryError, this makes room for the answer.
        self._check_scratch(line)
        if isinstance(error, SyntaxError) and error.filename == FILE:
            self._fail("syntax", error.lineno, error.msg)
        if LessonBoard.__name__ in str(error) or isinstance(error, FrozenInstanceError):
            self._fail("board_misused", line, str(error))
        self._fail(_KINDS.get(type(error), "exception"), line, f"{type(error).__name__}: {error}")

    def _fail(self, kind: str, line: int | None = None, detail: str = "") -> NoReturn:
        """Ends the process, which no `except` of the pupil's can prevent."""
        line = line or _pupils_line(traceback.walk_stack(inspect.currentframe()))
        self._answer(fault=kind, line=line or self._first_line, detail=detail[:200])
        os._exit(0)

    def _answer(self, **answer: object) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._send(**answer)

    def _send(self, **line: object) -> None:
        os.write(self._answers, f"{json.dumps(line)}\n".encode())


def _pupils_line(frames: Iterable[tuple[FrameType, int]]) -> int | None:
    """The frames are given from the innermost outwards."""
    return next((line for frame, line in frames if frame.f_code.co_filename == FILE), None)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000 * MOST_KILOBYTES,) * 2)
    folder, must_seal = json.loads(sys.argv.pop())
    _Runner(folder).serve(must_seal=must_seal)
    os._exit(0)  # A thread of the pupil's must not keep the process alive.


if __name__ == "__main__":
    main()
