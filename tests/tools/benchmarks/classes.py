"""What a new result costs the class board, with 1,000 pupils and ever more results."""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from kiosk.event.prizes.podiums import class_rows
from kiosk.framework.game import load_games
from kiosk.records.model import Player
from kiosk.records.records import Records
from tests.event.final.day import win


def milliseconds(results):
    rng, games, times = Random(1), load_games(), []
    pupils = [Player(name=f"Child {n}", origin="class", school_class=str(n % 36)) for n in range(1000)]
    with tempfile.TemporaryDirectory() as folder, Records(Path(folder)) as records:
        records.add(*pupils, *(win(rng.choice(pupils).id) for _ in range(results)))
        for _ in range(31):
            records.add(win(rng.choice(pupils).id))
            started = time.process_time()
            class_rows(records, games)
            times.append(time.process_time() - started)
    return 1000 * median(times)


if __name__ == "__main__":
    baseline = milliseconds(100)
    for count in (100, 1500, 15_000):
        cost = baseline if count == 100 else milliseconds(count)
        print(f"{count:>6} results: {cost:.2f} ms, {cost / baseline:.1f} times the first")
