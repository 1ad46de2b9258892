"""Adds a game to a copy of the project, as docs/new-game.md says, and uses it from the command line."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from pypdf import PdfReader

from tests.environment import PROJECT

HERE = Path(__file__).parent


def test_a_fourth_game_is_one_folder_its_texts_and_one_line(tmp_path):
    for folder in ("kiosk", "hardware", "assets"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    shutil.copytree(HERE / "sticks", tmp_path / "kiosk/games/sticks", dirs_exist_ok=True)
    shutil.copytree(HERE / "texts", tmp_path / "assets/texts", dirs_exist_ok=True)
    # The whole list is written, since this project may have got a fourth game already.
    (tmp_path / "kiosk/catalogue.py").write_text('GAME_IDS = ("connect4", "mastermind", "bowling", "sticks")')

    def kiosk(*arguments, script=""):
        command = [sys.executable, "-m", "kiosk", *arguments]
        lines = script.replace("; ", "\n")
        done = subprocess.run(command, input=lines, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    looks = "wait 55; state; choose more; choose how_to; state"
    kiosk("replay", "-", "--lang", "de", script=looks)
    kiosk(
        "replay",
        "-",
        script="choose sticks; type Mia; key tab; type Ben; choose go; choose go; press 3; press 3",
    )
    ending = kiosk("replay", "-", script="choose resume; press 3; press 2; wait 1; shot result.png; state")
    kiosk(
        "replay", "-", script="wait 110; choose more; choose scores"
    )  # Then the board of Sticks is on show.
    assert "Ben wins!" in json.loads(ending)["texts"]
    assert json.loads(kiosk("scores", "--game", "sticks", "--json"))[0]["name"] == "Ben"
    kiosk("certificates", "certificates.pdf")
    assert "Sticks" in PdfReader(tmp_path / "certificates.pdf").pages[0].extract_text()
    kiosk("print", "poster", "poster.pdf")
    assert "connect4" in kiosk("--help")
