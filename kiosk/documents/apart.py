"""Writes all documents in a process of its own.

The libraries for PDFs and workbooks take about 50 MB, which a process never gives back, and a large school
keeps them busy for minutes. So the kiosk never loads them. Both ends are ours and talk in pickles.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import kiosk
from kiosk.config import languages
from kiosk.config.settings import Settings
from kiosk.config.texts import Problem, Texts
from kiosk.documents.progress import Progress, unwatched
from kiosk.framework.game import Game
from kiosk.framework.loading import load_games
from kiosk.records.snapshot import Snapshot

_PROGRAM = "from kiosk.documents.apart import main; main()"
_STAMPS_AT_ONCE = 500  # Pickling more would hold a frame up.


class Order(NamedTuple):
    """What `write_all` needs besides the records and the games."""

    settings: Settings
    t: Texts
    on_pi: bool = True
    hold_seconds: float | None = None


def write_all_apart(
    folder: Path, records: Snapshot, games: Sequence[Game], order: Order, progress: Progress = unwatched
) -> list[Path]:
    """Blocks and raises as `write_all` does."""
    if tuple(games) != load_games():  # Another process finds only the games of the catalogue.
        return _write_here(folder, records, games, order, progress)
    command = [sys.executable, "-P", "-c", _PROGRAM]
    search_path = os.pathsep.join([str(Path(kiosk.__file__).parents[1]), *filter(None, sys.path)])
    environment = os.environ | {"PYTHONPATH": search_path}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as writer:
        assert writer.stdin and writer.stdout
        with suppress(BrokenPipeError), writer.stdin:
            pickle.dump((folder, order, languages.own_folder_in_use()), writer.stdin)
            for start in range(0, len(records.stamps), _STAMPS_AT_ONCE):
                pickle.dump(records.stamps[start : start + _STAMPS_AT_ONCE], writer.stdin)
            pickle.dump((), writer.stdin)
        with suppress(EOFError, pickle.UnpicklingError):
            while isinstance(answer := pickle.load(writer.stdout), tuple):
                progress(*answer)
            if isinstance(answer, Exception):
                raise answer
            return list(answer)
    raise Problem("helper.stick.unfinished", folder=folder.name)


def main() -> None:
    """Answers with pairs that tell the progress, and then with the list of files or an error."""
    orders, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # Whatever a library prints is no answer.

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    folder, order, own_languages = pickle.load(orders)
    records = Snapshot(stamp for part in iter(lambda: pickle.load(orders), ()) for stamp in part)
    if own_languages:
        languages.look_beside(own_languages)
    try:
        answer(_write_here(folder, records, load_games(), order, lambda *done: answer(done)))
    except (OSError, Problem) as error:
        answer(error)


def _write_here(
    folder: Path, records: Snapshot, games: Sequence[Game], order: Order, progress: Progress = unwatched
) -> list[Path]:
    from kiosk.documents.bundle import write_all

    return write_all(folder, records, games, **order._asdict(), progress=progress)
