"""The process in which one pupil's file runs. `program.py` starts it, and the two exchange lines of JSON.

The first request holds the source, and each further one a position. A process that has reported a fault ends.
This guards against mistakes, not against malice: the file can do whatever its user can.
"""

import builtins
import faulthandler
import inspect
import io
import json
import operator
import os
import random
import sys
import traceback
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, NoReturn

from kiosk.games.connect4.opponents.board import LessonBoard

FILE = "<opponent>"
MOST_MEGABYTES = 256
MOST_PRINTED = 10_000
"""Characters for one move."""


class _Runner(io.TextIOBase):
    """Also stands in for standard output, so that `print` cannot get among the answers."""

    def __init__(self) -> None:
        self._requests, self._answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        self._printed = ""

    def write(self, text: str) -> int:
        self._printed += text[: MOST_PRINTED + 1]
        if len(self._printed) > MOST_PRINTED:
            self._printed = ""
            self._fail("flood")
        return len(text)

    def serve(self) -> None:
        sys.stdout = sys.stderr = self
        builtins.input = lambda *_: self._fail("input")
        move = None
        for request in map(json.loads, self._requests):
            random.seed(request["seed"])
            # This needs no help from Python, so it also ends one endless step such as 9**9**9**9.
            faulthandler.dump_traceback_later(request["seconds"], exit=True, file=self._answers)
            try:
                if move is None:
                    move, column = self._load(request["source"], request["folder"]), None
                else:
                    column = self._ask(move, LessonBoard.after(request["moves"]))
            except BaseException as error:
                self._explain(error)
            self._answer(column=column)

    def _load(self, source: str, folder: str | None) -> Callable[[LessonBoard], Any]:
        sys.path += [folder] if folder else []  # Last, so that a pupil's random.py hides nothing.
        module = sys.modules["opponent"] = ModuleType("opponent")
        exec(compile(source, FILE, "exec"), vars(module))
        move: Callable[[LessonBoard], Any] | None = getattr(module, "move", None) or getattr(
            module, "zug", None
        )
        return move if callable(move) else self._fail("no_function")

    def _ask(self, move: Callable[[LessonBoard], Any], board: LessonBoard) -> int:
        frames: list[FrameType] = []

        def keep_frame(frame: FrameType, *_: object) -> None:
            """Afterwards the frame tells which line returned."""
            frames.append(frame)
            sys.setprofile(None)

        legal = board.legal
        sys.setprofile(keep_frame)
        answer = move(board)
        if isinstance(answer, bool) or not hasattr(answer, "__index__") or answer not in legal:
            line = frames[0].f_lineno if frames[0].f_code.co_filename == FILE else None
            self._fail("nothing" if answer is None else "illegal", line, repr(answer))
        return operator.index(answer)

    def _explain(self, error: BaseException) -> NoReturn:
        line = _last_line(list(traceback.walk_tb(error.__traceback__)))
        traceback.clear_frames(error.__traceback__)  # After a MemoryError, this makes room for the answer.
        if isinstance(error, SyntaxError) and error.filename == FILE:
            self._fail("syntax", error.lineno, error.msg)
        kinds = {SystemExit: "exit", MemoryError: "memory", RecursionError: "recursion"}
        self._fail(kinds.get(type(error), "exception"), line, f"{type(error).__name__}: {error}")

    def _fail(self, kind: str, line: int | None = None, detail: str = "") -> NoReturn:
        """Ends the process, which no `except` of the pupil's can prevent."""
        line = line or _last_line(list(traceback.walk_stack(inspect.currentframe()))[::-1])
        self._answer(fault=kind, line=line, detail=detail[:200])
        os._exit(0)

    def _answer(self, **answer: object) -> None:
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps({**answer, "printed": self._printed}), file=self._answers, flush=True)
        self._printed = ""


def _last_line(frames: list[tuple[FrameType, int]]) -> int | None:
    return next((line for frame, line in reversed(frames) if frame.f_code.co_filename == FILE), None)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _Runner().serve()
    os._exit(0)  # A thread of the pupil's must not keep the process alive.


if __name__ == "__main__":
    main()
