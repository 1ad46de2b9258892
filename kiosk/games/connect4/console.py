"""`kiosk connect4 ...`: the rules, the computer players and the solver on the command line."""

from collections.abc import Callable

import click

from kiosk.api import Call, Group, Texts, answer_each, command
from kiosk.games.connect4 import solver
from kiosk.games.connect4.computer import LEVELS, TurningPoint, choose, turning_points
from kiosk.games.connect4.opponents.console import arena, guest, kit, match, tell_of_book_faults
from kiosk.games.connect4.rules import COLUMNS, Position

commands = Group("connect4", help="connect4_engine.help.group")
commands.add_command(kit)
commands.add_command(match)
commands.add_command(arena)
commands.add_command(guest)

_LEVEL = click.IntRange(LEVELS[0], LEVELS[-1])
_SIDES = ("first", "second")
_OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


def _answer_positions(call: Call, moves: str, answer: Callable[[Position], object]) -> None:
    # An empty line is the empty board. If it were skipped, a program asking for the first move would hang.
    answer_each(call, moves, lambda line: f"{line} {answer(Position.from_moves(line))}", skip_blank=False)


@command("status", "connect4_engine.help.status", commands)
@click.argument("moves")
def _status(call: Call, moves: str) -> None:
    def describe(position: Position) -> str:
        if not (outcome := position.outcome):
            return "ongoing"
        return f"{'draw' if outcome.winner is None else _SIDES[outcome.winner]} {outcome.points}"

    _answer_positions(call, moves, describe)


@command("move", "connect4_engine.help.move", commands)
@click.option("--level", type=_LEVEL, required=True, metavar="N", help="connect4_engine.help.level")
@click.argument("moves")
def _move(call: Call, level: int, moves: str) -> None:
    if level == LEVELS[-1]:
        tell_of_book_faults(call)
    _answer_positions(call, moves, lambda position: choose(level, position, call.rng))


@command("solve", "connect4_engine.help.solve", commands)
@click.argument("moves")
def _solve(call: Call, moves: str) -> None:
    tell_of_book_faults(call)
    _answer_positions(call, moves, solver.solve)


@command("analyse", "connect4_engine.help.analyse", commands)
@click.argument("moves")
def _analyse(call: Call, moves: str) -> None:
    def describe(position: Position) -> str:
        scores = solver.analyse(position)
        return " ".join(str(scores.get(column, "-")) for column in COLUMNS)

    tell_of_book_faults(call)
    _answer_positions(call, moves, describe)


@command("review", "connect4_engine.help.review", commands)
@click.argument("moves")
def _review(call: Call, moves: str) -> None:
    def describe(position: Position) -> str:
        turns = [_describe_turn(turn, call.texts) for turn in turning_points(position)]
        return "; ".join(turns) or call.texts("connect4_engine.review.flawless")

    tell_of_book_faults(call)
    _answer_positions(call, moves, describe)


def _describe_turn(turn: TurningPoint, t: Texts) -> str:
    return t(
        "connect4_engine.review.turn",
        move=turn.move,
        side=t(f"connect4_engine.review.{_SIDES[(turn.move - 1) % 2]}"),
        column=turn.column,
        before=t(f"connect4_engine.review.{_OUTCOMES[turn.before]}"),
        after=t(f"connect4_engine.review.{_OUTCOMES[turn.after]}"),
        better=", ".join(map(str, turn.better)),
        count=len(turn.better),
    )
