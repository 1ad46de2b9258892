"""The documented steps for the kiosk as a whole, and for its installation guide."""

import re
import subprocess

import msgspec
import pytest

from kiosk.config.settings import Settings
from tests.environment import PROJECT, tool
from tests.games.connect4.test_play import COLOUR, lit

TOP_LEVEL = {"pyproject.toml", "kiosk", "hardware", "assets", "tests", "systemd", "INSTALL.md"}


def setting_names(section):
    for name, value in section.items():
        yield name
        if isinstance(value, dict):
            yield from setting_names(value)


@pytest.mark.requirement("C17")
def test_the_guide_names_every_setting_and_a_misspelt_one_is_explained(witness, tmp_path, monkeypatch):
    guide = (PROJECT / "INSTALL.md").read_text(encoding="utf-8")
    linked = {PROJECT / page for page in re.findall(r"\]\((docs/[\w.-]+\.md)", guide)}
    text = "\n".join([guide, *(page.read_text(encoding="utf-8") for page in linked if page.exists())])
    as_code = set(re.findall(r"\w+", " ".join(re.findall(r"```(?s:.*?)```|`[^`\n]+`", text))))
    names = set(setting_names(msgspec.to_builtins(Settings())))
    witness.value(1, "settings", len(names))
    missing = names - as_code | {name for name in ["install.sh"] if name not in guide}
    assert not witness.value(1, "missing", missing)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kiosk.toml").write_text("[sound]\nvolme = 50\n")
    said = " ".join(witness.command(2, "check --config kiosk.toml", messages=True, status=2))
    assert "volme" in said and "volume" in said


@pytest.mark.requirement("K1")
def test_the_unit_starts_the_kiosk_at_boot_on_the_display(witness):
    unit = (PROJECT / "systemd" / "projekttag-kiosk.service").read_text(encoding="utf-8")
    wanted = (
        "/kiosk run --hardware pi",
        "Restart=always",
        "VIDEODRIVER=kmsdrm",
        "WantedBy=multi-user.target",
    )
    lines = [line for line in unit.splitlines() if line[:1] != "#" and any(part in line for part in wanted)]
    witness.listing(1, lines)
    assert all(any(part in line for line in lines) for part in wanted)


@pytest.mark.requirement("K2")
@pytest.mark.parametrize("machine", [COLOUR], indirect=True, ids=["colour"])
def test_pins_become_discs_and_discs_become_leds(machine, witness):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("44353")
    witness.shot(1, matrix=True)
    leds = witness.value(1, "lit", {(column, row + 1) for column, row in lit(machine)})
    assert leds == {(3, 1), (3, 2), (4, 1), (4, 2), (5, 1)}


@pytest.mark.requirement("K3")
def test_the_seven_buttons_one_after_the_other(machine, witness):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("123")
    witness.shot(1)
    machine.play("4567")
    witness.shot(1)
    assert witness.value(1, "moves", machine.game["moves"]) == "1234567"


@pytest.mark.requirement("K4")
def test_a_game_on_mocked_pins_reaches_the_consoles_leaderboard(machine, witness):
    machine.duel("Mia", "Ben")
    witness.shot(1, matrix=True)
    assert witness.leaderboard(1)[0] == (1, "Mia", 27)
    assert any(re.search(r"1\b.*Mia\s+27\b", line) for line in witness.command(2, "scores"))


@pytest.mark.requirement("K5")
def test_three_presses_start_a_game_and_walking_away_ends_it(machine, witness):
    for _ in range(3):
        machine.wait(4)
        witness.shot(1)
        machine.press(4)
    machine.wait(1)
    witness.shot(1)
    assert witness.value(1, "scene", machine.scene) == "connect4"
    machine.press(4)
    machine.wait(62)
    witness.shot(2)
    assert machine.scene == "still_there"
    machine.wait(60)
    witness.shot(2)
    assert witness.value(2, "scene", machine.scene) == "attract"
    assert witness.value(2, "results", len(machine.records.results())) == 0


@pytest.mark.requirement("K6")
def test_the_top_level_has_the_seven_entries(witness):
    assert witness.value(1, "found", TOP_LEVEL & {path.name for path in PROJECT.iterdir()}) == TOP_LEVEL


@pytest.mark.requirement("K6")
@pytest.mark.skipif(not (PROJECT / ".git").exists(), reason="this is no Git checkout")
def test_git_tracks_little_else_at_the_top_level(witness):
    files = subprocess.check_output([tool("git"), "ls-files", "-z"], cwd=PROJECT, encoding="utf-8")
    others = {file.split("/")[0] for file in files.split("\0") if file and file[0] != "."} - TOP_LEVEL
    assert witness.value(2, "found", others) == {
        "CHANGELOG.md",
        "LICENSE",
        "README.md",
        "docs",
        "run",
        "run.cmd",
    }
