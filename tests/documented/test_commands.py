"""docs/commands.md"""

import json
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import openpyxl
import pypdf
import pytest

from tests.environment import PROJECT

TOTALS = [("Finja", 54), ("Emil", 26), ("Lotte", 25)]
NEXT = "open-day-2027"


def pages(file):
    return [page.extract_text() for page in pypdf.PdfReader(file).pages]


def named_in(file):
    text = "".join(pages(file))
    return {name for name in ("Emil", "Finja", "Greta", "Lotte", "Yusuf") if name in text}


def start_next(run, *options):
    run("event", "new", "Open day 2027", "--yes", *options)


def test_scores_as_json_and_as_a_table(run, played):
    rows = json.loads(run("scores", "--game", "connect4", "--board", "total", "--json"))
    assert rows[0] == {"rank": 1, "name": "Finja", "score": 54, "games": 2}
    lines = run("scores", "--game", "connect4", "--board", "total").splitlines()
    assert [line.split()[1:3] for line in lines[-3:]] == [[name, str(score)] for name, score in TOTALS]


def test_every_board(board, played):
    expected = {
        ("connect4", "total"): TOTALS,
        ("connect4", "ladder"): [("Emil", 326), ("Lotte", 125)],
        ("connect4", "duels"): [("Finja", 54)],
        ("connect4", "level1"): [("Lotte", 25)],
        ("connect4", "level3"): [("Emil", 26)],
        **{("connect4", f"level{level}"): [] for level in (2, 4, 5)},
        ("mastermind", "best_three"): [("Greta", 4), ("Yusuf", 8)],
        ("mastermind", "fewest_tries"): [("Yusuf", 2), ("Greta", 4)],
        ("mastermind", "junior"): [],
        **{("bowling", name): [] for name in ("best", "lane-9x5", "screen-5", "screen-10")},
    }
    assert {key: board(*key) for key in expected} == expected


def test_a_disqualification_holds_until_it_is_undone(run, board, played):
    run("players", "disqualify", "Finja")
    assert board() == TOTALS[1:]
    run("players", "disqualify", "Finja", "--undo")
    assert board() == TOTALS


def test_a_backup_is_taken_in_and_nothing_counts_twice(run, board, played):
    run("backup", "backup.db")
    for _ in range(2):
        run("merge", "backup.db", "--data-dir", "other")
        assert board("connect4", "total", "--data-dir", "other") == TOTALS


def test_a_backup_of_another_event_is_only_merged_anyway(run, board, played):
    run("backup", "backup.db")
    start_next(run, "--data-dir", "other")
    run("merge", "backup.db", "--data-dir", "other", status=2)
    assert board("connect4", "total", "--data-dir", "other") == []
    run("merge", "backup.db", "--anyway", "--data-dir", "other")
    assert board("connect4", "total", "--data-dir", "other") == TOTALS


def test_a_backup_does_not_replace_one_that_holds_more(run, played):
    run("backup", "backup.db")
    before = Path("backup.db").read_bytes()
    run("backup", "backup.db", "--data-dir", "empty", status=2)
    assert Path("backup.db").read_bytes() == before


@pytest.mark.parametrize(
    "arguments",
    [["poster"], ["helper"], ["summary"], ["privacy"], ["privacy", "--class-list"]],
    ids=" ".join,
)
def test_a_sheet_to_print(run, played, arguments):
    run("print", arguments[0], "sheet.pdf", *arguments[1:])
    assert pages("sheet.pdf")[0].strip()


def test_certificates_are_for_the_winners_or_for_all(run, played):
    run("certificates", "winners.pdf")
    assert named_in("winners.pdf") >= {"Finja", "Emil", "Lotte"}
    run("certificates", "all.pdf", "--all", "--by-class")
    assert named_in("all.pdf") == {"Emil", "Finja", "Greta", "Lotte", "Yusuf"}


