"""The C file under the sanitizers, and on the Raspberry Pi's processor family."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from random import Random

from kiosk.games.connect4 import solver
from kiosk.games.connect4.bitboard import bitboards
from kiosk.games.connect4.solver import books
from tests.environment import exhaustive
from tests.games.connect4.positions import before_each_move, game, quiet_position

HERE = Path(__file__).parent
SOURCE = Path(solver.__file__).with_name("_native.c")
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
# Runs the tests of the search with the extension module that its first argument names.
WITH_MODULE = """if True:
    import importlib.util, sys, pytest
    spec = importlib.util.spec_from_file_location("kiosk.games.connect4.solver._native", sys.argv[1])
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.exit(pytest.main(sys.argv[2:]))
"""


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@exhaustive
def test_the_search_passes_its_tests_under_the_sanitizers(need, tmp_path):
    gcc = need(sys.platform == "linux" and shutil.which("gcc"), "gcc on Linux")
    runtime = output_of(gcc, "-print-file-name=libasan.so").strip()
    need(Path(runtime).is_absolute(), "libasan")
    headers = Path(sysconfig.get_path("include"))
    need((headers / "Python.h").exists(), "Python's headers")
    module = tmp_path / "_native.so"
    sanitize = ["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    output_of(gcc, *STRICT, *sanitize, "-shared", "-fPIC", "-isystem", headers, SOURCE, "-o", module)

    # Python does not free everything at its end, so leaks cannot be told from that.
    environment = {**os.environ, "LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"}
    quick = "not (Python or twin or R2 or scores_of_the_book)"
    tests = [HERE / "test_search.py", "-k", quick, "-s", "-p", "no:cacheprovider"]
    assert " passed" in output_of(sys.executable, "-c", WITH_MODULE, module, *tests, env=environment)


def test_the_scores_are_the_same_on_aarch64(need, compiled, tmp_path):
    gcc = need(shutil.which("aarch64-linux-gnu-gcc"), "gcc-aarch64-linux-gnu")
    qemu = need(shutil.which("qemu-aarch64"), "qemu-user")
    program = tmp_path / "driver"
    output_of(gcc, *STRICT, "-O2", "-static", "-I", SOURCE.parent, HERE / "driver.c", "-o", program)

    rng = Random(1)
    positions = [quiet_position(rng, plies) for plies in [*range(40)] * 4]
    positions += [position for _ in range(5) for position in before_each_move(game(rng, (1, 2)))]
    lines = "".join("{} {}\n".format(*bitboards(position)) for position in positions)
    scores = output_of(qemu, program, books.OPENING_FILE, books.book_file(), input=lines)
    assert list(map(int, scores.split())) == list(map(solver.solve, positions))
