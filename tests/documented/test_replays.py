"""docs/replay.md. The scripts here are written on one line, with semicolons between their lines."""

import json
import re
import struct
from pathlib import Path

import pytest

DUEL = "choose connect4; choose duel; choose go; choose go"


def drops(columns):
    return "; ".join(f"press {column}; wait 1" for column in columns)


def entered(code):
    return "; ".join(f"choose digit{digit}" for digit in str(code))


def ids(state):
    return [key["id"] for key in state["keys"] if key]


@pytest.fixture(autouse=True)
def _no_data_folder_is_given(run, monkeypatch, tmp_path):
    monkeypatch.delenv("KIOSK_DATA_DIR")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))


@pytest.fixture
def replay(run):
    """Plays the parts of a script, and returns the last state. Each chosen key has to be on the screen."""

    def replay(*parts, options=()):
        lines = [line.strip() for part in parts for line in part.split(";")]
        script = "\n".join(f"state\n{line}" if line.startswith("choose") else line for line in lines)
        output = run("replay", "-", "--seed", "1", *options, stdin=f"{script}\nstate\n")
        *before_choices, last = map(json.loads, output.splitlines())
        chosen = [line.split()[1] for line in lines if line.startswith("choose")]
        for key, state in zip(chosen, before_choices, strict=True):
            assert key in ids(state)
        return last

    return replay


def test_the_example_from_a_file(run):
    script = "# A duel\nchoose connect4\nchoose duel\nchoose go\nwait 16\npress 4\nwait 1\nstate\n"
    Path("script.txt").write_text(script)
    output = run("replay", "script.txt", "--seed", "1")
    state = json.loads(output)
    assert (state["scene"], state["game"]) == ("connect4", {"moves": "4", "first": "yellow"})
    assert len(state["keys"]) == 7 and all(key.keys() >= {"id", "label"} for key in state["keys"])
    assert state["texts"] and state["sounds"]
    colours = {colour for row in state["matrix"] for colour in row}
    assert len(colours) > 1 and all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in colours)
    assert run("replay", "script.txt", "--seed", "1") == output


@pytest.mark.parametrize("line", ["jump", "press 8", "choose nothing", "wait long", "key f13"])
def test_a_bad_line_ends_the_script(run, line):
    assert run("replay", "-", stdin=f"{line}\nstate\n", status=2) == ""


def test_the_scenes_before_a_game(replay):
    states = [replay(script) for script in ("wait 0", "choose play", "choose play; choose go")]
    assert [state["scene"] for state in states] == ["attract", "start", "leaderboard"]
    assert [state["game"] for state in states] == [None] * 3


def test_a_button_goes_down_and_up(replay):
    assert replay(DUEL, "down 3; wait 0.1; up 3; wait 1")["game"]["moves"] == "3"


def test_a_name_is_typed(replay):
    state = replay("choose play; choose name1; type Lenax; key backspace; key return")
    assert state["scene"] == "start" and "Lena" in state["texts"]


def test_the_other_keys_of_the_keyboard(replay):
    assert replay("key f2")["scene"] != "attract"
    assert replay("key f2; key tab; key escape")["scene"] == "attract"
    assert replay("key space")["game"] is None


def test_a_shot_is_a_picture_of_the_screen(replay):
    replay("shot screen.png", options=["--size", "800x480"])
    picture = Path("screen.png").read_bytes()
    assert (picture[1:4], struct.unpack(">II", picture[16:24])) == (b"PNG", (800, 480))


def test_a_replay_keeps_its_games_only_in_a_data_folder(replay, board):
    replay(DUEL, drops("1212121"))
    assert board() == []
    replay(DUEL, drops("1212121"), options=["--data-dir", "kept"])
    assert [score for _, score in board("connect4", "total", "--data-dir", "kept")] == [27, 0]


def test_an_interrupted_game_is_resumed(replay):
    replay(DUEL, drops("4453"), options=["--data-dir", "kept"])
    assert replay("choose resume; wait 1", options=["--data-dir", "kept"])["game"]["moves"] == "4453"


@pytest.mark.parametrize("level", range(1, 6))
def test_each_level_answers_a_move(replay, level):
    state = replay(f"choose connect4; choose level{level}; choose go; choose go; press 4; wait 5")
    assert re.fullmatch("4[1-7]", state["game"]["moves"])


