from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from kiosk.games.connect4.bitboard import bitboards
from kiosk.games.connect4.rules import GameOver, Position
from kiosk.games.connect4.solver import books, engine, twin
from kiosk.games.connect4.solver.engine import Engine
from kiosk.jobs import Cancel, Cancelled
from tests.cases import shared_case
from tests.environment import FULL_CHECKS
from tests.games.connect4 import reference
from tests.games.connect4.positions import DRAWN_GAME, before_each_move, game, quiet_position

WATCHED = 1 << 16


def with_books(search):
    return Engine(search, books.opening().records, books.book().records)


def test_the_c_engine_is_built_and_in_use(compiled):
    assert engine.FASTEST is compiled


def test_endings_have_the_score_that_trying_everything_gives(search):
    rng, solver = Random(1), Engine(search)
    endings = [
        position
        for _ in range(150 if FULL_CHECKS else 50)
        for position in before_each_move(game(rng, (2, 2)))[32:]
    ]
    assert {len(position.discs) for position in endings} == set(range(32, 42))
    for position in endings:
        assert solver.solve(position) == reference.score(reference.board_of(position.moves)), position.moves


def test_the_c_engine_agrees_with_its_twin(compiled):
    rng, fast, slow = Random(2), with_books(compiled), with_books(twin.score_between)
    for plies in [*range(12), *range(22, 40)] * (6 if FULL_CHECKS else 2):
        position = quiet_position(rng, plies)
        assert fast.analyse(position) == slow.analyse(position), position.moves


def test_searching_gives_the_scores_of_the_book(compiled):
    """The book was computed by someone else's program, so it checks the deepest searches independently."""
    rng, solver = Random(3), Engine(compiled)
    for _ in range(120):
        position = quiet_position(rng, books.BOOK_PLY)
        assert solver.solve(position) == books.look_up(books.book().records, *bitboards(position))


def test_the_floor_from_the_book_changes_no_score(compiled):
    rng, booked, bare = Random(4), with_books(compiled), Engine(compiled)
    for _ in range(40):
        position = quiet_position(rng, books.BOOK_PLY + 1)
        assert booked.solve(position) == bare.solve(position), position.moves


@pytest.mark.parametrize("name", ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"])
def test_the_public_sets_are_solved_exactly(compiled, name):
    solver = with_books(compiled)
    for line in shared_case(f"connect4/Test_{name}.txt").read_text().splitlines():
        moves, score = line.split()
        assert solver.solve(Position.from_moves(moves)) == int(score), moves


def test_a_narrow_question_gets_the_clamped_score(search):
    rng, solver = Random(5), Engine(search)
    for position in [quiet_position(rng, 26) for _ in range(30)] + [Position.from_moves("121212")]:
        low, high = sorted((rng.randint(-6, 6), rng.randint(-6, 6)))
        clamped = solver.solve(position, low=low, high=high)
        assert clamped == max(low, min(high, solver.solve(position)))


def test_a_finished_game_has_no_score(search):
    for question in (Engine(search).solve, Engine(search).analyse):
        with pytest.raises(GameOver):
            question(Position.from_moves(DRAWN_GAME))


def cancel_midway(solver, position):
    """Whether the search was still running when this thread had seen it write to its table."""
    cancel, before = Cancel(), solver._table[:WATCHED]
    with ThreadPoolExecutor() as pool:
        running = pool.submit(solver.solve, position, cancel)
        while solver._table[:WATCHED] == before and not running.done():
            pass
        cancel.set()
        return isinstance(running.exception(), Cancelled)


def test_a_search_lets_other_threads_run_and_cancel_it(search):
    assert cancel_midway(Engine(search), Position())  # Without books, the empty board takes minutes.


def test_a_cancelled_search_leaves_no_wrong_bound_behind(search):
    rng, solver = Random(6), Engine(search)
    for position in [quiet_position(rng, 22 if search is twin.score_between else 14) for _ in range(5)]:
        for _ in range(5):
            cancel_midway(solver, position)
        assert solver.solve(position) == Engine(search).solve(position)


def test_after_thinking_ahead_the_reply_needs_no_search(compiled):
    solver, position = with_books(compiled), quiet_position(Random(8), 14)
    solver.ponder(position, Cancel())
    known = solver._table[:]
    for column in position.legal:
        reached = position.play(column)
        assert list(solver.best_columns(reached, reached.legal, None))
    assert solver._table[:] == known


@pytest.mark.parametrize(
    ("table", "flag", "own", "taken", "low"),
    [
        (8, 1, 0, 0, 0),
        (8 << 20, 0, 0, 0, 0),
        (8 << 20, 1, 1, 0, 0),
        (8 << 20, 1, 0, 2, 0),
        (8 << 20, 1, 0, 0, 9),
    ],
    ids=["small table", "no flag", "disc off the board", "floating disc", "empty range"],
)
def test_the_c_engine_refuses_nonsense(compiled, table, flag, own, taken, low):
    with pytest.raises(ValueError):
        compiled(bytearray(table), b"", b"", bytearray(flag), own, taken, low, 1)
