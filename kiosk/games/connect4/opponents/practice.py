"""What F5 does in a pupil's file: it plays the first three levels, and draws the plain mistakes.

The lesson's kit has a copy of this file, so it needs only the standard library of Python 3.10.
"""

import json
from collections import Counter
from collections.abc import Callable
from numbers import Integral
from pathlib import Path
from random import Random
from typing import Any, Literal, get_args

from kiosk.games.connect4 import bitboard
from kiosk.games.connect4.opponents.board import COLUMNS, LessonBoard

Kind = Literal["missed_win", "missed_block", "beneath_threat", "deep"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""The easiest to mend first."""

_GAMES = 20


def plain_mistake(own: int, taken: int, column: int) -> tuple[Kind, list[int]] | None:
    """Finds a mistake that anybody can see, whether or not it changed the outcome, and the better columns."""
    if wins := bitboard.columns_of(bitboard.winning_moves(own, taken)):
        return None if column in wins else ("missed_win", wins)
    safe = bitboard.columns_of(bitboard.safe_moves(own, taken))
    if not safe or column in safe:
        return None
    return "missed_block" if bitboard.winning_moves(own ^ taken, taken) else "beneath_threat", safe


def drawn_mistake(
    t: Callable[..., str], kind: Kind, count: int, board: LessonBoard, column: int, better: int
) -> str:
    words = t(f"opponents.mistakes.{kind}", count=count)
    example = t("opponents.example", sign=board.turn, column=column, better=better, moves=board.moves)
    pointers = " ".join("?" if c == column else "!" if c == better else " " for c in COLUMNS)
    return f"{words}\n{example}\n{pointers.rstrip()}\n{board}"


def practise(move: Callable[[LessonBoard], Any]) -> None:
    """An error in the pupil's function is left to Python, so that the editor shows its line."""
    texts = json.loads(Path(__file__).with_name("texts.json").read_bytes())
    mistakes: dict[Kind, list[tuple[LessonBoard, int, int]]] = {kind: [] for kind in KINDS}
    rng = Random()

    def t(key: str, **values: object) -> str:
        return str(texts[key].format(**values))

    def checked_move(board: LessonBoard) -> int:
        answer = move(board)
        if isinstance(answer, bool) or not isinstance(answer, Integral) or int(answer) not in board.legal:
            kind = "nothing" if answer is None else "illegal"
            raise SystemExit(f"{board}\n{t(f'opponents.faults.{kind}', detail=repr(answer))}")
        if found := plain_mistake(*board.bitboards, column := int(answer)):
            mistakes[found[0]].append((board, column, found[1][0]))
        return int(answer)

    def play(level: int, sign: str) -> str:
        board = LessonBoard()
        while board.legal:
            if board.turn == sign:
                board = board.play(checked_move(board))
            else:
                board = board.play(bitboard.at_a_glance(level, *board.bitboards, rng)[0])
        return "draws" if not board.winner else "wins" if board.winner == sign else "losses"

    for level in (1, 2, 3):
        ends = Counter(play(level, "XO"[game % 2]) for game in range(_GAMES))
        print(t("lesson.result", level=level, wins=ends["wins"], draws=ends["draws"], losses=ends["losses"]))
    for kind, made in mistakes.items():
        if made:  # A mistake shows best on the emptiest board.
            print(f"\n{drawn_mistake(t, kind, len(made), *min(made, key=lambda one: len(one[0].moves)))}")
    if not any(mistakes.values()):
        print(t("lesson.flawless"))