def test_the_keys_of_a_result(replay):
    won = f"{DUEL}; {drops('1212121')}; wait 4"
    assert replay(won)["scene"] == "result"
    assert replay(won, "choose again")["game"] == {"moves": "", "first": "red"}
    assert replay(won, "choose new_players")["scene"] == "start"
    assert replay(won, "choose quit")["scene"] == "attract"


def test_a_win_against_a_level_leads_to_the_next(replay):
    won = f"choose connect4; choose level1; choose go; choose go; {'press 4; wait 3;' * 4} wait 3"
    state = replay(won, "choose next; wait 16")
    assert (state["scene"], state["game"]["moves"]) == ("connect4", "")


def mastermind(mode):
    return f"choose mastermind; choose {mode}; choose go; choose go"


def test_guesses_at_a_code(replay):
    guesses = f"{entered(1235)}; choose delete; choose digit4; choose confirm; wait 3; {entered(5566)}"
    state = replay(mastermind("crack"), guesses, "choose confirm; wait 3")
    game = state["game"]
    assert (state["scene"], game["mode"], game["code"]) == ("mastermind", "crack", None)
    assert [str(guess) for guess in game["guesses"]] == ["1234", "5566"]
    assert len(game["answers"]) == 2 and 0 < game["possible"] < 1296


def test_a_friends_code_is_cracked(replay):
    codes = [f"{entered(code)}; choose confirm; wait 3" for code in (1434, 3654, 1434)]
    game = replay(mastermind("friend"), *codes)["game"]
    assert (game["answers"], str(game["code"])) == ([[1, 1], [4, 0]], "1434")


def test_the_junior_game_marks_each_peg(replay):
    game = replay(mastermind("junior"), entered(123), "wait 3")["game"]
    assert [len(marks) for marks in game["marks"]] == [3] and "possible" not in game


@pytest.mark.parametrize("answer", [(0, 0), (0, 4), (1, 3), (2, 2), (2, 1)])
def test_the_computer_is_answered(replay, answer):
    counts = f"choose right{answer[0]}; wait 1; choose misplaced{answer[1]}; wait 3"
    game = replay(mastermind("computer"), "choose ready; wait 3", counts)["game"]
    assert game["answers"] == [list(answer)] and game["guess"]


@pytest.mark.parametrize("right", [3, 4])
def test_three_or_four_in_the_right_place_need_no_second_count(replay, right):
    game = replay(mastermind("computer"), f"choose ready; wait 3; choose right{right}; wait 1")["game"]
    assert game["answers"] == [[right, 0]]


def ball(pins):
    """The first page of keys has the counts from one to six."""
    return f"{'' if 1 <= pins <= 6 else 'choose more; '}choose pins{pins}; wait 3"


def test_a_game_on_the_real_lane(replay, board):
    lane = "choose bowling; choose go; choose go"
    state = replay(lane, *map(ball, (10, 7, 1)), "choose more; choose undo; choose back", ball(2))
    assert state["scene"] == "bowling"
    assert state["game"] == {"rolls": [[10, 7, 2]], "totals": [28], "seat": 0}

    rolls = [9, 0, 8, 1, 7, 2, 6, 3, 5, 4, *[1] * 10]
    state = replay(lane, *map(ball, rolls), "choose done; wait 5", options=["--data-dir", "kept"])
    assert state["scene"] == "result"
    assert [score for _, score in board("bowling", "best", "--data-dir", "kept")] == [55]


@pytest.mark.parametrize("aim", range(1, 8))
def test_a_ball_on_the_screen(replay, aim):
    aimed = f"choose bowling; choose screen; choose go; wait 1; choose aim{aim}; wait 1"
    state = replay(aimed, "choose throw; wait 0.5; choose skip")
    [[pins]] = state["game"]["rolls"]
    assert state["scene"] == "lane" and len(state["game"]["standing"]) == (10 - pins or 10)


def test_the_aim_swings_within_a_metre_of_the_front_pin(replay):
    aimed = "choose bowling; choose screen; choose go; wait 1; choose aim4"
    early, late = (replay(aimed, f"wait {seconds}")["game"]["aim"] for seconds in (0, 0.3))
    assert early != late and max(abs(early), abs(late)) < 1
