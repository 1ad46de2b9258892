import json

import pytest
from PIL import Image

from kiosk.cli.main import COMMANDS, main

SAMPLE = "choose connect4\nwait 1\nchoose duel\nwait 1\nchoose go\nwait 16\npress 4\nwait 1\nstate\n"


@pytest.mark.requirement("K4")
def test_a_script_plays_through_the_mocked_pins(kiosk, tmp_path):
    done = kiosk("replay", "-", "--size", "800x480", stdin=SAMPLE + f"shot {tmp_path}/new folder/a.png\n")
    state = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(state) == ["scene", "keys", "texts", "matrix", "sounds", "game"]
    assert (state["scene"], state["game"]) == ("connect4", {"moves": "4", "first": "yellow"})
    assert [led != "#000000" for led in state["matrix"][-1]] == [x == 3 for x in range(8)]
    assert Image.open(tmp_path / "new folder" / "a.png").size == (800, 480)


def test_a_script_and_a_seed_always_give_the_same(kiosk, tmp_path):
    script = tmp_path / "script.txt"
    moves = "".join(f"press {column}\nwait 2\n" for column in "17263")
    script.write_text(
        "wait 5\nstate\n" + SAMPLE.replace("duel", "level4") + moves + "state", encoding="utf-16"
    )
    runs = [kiosk("replay", script, "--seed", seed, env={"KIOSK_DATA_DIR": ""}) for seed in (7, 7, 8)]
    assert runs[0].stdout == runs[1].stdout != runs[2].stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jump 3", "not understood"),
        ("press 8", "no button '8'"),
        ("press", "no button"),
        ("choose chess", "It offers: connect4"),
        ("wait soon", "not a number"),
        ("wait -1", "not a number"),
        ("wait nan", "not a number"),
        ("wait inf", "not a number"),
        ("key hyper", "no key named"),
        ("shot .", "cannot be saved"),
    ],
)
def test_a_bad_line_is_named(tmp_path, capsys, line, words):
    script = tmp_path / "script.txt"
    script.write_text(f"# a comment\n\n{line}\n")
    with pytest.raises(SystemExit) as ended:
        main(["replay", str(script)])
    message = capsys.readouterr().err
    assert ended.value.code == 2
    assert message.startswith("Line 3: ") and words in message


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_german(capsys, command):
    with pytest.raises(SystemExit) as ended:
        main([command, "--help", "--lang", "de"])
    assert ended.value.code == 0
    assert "Zeigt diese Hilfe" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "Den Befehl „chess“ gibt es nicht"),
        (["scores", "--colour"], "Die Option --colour gibt es nicht"),
        (["replay"], "SCRIPT"),
        (["scores", "--game", "chess"], "Möglich sind 'connect4'"),
        (["scores", "--seed", "x"], "keine passende Zahl"),
        (["replay", "a", "b"], "Diese Angabe ist zu viel: b"),
    ],
)
def test_a_wrong_call_is_explained_in_the_users_language(capsys, arguments, words):
    with pytest.raises(SystemExit) as ended:
        main([*arguments, "--lang", "de"])
    printed = capsys.readouterr()
    assert (ended.value.code, printed.out) == (2, "")
    assert words in printed.err


@pytest.mark.parametrize(
    "arguments",
    [["scores"], ["check"], ["connect4", "status", "4"], ["bowling", "score", "X" * 12], ["--help"]],
)
def test_commands_that_draw_nothing_do_not_import_pygame(kiosk, arguments):
    done = kiosk(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "click" in done.stderr and "pygame" not in done.stderr


@pytest.mark.parametrize("command", [["scores"], ["bowling", "score", "X" * 12], ["replay", "-"], ["run"]])
def test_every_command_refuses_broken_settings(tmp_path, kiosk, command):
    done = kiosk(*command, "--config", tmp_path / "nowhere.toml", "--lang", "en")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nowhere.toml cannot be read" in done.stderr


def test_the_common_options_may_stand_anywhere(capsys):
    with pytest.raises(SystemExit) as ended:
        main(["--lang=de", "connect4", "--seed", "1", "status", "8"])
    assert ended.value.code == 2
    assert "Spalte" in capsys.readouterr().err


def test_without_a_display_it_names_what_works(kiosk):
    done = kiosk(env={"DISPLAY": "", "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": "x11"})
    assert (done.returncode, done.stdout) == (2, "")
    assert "no display" in done.stderr and "kiosk replay" in done.stderr
