import json
import signal
import subprocess
import sys
from random import Random

import pytest
from click.testing import CliRunner

from kiosk.games.mastermind.console import commands
from kiosk.games.mastermind.rules import CODES, MastermindDigits, answer_for
from kiosk.games.mastermind.strategies import TREE_FILE, optimal, play_out
from tests.environment import exhaustive
from tests.games.mastermind.critical import BAD_GUESSES


def run(arguments, *lines, language="en", status=0):
    typed = "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(commands, [*arguments.split(), "--lang", language], input=typed)
    assert result.exit_code == status, result.exception or result.stderr
    return result.stdout.splitlines(), result.stderr


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "kiosk", "mastermind", *arguments, "--lang", "en"]
    return subprocess.Popen(command, text=True, **pipes)


def true_answers(code):
    return ["{} {}".format(*turn.answer) for turn in play_out(optimal, code)]


@pytest.mark.requirement("M2", "M3", "M6")
def test_the_worked_example_in_german():
    out, _ = run("play --secret 1434", 3654, 4444, 1434, language="de")
    assert out == [
        "1 an der richtigen Stelle; sonst 1 richtig",
        "2 an der richtigen Stelle; sonst 0 richtig",
        "4 an der richtigen Stelle; sonst 0 richtig",
        "Geknackt in 3 Versuchen!",
    ]


@pytest.mark.requirement("M3", "M6")
def test_the_test_mode_asks_until_it_has_a_code():
    out, err = run("play --secret", 1237, 1434, 1434)
    assert "enter the code" in err
    assert "has a 7" in err
    assert out[-1] == "Cracked at the first try!"


def test_a_bad_secret_is_bad_input():
    out, err = run("play --secret 0123", status=2)
    assert out == []
    assert "has a 0" in err


@pytest.mark.requirement("M1", "M6")
def test_the_computer_thinks_of_a_code():
    code = int(MastermindDigits().make_digits_to_guess(Random(5)))
    out, err = run("play --seed 5", 1122, code)
    assert out[0] == str(answer_for(code, 1122).words)
    assert out[-1] == "Cracked in 2 tries!"
    assert str(code) not in err


@pytest.mark.requirement("M4")
@pytest.mark.parametrize(
    ("bad", "reason"), [*BAD_GUESSES.items(), ("12.34", "not a code"), ("١٢٣٤", "not a")]
)
def test_a_bad_guess_is_explained_and_costs_no_try(bad, reason):
    out, err = run("play --secret 1434", bad, 1434)
    assert reason in err
    assert out[1:] == ["Cracked at the first try!"]


@pytest.mark.parametrize(
    "typed", [" 1434\r", "1 4 3 4", "1,4,3,4", "1-4-3-4", '"1434"', "\n1434", "１４３４"]
)
def test_guesses_as_people_type_them(typed):
    assert run("play --secret 1434", typed)[0][-1] == "Cracked at the first try!"


@pytest.mark.parametrize(
    ("arguments", "farewell"),
    [("play --secret 1434", "The code was 1434."), ("play --secret", "Game over."), ("solve", "Game over.")],
)
def test_the_end_of_input_ends_the_game(arguments, farewell):
    assert run(arguments)[1].rstrip().endswith(farewell)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_game():
    with start("solve") as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        _, err = game.communicate()
    assert game.returncode == 0
    assert err.endswith("Game over.\n")


@pytest.mark.requirement("M7")
def test_another_program_can_answer_guess_by_guess():
    with start("solve") as game:
        while (line := game.stdout.readline().strip())[-4:].isdigit():
            print(*answer_for(6215, int(line[-4:])), file=game.stdin, flush=True)
    assert line.startswith("Your code is 6215.")
    assert game.returncode == 0


@pytest.mark.requirement("M7", "M9")
@pytest.mark.parametrize("code", CODES[::97])
def test_the_computer_cracks_the_code(code):
    answers = true_answers(code)
    out, _ = run("solve", *answers)
    assert out[-2] == f"Try {len(answers)}: {code}"
    assert out[-1].startswith(f"Your code is {code}.")


