"""What a pupil's program cannot do by accident. Every file and socket here is the test's own."""

import json
import socket
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from kiosk.games.connect4.opponents.program import Program, ProgramFault
from kiosk.games.connect4.rules import Position

HEAD = "import multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys, tempfile\n"


def play(body, folder=None, **options):
    source = f"{HEAD}def move(board):\n    {body}\n    return 4\n"
    with closing(Program("pupil", source, 60, folder, **options)) as program:
        return program.move(Position(), Random(1))


def fault_of(body, folder=None):
    with pytest.raises(ProgramFault) as fault:
        play(body, folder)
    assert fault.value.values["line"] == 3
    return str(fault.value)


@pytest.mark.parametrize(
    "body",
    [
        "[file.unlink() for file in HERE.glob('*.csv')]",
        "open(HERE / 'marks.csv', 'w')",
        "os.chdir(HERE); open('marks.csv', 'a')",
        "os.rename(HERE / 'marks.csv', 'mine.csv')",
        "open('mine', 'w').close(); shutil.copy2('mine', HERE / 'marks.csv')",
        "shutil.rmtree(HERE, ignore_errors=True)",
        "sqlite3.connect(HERE / 'new.db')",
        "try: os.mkdir(HERE / 'new')\n    except BaseException: pass",
    ],
)
def test_the_teachers_files_stay_as_they_are(tmp_path, body):
    (marks := tmp_path / "marks.csv").write_text("Mia;1")
    assert "change or delete" in fault_of(body.replace("HERE", "pathlib.Path(__file__).parent"), tmp_path)
    assert list(tmp_path.iterdir()) == [marks] and marks.read_text() == "Mia;1"


@pytest.mark.parametrize(
    "body",
    [
        "os.system('echo hello')",
        "subprocess.run([sys.executable, '-V'])",
        "multiprocessing.get_context('spawn').Process(target=print).start()",
    ],
)
def test_it_starts_no_program(body):
    assert "another program" in fault_of(body)


def test_it_opens_no_socket():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "network" in fault_of(f"socket.create_connection({server.getsockname()})")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "body",
    [
        "while True: print([board] * 100, file=open('log.txt', 'a'))",
        "for number in range(10**9): open(str(number), 'w').close()",
    ],
)
def test_the_scratch_folder_is_small(body):
    assert "more than 1000 kB" in fault_of(body)


def test_it_may_use_its_scratch_folder_and_its_neighbours_and_leaves_nothing(tmp_path):
    (tmp_path / "_shared.py").write_text("import fractions, statistics\n")
    printed = []
    body = (
        "import _shared; open('log', 'w').close(); os.remove('log'); tempfile.mkdtemp(); print(os.getcwd())"
    )
    assert play(body, tmp_path, on_print=printed.append) == 4
    assert not Path(printed[0].strip()).exists()


@pytest.mark.parametrize("reading", ["open({!r})", "sqlite3.connect({!r})"])
def test_a_guest_cannot_read_the_records(tmp_path, reading):
    (records := tmp_path / "records.db").write_text("Mia")
    assert "wanted to" in fault_of(reading.format(str(records)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has namespaces")
def test_sealed_the_system_itself_hides_the_records(tmp_path):
    (records := tmp_path / "records.db").write_text("Mia")
    body = f"return 1 if os.path.exists({str(records)!r}) else 2"  # The audit hook does not see this.
    try:
        assert (play(body, tmp_path, must_seal=True), play(body, must_seal=True)) == (1, 2)
    except ProgramFault as fault:
        assert "cannot keep this program from the records" in str(fault)
        pytest.skip("this system allows no user namespaces")


def test_a_file_that_cannot_be_loaded_wins_nothing(kiosk, tmp_path):
    (tmp_path / "shell.py").write_text(">>> def move(board):\n...     return 4\n")
    (tmp_path / "tabs.py").write_text("def move(board):\n    a = 1\n\treturn 4\n")
    (tmp_path / "zero.py").write_text("def move(board):\n    return 0\n")
    rows = json.loads(kiosk("connect4", "arena", tmp_path, "--json").stdout)
    assert {row["name"]: row["points"] for row in rows} == {"zero": 8, "shell": 0, "tabs": 0}
