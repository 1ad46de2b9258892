import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.config.texts import LANGUAGES, Problem, Texts
from kiosk.games.bowling.notation import MAX_LENGTH, read_game
from kiosk.games.bowling.rules import BowlingGame
from tests.games.bowling.reference import flat, games

SEPARATORS = st.sampled_from([" ", ",", ", ", ";", "\t", "|", " | ", "\u00a0"])
repeatable = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.requirement("B3")
@pytest.mark.parametrize(
    "line",
    [
        *["X 5/ 9 0", "x 5/ 9-", "X5/9-", "X5/90", "X, 5/, 9 0", "X,5/,9,0", "|X|5/|9–|", "X;5/;9—;;;"],
        *["X\t5 /\t9 −", "X 5/ 9F", "X (5)/ 9f", "X ⑤/ ➈-", "X 55 90", '"X 5/ 9-"', "10 5/ 9-"],
        *["10,5,5,9,0", "10 5 5 9 0", "[10, 5, 5, 9, 0]", "10 5,5 9,0", "10|5,5|9,0", "10 5 / 9 -"],
    ],
)
def test_the_worked_example_however_it_is_written(line):
    assert read_game(line).rolls == (10, 5, 5, 9, 0)


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("X " * 12, 300),
        ("X" * 12, 300),
        ("10 " * 12, 300),
        ("X|X|X|X|X|X|X|X|X|X||XX", 300),
        ("5/ " * 10 + "5", 150),
        ("X|7/|9-|X|-8|8/|-6|X|X|X||81", 167),
        ("45 " * 9 + "10 10 10", 111),
        ("45 " * 9 + "1053", 99),
        ("0,10," + "0," * 18, 10),
        ("X 10 " + "90 " * 8, 84),
        ("-" * 20, 0),
    ],
)
def test_whole_games(line, score):
    assert read_game(line).score() == score


@pytest.mark.parametrize(
    ("line", "reason", "frame"),
    [
        ("X 74", "too_many", 2),
        ("5,10,0", "too_many", 1),
        ("-- " * 9 + "X65", "too_many", 10),
        ("0,0,11,0,0", "number", 2),
        ("0,0,-1,0,0", "number", 2),
        ("0," * 18 + "10,10,12", "number", 10),
        ("X 5X", "late_strike", 2),
        ("-X", "late_strike", 1),
        ("X /5", "early_spare", 2),
        ("-- " * 9 + "5//", "early_spare", 10),
        ("X 5/ 9?", "unknown", 3),
        ("X (8", "unknown", 2),
        ("X 4.5", "unknown", 2),
        ("X 2²", "unknown", 2),
        ("45 10 45", "ambiguous", 2),
        ("X 9- 10", "ambiguous", 3),
        ("451045", "ambiguous", 2),
        ("45 " * 9 + "10", "ambiguous", 10),
        ("X 3 45 23", "across", 2),
        ("X 7-2 X", "across", 2),
        ("X- X-", "across", 1),
        ("X | 3 | 4 5 | X", "across", 2),
    ],
)
def test_a_bad_game_is_refused_with_the_frame_and_the_reason(line, reason, frame):
    with pytest.raises(Problem) as refusal:
        read_game(line)
    assert refusal.value.key == f"bowling.error.{reason}"
    for language in LANGUAGES:
        assert Texts(language).say(refusal.value).startswith(f"Frame {frame}:")


@pytest.mark.parametrize("line", ["X " * 13, "9- " * 10 + "5", "5/ " * 10 + "55"])
def test_balls_after_the_end_are_refused(line):
    with pytest.raises(Problem, match="Frame 10: the game is over"):
        read_game(line)


def test_ten_tens_are_an_unfinished_game_and_not_ten_points():
    assert read_game("10 " * 10).rolls == (10,) * 10


def test_an_overlong_line_is_refused():
    assert read_game("X".ljust(MAX_LENGTH)).rolls == (10,)
    with pytest.raises(Problem, match="too long"):
        read_game("X".ljust(MAX_LENGTH + 1))


@repeatable
@given(games(), SEPARATORS | st.just(""), st.sampled_from("-–F"), st.sampled_from(["", " "]))
def test_every_game_is_read_back_from_its_marks(frames, separator, miss, within):
    marks = [within.join(frame.marks) for frame in BowlingGame(flat(frames)).sheet()]
    line = (separator or within).join(marks).replace("-", miss)
    assert list(read_game(line).rolls) == flat(frames)


@repeatable
@given(games(), SEPARATORS)
def test_every_game_is_read_back_from_its_pin_counts(frames, separator):
    assert list(read_game(separator.join(map(str, flat(frames)))).rolls) == flat(frames)


@repeatable
@given(games(), SEPARATORS | st.just(""))
def test_zeros_for_misses_are_read_rightly_or_called_ambiguous(frames, separator):
    line = separator.join(frame.marks for frame in BowlingGame(flat(frames)).sheet()).replace("-", "0")
    try:
        assert list(read_game(line).rolls) == flat(frames)
    except Problem as problem:
        assert problem.key == "bowling.error.ambiguous" and "X" not in line


@repeatable
@given(st.text("0123456789Xx/-F()⑧⑩²٣ ,|\t\n\x00é", max_size=30))
def test_any_text_is_a_game_or_an_explained_refusal(line):
    try:
        assert read_game(line).best_possible() <= 300
    except Problem as problem:
        assert Texts("de").say(problem).startswith("Frame ")