@pytest.mark.parametrize("gap", ["", ",", ", ", ";", "/", "\t"])
def test_answers_as_people_type_them(gap):
    out, _ = run("solve", *(answer.replace(" ", gap) for answer in true_answers(1434)))
    assert out[-1].startswith("Your code is 1434.")


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("3 1", "the fourth has nowhere else to go"),
        ("3 2", "That makes 5 digits"),
        *((text, "An answer is two numbers") for text in ("1", "1 2 3", "-1 2", "1 -1", "1.5", "one two")),
    ],
)
def test_a_bad_answer_is_explained_and_costs_no_try(bad, reason):
    out, err = run("solve", bad, "4 0")
    assert reason in err
    assert out == ["Try 1: 1123", "Your code is 1123. I got it at the first try."]


def test_an_answer_that_this_guess_cannot_get_is_refused():
    assert "No code answers 4456" not in run("solve", "0 0", "1 3")[1]
    code = next(code for code in CODES if len(set(str(code))) == 1 and len(true_answers(code)) > 1)
    assert f"No code answers {code}" in run("solve", *true_answers(code)[:-1], "0 1")[1]


@pytest.mark.requirement("M7")
def test_after_a_contradiction_an_earlier_answer_can_be_corrected():
    out, err = run("solve", "0 0", "0 0", "7", "1", *true_answers(1434))
    assert "contradict" in err
    assert err.count("Enter the number of a try (1 to 2)") == 2
    assert out[-1] == f"Your code is 1434. I needed {len(true_answers(1434))} tries."


@pytest.mark.requirement("M7")
def test_after_a_contradiction_the_code_shows_the_wrong_answer():
    out, _ = run("solve", "0 0", "0 0", "1123")
    assert len(out) == 3
    assert out[-1].startswith("Try 1 (1123): you said '0 in the right place;")
    assert "but it is '4 in the right place;" in out[-1]


@pytest.mark.parametrize("word", ["back", "Zurück"])
def test_an_answer_can_be_taken_back(word):
    out, _ = run("solve", word, "0 0", word, "4 0")
    assert out[-1] == "Your code is 1123. I got it at the first try."


@pytest.mark.requirement("M8", "M9")
def test_self_play_over_every_code():
    out, err = run("stats --all --json")
    figures = json.loads("".join(out))
    assert (figures["games"], figures["total"], figures["max"]) == (1296, 5626, 5)
    assert figures["mean"] == pytest.approx(4.341, abs=0.0005)
    assert sum(figures["histogram"].values()) == 1296
    assert err == ""


@pytest.mark.requirement("M8")
def test_ten_thousand_random_games_follow_the_seed():
    first, again, other = (json.loads(run(f"stats --json --seed {seed}")[0][0]) for seed in (1, 1, 2))
    assert first == again != other
    assert first["games"] == 10_000
    assert first["mean"] == pytest.approx(5626 / 1296, abs=0.03)


@pytest.mark.requirement("M8")
def test_a_slower_strategy_shows_a_histogram():
    out, _ = run("stats --all --strategy naive", language="de")
    assert {"Mittelwert: 5,765", "Maximum:    9"} <= set(out)
    assert [line.split()[0] for line in out[-9:]] == list("123456789")
    assert out[-4].endswith("602  " + "█" * 40)


@pytest.mark.parametrize("options", ["--games 0", "--games -3", "--games 5 --all"])
def test_stats_refuses_what_it_cannot_play(options):
    out, err = run(f"stats {options}", status=2)
    assert out == []
    assert "--games" in err


@exhaustive
def test_the_command_regenerates_the_shipped_strategy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("optimise tree.json")
    assert (tmp_path / "tree.json").read_text() == TREE_FILE.read_text()


def test_optimise_names_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "does not exist" in run("optimise nowhere/tree.json", status=2)[1]
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, "kiosk.games.mastermind.optimum", raising=False)
    assert "pip install numpy" in run("optimise tree.json", status=2)[1]
