"""The tests in this folder hold the kiosk to what its user docs show, and know nothing of its inside.

They look at standard output, the exit status and files, and never at the wording of a message.
"""

import io
import json
import shutil
import sys
from pathlib import Path

import pytest

from kiosk.cli.main import main

_STORED = Path(__file__).parents[1] / "stored" / "c919896"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in the test's own folder, checks its exit status, and returns its standard output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KIOSK_DATA_DIR", str(tmp_path / "data"))

    def run(*arguments, stdin="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        output, messages = capsys.readouterr()
        assert (end.value.code or 0) == status, messages
        assert messages or not status, "a failure has to be explained"
        return output

    return run


@pytest.fixture
def played(tmp_path):
    """Fills the data folder with five pupils and eight games; see the README of the stored files."""
    return shutil.copytree(_STORED / "open", tmp_path / "data")


@pytest.fixture
def board(run):
    """The names and scores of a leaderboard, best first."""

    def board(game="connect4", board_id="total", *options):
        rows = json.loads(run("scores", "--game", game, "--board", board_id, "--json", *options))
        return [(row["name"], row["score"]) for row in rows]

    return board


@pytest.fixture
def events(run):
    """What `event list` says, by the events' ids."""
    return lambda *options: {one["id"]: one for one in json.loads(run("event", "list", "--json", *options))}