def test_exports_hold_the_players_and_an_earlier_one_that_holds_more_is_kept(run, played):
    run("export", "results.xlsx")
    book = openpyxl.load_workbook("results.xlsx")
    assert {cell for sheet in book for row in sheet.values for cell in row} >= {"Finja", "Yusuf", 54}
    run("export", "results.csv")
    before = Path("results.csv").read_bytes()
    assert b"Finja" in before
    game = "choose connect4\nchoose duel\nchoose go\nchoose go\n" + "press 1\nwait 1\npress 2\nwait 1\n" * 3
    run("replay", "-", "--data-dir", "other", stdin=game + "press 1\n")
    run("export", "results.csv", "--data-dir", "other")
    assert Path("results-old.csv").read_bytes() == before


@pytest.mark.parametrize("prizes", [[], ["--prizes", "ladder"]], ids=" ".join)
def test_an_event_is_put_away_and_resumed(run, board, events, played, prizes):
    start_next(run, *prizes)
    assert {key: one["current"] for key, one in events().items()} == {"first": False, NEXT: True}
    assert NEXT in run("event", "list")
    assert board() == []
    assert "54" in run("event", "fame")
    run("event", "resume", "first")
    assert board() == TOTALS


def test_commands_reach_an_earlier_event(run, board, played):
    start_next(run)
    assert board("connect4", "total", "--event", "first") == TOTALS
    run("export", "results.csv", "--event", "first")
    assert b"Finja" in Path("results.csv").read_bytes()
    run("certificates", "winners.pdf", "--event", "first")
    assert "Finja" in named_in("winners.pdf")
    run("backup", "backup.db", "--event", "first")
    run("merge", "backup.db", "--data-dir", "other")
    assert board("connect4", "total", "--data-dir", "other") == TOTALS


def is_stored(name, folder):
    return any(name.encode() in file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_one_player_is_erased_and_the_opponent_keeps_the_points(run, board, played):
    run("erase", "Emil", "--yes")
    assert board() == [("Finja", 54), ("Lotte", 25)]
    assert not is_stored("Emil", played)


def test_erasing_all_reaches_earlier_events_only_if_asked_to(run, played):
    start_next(run)
    run("erase", "--all", "--yes")
    assert is_stored("Finja", played)
    run("erase", "--all", "--every-event", "--yes")
    assert not is_stored("Finja", played)


@pytest.mark.parametrize(
    "arguments",
    [
        ["erase", "--all"],
        ["erase", "Emil"],
        ["event", "new", "Open day 2027"],
        ["erase", "Nobody", "--yes"],
        ["players", "disqualify", "Nobody"],
        ["event", "resume", "nothing"],
        ["scores", "--board", "nothing"],
        ["scores", "--event", "nothing"],
        ["merge", "missing.db"],
        ["nothing"],
    ],
    ids=" ".join,
)
def test_bad_input_or_an_unanswered_question_changes_nothing(run, board, played, arguments):
    assert run(*arguments, status=2) == ""
    assert board() == TOTALS


def test_the_data_folder_is_named_by_the_option_before_the_environment(board, played, monkeypatch):
    monkeypatch.setenv("KIOSK_DATA_DIR", "elsewhere")
    assert board() == []
    assert board("connect4", "total", "--data-dir", played) == TOTALS


def test_check_and_diagnose(run, played):
    assert run("check")
    run("diagnose", "diagnosis.txt")
    diagnosis = Path("diagnosis.txt").read_text("utf-8")
    assert diagnosis and "Finja" not in diagnosis


def test_an_unreachable_hub(run):
    with socket.socket() as deaf:  # It holds a port, and never listens on it.
        deaf.bind(("127.0.0.1", 0))
        Path("hub.toml").write_text(f'[hub]\nhost = "127.0.0.1"\nport = {deaf.getsockname()[1]}\n')
        run("sync", "--config", "hub.toml", status=1)
        run("check", "--config", "hub.toml", status=2)


def test_serve_prints_its_link_and_that_of_the_live_board(played):
    command = [sys.executable, "-m", "kiosk", "serve", "--port", "0", "--data-dir", played]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=PROJECT) as server:
        try:
            links = [server.stdout.readline().strip() for _ in range(2)]
            assert all(link.startswith(("http://127.0.0.1:", "http://localhost:")) for link in links)
            with build_opener(ProxyHandler({})).open(links[1], timeout=30) as live_board:
                assert b"Finja" in live_board.read()
        finally:
            server.terminate()
