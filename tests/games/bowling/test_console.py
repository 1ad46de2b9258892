import io
import sys

import pytest

from kiosk.cli.main import main

GUTTERS = "-- " * 9


@pytest.fixture
def bowling(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ending:
            main(["bowling", *arguments, "--lang", "en"])
        return (ending.value.code, *capsys.readouterr())

    return run


@pytest.mark.requirement("B5", "B7")
@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["X X X X X X X X X XXX"], 300),
        ([GUTTERS + "X1/"], 20),
        (["--", GUTTERS + "X1/"], 20),
        ((GUTTERS + "X1/").split(), 20),
        (["--seed", "-3", "-5" * 10], 50),
        (["-" * 18 + "xxx"], 30),
        (["-f" * 10], 0),
    ],
)
def test_score_prints_the_total_alone_also_when_the_game_looks_like_an_option(bowling, arguments, total):
    assert bowling("score", *arguments) == (0, f"{total}\n", "")


def test_a_mistyped_option_is_not_read_as_a_game(bowling):
    status, _, message = bowling("score", "--json", "X")
    assert status == 2 and "No such option '--json'" in message


@pytest.mark.requirement("B7")
def test_score_refuses_an_unfinished_game(bowling):
    status, output, message = bowling("score", "X 5/ 9 0")
    assert (status, output) == (2, "")
    assert message.startswith("Frame 4: the game is not finished")


def test_a_bad_line_is_reported_and_the_others_are_answered(bowling):
    status, output, message = bowling("score", "-", stdin=b"XXXXXXXXXXXX\r\n\r\nX 74\r\n" + b"9-" * 10)
    assert (status, output) == (2, "300\n90\n")
    assert message.startswith("Line 3: Frame 2: 4 pins cannot fall")


@pytest.mark.requirement("B2", "B3", "B7")
def test_card_shows_running_totals_and_pending_frames(bowling):
    assert bowling("card", "X 5/ 9 0 X")[1].splitlines() == [
        "+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+",
        "|  1  |  2  |  3  |  4  |  5  |  6  |  7  |  8  |  9  |  10   |",
        "+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+",
        "|  X  | 5 / | 9 - |  X  |     |     |     |     |     |       |",
        "| 20  | 39  | 48  | ... |     |     |     |     |     |       |",
        "+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+",
        "So far: 48. Still possible: 258",
    ]


def test_card_of_one_empty_frame_and_of_a_finished_game(bowling):
    assert bowling("card", "--")[1].endswith("So far: 0. Still possible: 270\n")
    assert bowling("card", "X" * 12)[1].endswith("Total: 300\n")


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["X_7/9-X_-88/-6X_X_X81"], 167),
        (["X _ " * 9 + "X X X"], 300),
        (["--pins", "9", "--frames", "3", "9,4,5,9,9,9"], 63),
        (["--frames=3", "--pins=6", "-6 10 X5/"], 20),
        (["--frames", "5", "X" * 7], 150),
    ],
)
def test_padded_strikes_and_other_sizes(bowling, arguments, total):
    assert bowling("score", *arguments) == (0, f"{total}\n", "")


def test_the_card_has_as_many_frames_as_the_game(bowling):
    _, card, _ = bowling("card", "--pins", "9", "--frames", "3", "9 4 5")
    assert "|  X  | 4 / |       |" in card and "Still possible: 63" in card


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--pins", "11", "X"], "1 to 10 pins"),
        (["--frames", "0", "-"], "not 10 pins and 0 frames"),
        (["--pins", "6", "7"], "0 to 6 pins"),
        (["--pins", "9", "10,4,5"], "from 0 to 9"),
        (["--frames", "3", "X" * 6], "Frame 3: the game is over"),
        (["7_"], "'_' is not a bowling mark"),
        (["X__"], "'_' is not a bowling mark"),
    ],
)
def test_what_does_not_fit_the_size_is_refused(bowling, arguments, reason):
    status, output, message = bowling("card", *arguments)
    assert (status, output) == (2, "") and reason in message
