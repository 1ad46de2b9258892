"""Times the Connect Four solver beside bitbully, which `pip install -e ".[bench]"` brings (on Linux).

Both answer each question in turn, so a busy machine slows both alike. Times are CPU time, and both tables are
cleared before each row. The exit status is 1 if an answer differs or a target is missed.
"""

import argparse
import mmap
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from kiosk.games.connect4 import solver
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.solver import books, twin
from kiosk.games.connect4.solver.engine import FASTEST, Engine
from kiosk.jobs import Worker
from tests.cases import CASES
from tests.games.connect4.positions import before_each_move, game, quiet_position

MOST_MEGABYTES = 50
FRAME = 1 / 60
WARM_UP_FRAMES = 120
# The plies played, and the plies that remain with perfect play, as in the public sets of these names.
KINDS = {
    "L2_R2": (range(15, 28), range(14, 28)),
    "L1_R2": (range(4, 15), range(14, 28)),
    "L1_R3": (range(2, 15), range(28, 43)),
}


class Peer:
    def __init__(self):
        from bitbully import bitbully_core

        self.core = bitbully_core.BitBullyCore(books.book_file())
        self._new_board = bitbully_core.BoardCore

    def board(self, position):
        board = self._new_board()
        for disc in position.discs:
            board.play(disc.column - 1)
        return board


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def score(peer, position):
    ours, found = timed(solver.solve, position)
    theirs, expected = timed(peer.core.mtdf, peer.board(position), 0)
    assert found == expected, position.moves
    return ours, theirs


def all_columns(peer, position):
    ours, found = timed(solver.analyse, position)
    theirs, expected = timed(peer.core.scoreMoves, peer.board(position))
    assert found == {column: expected[column - 1] for column in position.legal}, position.moves
    return ours, theirs


def reply(peer, position):
    ours, column = timed(choose, 5, position, Random(position.moves))
    theirs, expected = timed(peer.core.scoreMoves, peer.board(position))
    assert expected[column - 1] == max(expected[legal - 1] for legal in position.legal), position.moves
    return ours, theirs


def mean(times):
    return sum(times) / len(times)


def compare(name, peer, question, positions, target, summary=mean):
    solver._engine.cache_clear()
    peer.core.resetTranspositionTable()
    ours, theirs = map(summary, zip(*(question(peer, position) for position in positions), strict=True))
    met = theirs >= target * ours
    print(
        f"{name:32}{len(positions):7}{ours * 1000:10.3f}{theirs * 1000:10.3f}{theirs / ours:7.1f}{target:7}",
        "" if met else "MISSED",
        flush=True,
    )
    return met


def fresh_positions(rng, kind, number):
    played, remaining = KINDS[kind]
    found = []
    while len(found) < number:
        position = quiet_position(rng, rng.choice(played))
        if min(42, 44 - 2 * abs(solver.solve(position))) - len(position.discs) in remaining:
            found.append(position)
    return found


def whole_games(rng, number):
    games = [game(rng, (rng.randint(2, 5), rng.randint(2, 5))) for _ in range(number)]
    return [position for played in games for position in before_each_move(played)]


def level_5_turns(rng, number):
    """Level 5 takes either side against every level, after up to six random moves."""
    turns = []
    for index in range(number):
        side, levels = index % 2, [rng.randint(1, 5)] * 2
        levels[side] = 5
        played = game(rng, levels, quiet_position(rng, rng.randint(0, 6)))
        turns += before_each_move(played)[side::2]
    return turns


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * mmap.PAGESIZE / 1e6


def added_megabytes():
    """Must come first: how far resident memory rises when the books are read and the table fills."""
    before, rng = resident_megabytes(), Random(0)
    for _ in range(20):
        solver.analyse(quiet_position(rng, 12))
    return resident_megabytes() - before


def slowest_level_4(rng):
    played = [game(rng, (4, rng.randint(1, 4))) for _ in range(100)]
    return max(timed(choose, 4, position, rng)[0] for end in played for position in before_each_move(end))


def frame_times(work):
    """Real time for each frame of the self-playing attract screen, at 60 a second, while a thread works."""
    import pygame

    from kiosk.display.painter import Painter
    from tests.machine import Machine

    size, times = (1920, 1080), []
    with tempfile.TemporaryDirectory() as folder:
        machine, painter = Machine(Path(folder), size=size), Painter(pygame.Surface(size, 0, 32))
        worker = Worker(threaded=True)
        job = worker.start(work)
        for _ in range(WARM_UP_FRAMES + 600):
            start = time.perf_counter()
            machine.clock.now += FRAME
            machine.app.step(machine.clock.now)
            painter.paint(machine.app.draw(painter.spare).items)
            times.append(time.perf_counter() - start)
            time.sleep(max(0, FRAME - times[-1]))
        job.cancel()
        worker.close()
        machine.close()
    return sorted(times[WARM_UP_FRAMES:])


def keep_searching(search, cancel):
    engine, rng = Engine(search, books.opening().records, books.book().records), Random(0)
    while True:
        engine.ponder(quiet_position(rng, rng.randint(9, 14)), cancel)


def frames():
    for name, work in {
        "no search": lambda cancel: None,
        "the engine in use": partial(keep_searching, FASTEST),
        "the Python twin": partial(keep_searching, twin.score_between),
    }.items():
        times = frame_times(work)
        median, worst, late = times[len(times) // 2], times[-1], sum(took > FRAME for took in times)
        print(f"{name:20}median {median * 1000:5.2f} ms, worst {worst * 1000:5.1f} ms, {late} of 600 late")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500, help="fresh positions of each kind")
    parser.add_argument("--games", type=int, default=100, help="games analysed at every move")
    parser.add_argument("--replies", type=int, default=1000, help="games of level 5")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--frames", action="store_true", help="time frames instead; needs an idle machine")
    options = parser.parse_args()
    if options.frames:
        frames()
        return
    rng = Random(options.seed)

    megabytes = added_megabytes()
    print(*solver.report(), sep="\n")
    print(f"Memory added: {megabytes:.0f} MB (at most {MOST_MEGABYTES})")
    met = [megabytes <= MOST_MEGABYTES]
    peer = Peer()
    print(f"{'':32}{'asked':>7}{'ours, ms':>10}{'peer, ms':>10}{'ratio':>7}{'target':>7}")
    for kind in KINDS:
        if (file := CASES / "connect4" / f"Test_{kind}.txt").exists():
            public = [Position.from_moves(moves) for moves in file.read_text().split()[::2]]
            met.append(compare(f"{kind}, public", peer, score, public, 5))
        met.append(compare(f"{kind}, fresh", peer, score, fresh_positions(rng, kind, options.positions), 5))
    met.append(compare("all columns, whole games", peer, all_columns, whole_games(rng, options.games), 4))
    met.append(compare("slowest reply of level 5", peer, reply, level_5_turns(rng, options.replies), 4, max))
    print(f"Slowest move of level 4: {slowest_level_4(rng) * 1000:.0f} ms")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
