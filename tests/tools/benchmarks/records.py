"""The real kiosk at 1280x720, with 100 stored results, with 15,000, and on a disk that syncs slowly.

Each run is a process of `kiosk run` on SDL's dummy drivers, into whose frame loop a stopwatch is put.
A frame's work is the processor time of its thread, so that a busy computer changes little.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

RUNS = 3
GAMES = 10
RESULTS_PER_PLAYER = 10


def fill(folder, count):
    from kiosk.framework.game import load_games
    from kiosk.games.connect4.rules import Position
    from kiosk.games.connect4.scoring import LEVEL_OF, scores
    from kiosk.records.model import Claim, Play, Player, Result
    from kiosk.records.records import Records

    rng, games, results = Random(1), [], []
    for _ in range(200):
        moves = ""
        while Position.from_moves(moves).outcome is None:
            moves += rng.choice([column for column in "1234567" if moves.count(column) < 6])
        games.append(moves)
    players = [Player(name=f"Child {n}", origin="listed") for n in range(count // RESULTS_PER_PLAYER)]
    for _ in range(count):
        one, other = rng.sample(players, 2)
        mode = rng.choice(["duel", rng.choice(list(LEVEL_OF))])
        seats = (one.id, other.id if mode == "duel" else None)
        play = Play(game="connect4", mode=mode, players=seats, moves=rng.choice(games))
        results.append(Result(play=play, scores=scores(play), at="2026-06-01T10:00:00"))
    claims = [
        Claim(player=one.id, into=other.id) for one, other in zip(players[::5], players[1::5], strict=True)
    ]
    with Records(folder, kiosk=True, games=load_games()) as records:
        records.add(*players, *results, *claims)


def visit(app, figures, started):
    """Is advanced once a frame: finishes games, has them corrected, and lets the solver think."""
    from kiosk.framework.match import Match
    from kiosk.games.connect4.computer import choose
    from kiosk.games.connect4.rules import Position

    ctx, game = app.ctx, app.ctx.game("connect4")
    assert ctx.records.standings(game.boards[0])[:10]
    figures["first picture, top ten"] = time.time() - started
    players = [player.id for player in ctx.records.players()[:10]]
    ranked, saved = [], []
    for number in range(GAMES):
        yield from range(15)
        match = Match.new(ctx, game, game.mode("duel"), tuple(Random(number).sample(players, 2)))
        began, used = time.perf_counter(), time.thread_time()
        match.finish("1212121")
        for board in game.boards:
            ctx.records.standings(board)[:10]
            ctx.records.row_of(board, match.play.players[0])
        ranked.append(time.thread_time() - used)
        while not match.stored:
            yield
        saved.append(time.perf_counter() - began)
    figures |= {"result on all boards": median(ranked), "result on the disk": median(saved)}
    yield from correct(ctx.records, figures)
    yield "no more timing"
    rng = Random(2)
    for _ in range(40):  # Enough to fill the solver's table and to page its books in.
        position = Position.from_moves("".join(rng.choices("1234567", k=6)))
        while len(position.moves) < 14 and position.outcome is None:
            position = position.play(choose(5, position, rng))
        yield


def correct(records, figures):
    """A visitor claims a nickname, and the organiser's page stores three corrections beside the kiosk."""
    from kiosk.records.folder import EventFolder
    from kiosk.records.model import Action, Approve, Claim, Undo, Void
    from kiosk.records.stamp import stamped

    (nickname, owner), used = records.players()[:2], time.thread_time()
    records.add(Claim(player=nickname.id, into=owner.id))
    figures["a visitor's claim"] = time.thread_time() - used
    void, clock = Void(result=records.results(1)[0].id), max(stamp.clock for stamp in records.stamps)
    for number, record in enumerate([Approve(player=owner.id), void, Undo(target=void.id)], 1):
        action, before = Action(name="correction"), records.revision
        stamps = [stamped(one, clock + number, "page", action.id) for one in (action, record)]
        EventFolder(records.folder, records.event_id).store(stamps)
        while records.revision == before:
            yield
        yield f"frame with {type(record).__name__}"


def timed_kiosk(folder, started):
    from kiosk.cli.main import main
    from kiosk.display.loop import Loop
    from kiosk.scenes.app import App

    figures, frames, step, end_frame = {}, [], App.step, Loop._end_frame
    visitor, began = None, 0

    def timed_step(app, now):
        nonlocal visitor, began
        visitor, began = visitor or visit(app, figures, started), time.thread_time()
        step(app, now)

    def timed_end(loop, status):
        frames.append(time.thread_time() - began)
        match next(visitor, "done"):
            case "no more timing":
                figures["frame, 99th percentile"] = quantiles(frames[1:], n=100, method="inclusive")[-1]
                figures["frame, longest"] = max(frames[1:])
            case "done":
                figures["MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(json.dumps(figures))
                loop._stop.set()
            case str(figure):
                figures[figure] = frames[-1]
        end_frame(loop, status)

    App.step, Loop._end_frame = timed_step, timed_end
    main(["run", "--size", "1280x720", "--seed", "1", "--data-dir", folder])


def child(*arguments, module=__spec__.name, **environment):
    """A process of its own, since the peak of memory is handed down."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    return subprocess.run(command, env=os.environ | drivers | environment, stdout=subprocess.PIPE, check=True)


def compare(scratch):
    from tests.records.power_cut import build_spy

    slow = {"LD_PRELOAD": str(build_spy(scratch)), "SPY_SYNC_MS": "300"}
    cases = {"100 results": (100, {}), "15,000": (15_000, {}), "100, 300 ms syncs": (100, slow)}
    for count in (100, 15_000):
        child("fill", scratch / str(count), count)
    runs = {case: [] for case in cases}
    for _ in range(RUNS):
        for case, (count, environment) in cases.items():
            folder = shutil.copytree(scratch / str(count), scratch / "run")
            os.sync()
            runs[case].append(json.loads(child("run", folder, time.time(), **environment).stdout))
            shutil.rmtree(folder)
    print(f"{f'median of {RUNS} runs':28}" + "".join(f"{case:>22}" for case in cases))
    for figure in runs["100 results"][0]:
        values = [median(run[figure] for run in runs[case]) for case in cases]
        scale, label = (1, "peak memory, MB") if figure == "MB" else (1000, f"{figure}, ms")
        print(
            f"{label:28}" + "".join(f"{value * scale:13.1f} ({value / values[0]:5.2f}x)" for value in values)
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fill", folder, count]:
            fill(Path(folder), int(count))
        case ["run", folder, started]:
            timed_kiosk(folder, float(started))
        case _:
            with tempfile.TemporaryDirectory() as scratch:
                compare(Path(scratch))
