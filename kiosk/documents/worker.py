"""Writes documents in a process of its own.

The libraries for PDFs and workbooks take about 50 MB, which a process never gives back, and a large school
keeps them busy for minutes. So neither the kiosk nor the page's server loads them. Both ends are ours and
talk in pickles. The records follow the order, one to a line.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import kiosk
from kiosk.config import languages
from kiosk.config.texts import Problem
from kiosk.documents.bundle import Bundle, write_all
from kiosk.framework.game import load_games
from kiosk.jobs import Progress, unwatched
from kiosk.records.stamp import Snapshot, decode, encode

_PROGRAM = "from kiosk.documents.worker import main; main()"


class Unfinished(Problem):
    """The process ended without an answer."""


Writer = Callable[[Bundle, Path, Progress], list[Path]]
"""Must be a module's function, or a `partial` of one, so that the other process can find it."""


def write_in_worker(
    bundle: Bundle, folder: Path, progress: Progress = unwatched, write: Writer = write_all
) -> list[Path]:
    """Blocks and raises as `write` does. If `progress` raises, the process is ended and its files stay."""
    if tuple(bundle.games) != load_games():  # Another process finds only the games of the catalogue.
        return write(bundle, folder, progress)
    order = write, folder, bundle.snapshot.event_id, bundle.settings, bundle.t, languages.own_in_use
    command = [sys.executable, "-P", "-c", _PROGRAM]
    search_path = os.pathsep.join([str(Path(kiosk.__file__).parents[1]), *filter(None, sys.path)])
    # A workbook's rows wait in a temporary file, and on a Pi the usual folder for those lies in memory.
    environment = os.environ | {"PYTHONPATH": search_path, "TMPDIR": str(folder.absolute())}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as writer:
        assert writer.stdin and writer.stdout
        with suppress(BrokenPipeError), writer.stdin:
            pickle.dump(order, writer.stdin)
            writer.stdin.writelines(encode(stamp) + b"\n" for stamp in bundle.snapshot.stamps)
        with suppress(EOFError, pickle.UnpicklingError):
            while isinstance(answer := pickle.load(writer.stdout), tuple):
                try:
                    progress(*answer)
                except BaseException:
                    writer.kill()
                    raise
            if isinstance(answer, Exception):
                raise answer
            return list(answer)
    raise Unfinished("helper.stick.unfinished", folder=folder.name)


def main() -> None:
    """Answers with pairs that tell the progress, and then with the list of files or an error."""
    orders, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # Whatever a library prints is no answer.

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    write, folder, event, settings, t, own_languages = pickle.load(orders)
    snapshot = Snapshot(event, [decode(line) for line in orders])
    if own_languages:
        languages.look_beside(own_languages)
    try:
        bundle = Bundle(snapshot, load_games(), settings, t)
        # Where numpy is installed, the libraries would load its 15 MB and not use them.
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
        answer(write(bundle, folder, lambda *done: answer(done)))
    except BrokenPipeError:  # Whoever asked has ended.
        os._exit(1)
    except (OSError, Problem) as error:
        answer(error)
    except Exception as fault:  # Its text could hold a child's name, so the log gets only its kind and place.
        place = traceback.extract_tb(fault.__traceback__)[-1]
        sys.exit(
            f"{type(fault).__name__} while writing documents: {Path(place.filename).name}:{place.lineno}"
        )
