"""A wheel and a git URL, installed outside the checkout, play a game."""

import json
import os
import subprocess
import sys

import pytest

from tests.environment import FULL_CHECKS, PROJECT, tool

pytestmark = pytest.mark.skipif(not FULL_CHECKS, reason="asks the package index; set KIOSK_FULL_CHECKS=1")

GAME = "".join(f"choose {key}\n" for key in ("connect4", "duel", "go", "go"))
GAME += "".join(f"press {column}\nwait 1\n" for column in "1212121") + "wait 2\nshot result.png\nstate\n"


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", timeout=400, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git without a compiler"])
def test_an_installed_kiosk_plays(tmp_path, source):
    git, pip, clone = tool("git"), (sys.executable, "-m", "pip"), tmp_path / "clone"
    run(git, "clone", "--quiet", PROJECT, clone)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    install = (*pip, "--python", tmp_path / "venv/bin/python", "install", "--no-compile")
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", clone)  # By way of the sdist.
        run(*install, *(tmp_path / "dist").glob("*.whl"))
    else:
        run(*install, f"git+{clone.as_uri()}", env=os.environ | {"CC": "false"})
    package = next(tmp_path.glob("venv/lib/*/site-packages/kiosk"))
    assert bool(list(package.rglob("*.so"))) == (source == "wheel")

    def files(folder):
        return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}

    assert files(package / "assets") == files(clone / "assets")
    for folder in ("web/static", "web/templates"):
        assert files(package / folder) == files(clone / "kiosk" / folder)
    kiosk = tmp_path / "venv/bin/kiosk"
    assert json.loads(run(kiosk, "replay", "-", input=GAME, cwd=tmp_path))["scene"] == "result"
    assert json.loads(run(kiosk, "scores", "--json", cwd=tmp_path))[0]["score"] == 27
    assert run(kiosk, "connect4", "solve", "4", cwd=tmp_path) == "4 -1\n"
    assert json.loads(run(kiosk, "mastermind", "stats", "--all", "--json", cwd=tmp_path))["total"] == 5626
    run(kiosk, "certificates", "certificates.pdf", cwd=tmp_path)
    assert (tmp_path / "certificates.pdf").read_bytes().startswith(b"%PDF")
