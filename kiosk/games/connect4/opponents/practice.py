"""What F5 does in a pupil's file: it plays the first three levels, and draws the plain mistakes.

The lesson's kit has a copy of this file, so it needs only the standard library of Python 3.10.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from numbers import Integral
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, get_args

from kiosk.games.connect4 import bitboard
from kiosk.games.connect4.opponents.board import COLUMNS, LessonBoard

Kind = Literal["missed_win", "missed_block", "beneath_threat", "deep"]
"""The easiest to mend first."""

SECONDS = 1.0
"""For a move in the arena, unless the teacher gives another limit."""

_GAMES = 20
_ENDS = ("wins", "draws", "losses")


class Mistake(NamedTuple):
    kind: Kind
    moves: str
    column: int
    better: int


def fault_in(answer: object, board: LessonBoard) -> str | None:
    """Names what is wrong with what a pupil's function has returned."""
    if isinstance(answer, Integral) and not isinstance(answer, bool) and int(answer) in board.legal:
        return None
    return "nothing" if answer is None else "board_returned" if isinstance(answer, LessonBoard) else "illegal"


def plain_mistake(own: int, taken: int, column: int) -> tuple[Kind, list[int]] | None:
    """Finds a mistake that anybody can see, whether or not it changed the outcome, and the better columns."""
    if wins := bitboard.columns_of(bitboard.winning_moves(own, taken)):
        return None if column in wins else ("missed_win", wins)
    safe = bitboard.columns_of(bitboard.safe_moves(own, taken))
    if not safe or column in safe:
        return None
    return "missed_block" if bitboard.winning_moves(own ^ taken, taken) else "beneath_threat", safe


def drawn_mistakes(t: Callable[..., str], mistakes: Sequence[Mistake]) -> Iterator[str]:
    """Yields a paragraph for each kind: how many there were, and the clearest one with its board."""
    for kind in get_args(Kind):
        if made := sorted((one for one in mistakes if one.kind == kind), key=lambda one: len(one.moves)):
            # A plain mistake shows best on an empty board, and a deep one near the end of the game.
            _, moves, column, better = made[-1 if kind == "deep" else 0]
            board, words = LessonBoard.after(moves), t(f"opponents.mistakes.{kind}", count=len(made))
            example = t("opponents.example", sign=board.turn, column=column, better=better, moves=moves)
            pointers = " ".join("?" if c == column else "!" if c == better else " " for c in COLUMNS)
            yield f"{words}\n{example}\n{pointers.rstrip()}\n{board}"


def practise(move: Callable[[LessonBoard], Any]) -> None:
    """An error in the pupil's function is left to Python, so that the editor shows its line."""
    texts = json.loads(Path(__file__).with_name("texts.json").read_bytes())
    mistakes: list[Mistake] = []
    durations: list[float] = []
    rng = Random()

    def t(key: str, **values: object) -> str:
        return str(texts[key].format(**values))

    def checked_move(board: LessonBoard) -> int:
        started = time.perf_counter()
        answer = move(board)
        durations.append(time.perf_counter() - started)
        if fault := fault_in(answer, board):
            raise SystemExit(f"{board}\n{t(f'opponents.faults.{fault}', detail=repr(answer))}")
        if found := plain_mistake(*board.bitboards, column := int(answer)):
            mistakes.append(Mistake(found[0], board.moves, column, found[1][0]))
        return int(answer)

    def play(level: int, sign: str) -> str:
        board = LessonBoard()
        while board.legal:
            if board.turn == sign:
                board = board.play(checked_move(board))
            else:
                board = board.play(bitboard.at_a_glance(level, *board.bitboards, rng)[0])
        return "draws" if not board.winner else "wins" if board.winner == sign else "losses"

    results = []
    for level in (1, 2, 3):
        ends = Counter(play(level, "XO"[game % 2]) for game in range(_GAMES))
        results.append(t("lesson.result", level=level, **{end: ends[end] for end in _ENDS}))
        print(results[-1])
    if mistakes:
        # Thonny's shell shows only the last eight lines, so the results come again below the boards.
        print("", *drawn_mistakes(t, mistakes), "\n".join(results), sep="\n\n")
    else:
        print(f"\n{t('lesson.flawless')}")
    if slow := sum(seconds > SECONDS for seconds in durations):
        print(f"\n{t('lesson.slow', count=slow)}")
