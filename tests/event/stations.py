"""Stations as an organiser uses them from the command line."""

import io
import json
import shutil
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest import mock

import pytest

from kiosk.cli.main import main
from kiosk.records.model import Play, Result
from kiosk.records.records import Records
from tests.environment import PROJECT

STORED = PROJECT / "tests" / "stored" / "d9a7a51"
LIST = STORED / "list.csv"
PUPILS = ["Ben", "Henrike", "Mia B.", "Mia P.", "Çağla"]


class Keyboard(io.StringIO):
    def isatty(self):
        return True


class Station:
    def __init__(self, folder, *, stored=None, broker=None):
        """`stored` names a data folder that the first release wrote."""
        self.folder = folder
        self.config = folder.with_suffix(".toml")
        self.config.write_text(f'[hub]\nhost = "127.0.0.1"\nport = {broker.port}' if broker else "")
        if stored:
            shutil.copytree(STORED / stored, folder)

    def run(self, *words, typed="", status=0):
        out, err, keyboard = io.StringIO(), io.StringIO(), Keyboard(typed)
        options = ["--data-dir", str(self.folder), "--config", str(self.config), "--lang", "en"]
        with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", keyboard):  # noqa: SIM117
            with pytest.raises(SystemExit) as end:
                main([*map(str, words), *options])
        assert end.value.code == status, err.getvalue()
        return SimpleNamespace(out=out.getvalue(), err=err.getvalue())

    def open(self, **options):
        return Records(self.folder, **options)

    def start(self, name, *options):
        return self.run("event", "new", name, "--yes", *options)

    def enrol(self):
        return self.run("players", "import", LIST)

    def wipe(self, *options):
        return self.run("erase", "--all", "--yes", *options)

    def backup(self, *options):
        file = self.folder.with_name(f"{self.folder.name}-{len([*self.folder.parent.glob('*.db')])}.db")
        self.run("backup", file, *options)
        return file

    def win(self, winner, loser):
        with self.open() as records:
            ids = {player.name: player.id for player in records.players()}
            play = Play(game="connect4", mode="duel", players=(ids[winner], ids[loser]), moves="1212121")
            records.add(Result(play=play, scores=(27, 0)))

    def winners(self, *options):
        rows = json.loads(self.run("scores", "--json", *options).out)
        return {row["name"]: row["score"] for row in rows if row["score"]}

    def names(self, event=None):
        with self.open(event=event) as records:
            return sorted(player.name for player in records.players())

    def events(self):
        rows = json.loads(self.run("event", "list", "--json").out)
        return [(row["id"], row["current"], row["results"]) for row in rows]
