"""Tries the kiosk on Windows' Python under Wine. `CHECKS` lists what it tries."""

import argparse
import json
import re
import shutil
import sys
import time
import traceback
from http.cookiejar import CookieJar
from urllib import request
from urllib.parse import urljoin

from pypdf import PdfReader

from tests.tools.wine.laptop import CACHE, FOR_TESTS, TOOLS, Laptop, on_windows

TESTS = (
    "tests/stored",
    "tests/config",
    "tests/event/classlist",
    "tests/event/test_erasing.py",
    "tests/event/test_events.py",
    "tests/web/test_access.py",
    "tests/web/test_pages.py",
    "tests/games/connect4/test_guard.py",
    "tests/games/connect4/test_guests.py",
    "tests/games/connect4/test_opponents.py",
    "-k=not an_impossible_folder",  # It expects Linux's words for a name that is too long.
)
DUEL = "choose connect4\nchoose duel\nchoose go\nwait 16\n" + "".join(
    f"press {n}\nwait 1\n" for n in "1212121"
)


def run_cmd_says_what_to_install_and_sets_up_once(laptop):
    shutil.rmtree(laptop.work, ignore_errors=True)
    laptop.unpack_project()
    for version in ("none", "3.10"):
        advice = laptop.kiosk("--version", version=version, status=2)
        assert "Please install Python" in advice and "installieren" in advice, advice
    assert "Setting up" in laptop.kiosk("--version")
    assert "Setting up" not in laptop.kiosk("--version")


def a_double_click_opens_the_window_and_the_keys_play(laptop):
    data = fresh(laptop, "window")
    window = laptop.start("cmd", "/c", "run.cmd", KIOSK_DATA_DIR=on_windows(data))
    laptop.xdotool("search", "--sync", "--onlyvisible", "--name", "Projekttag-Kiosk")
    time.sleep(8)
    for key in ("F11", "F11", *"1144", *"1212121"):  # The full screen and back, and a duel.
        laptop.xdotool("mousemove", 300, 200, "key", "--delay", 150, key)
        time.sleep(3)
    assert window.poll() is None, window.stdout.read()
    laptop.xdotool("key", "alt+F4")
    assert window.wait(60) == 0, window.stdout.read()
    assert results_in(laptop, data) > 0


def a_replay_plays_and_saves_everything_without_a_stick(laptop):
    home = next(laptop.drive.glob("users/*/AppData")).parent / "Projekttag"
    shutil.rmtree(home, ignore_errors=True)
    save = "wait 200\nkey f2\nchoose stick\nchoose write\nstate\n"
    state = json.loads(laptop.kiosk("replay", "-", "--seed", 1, typed=DUEL + save).splitlines()[-1])
    assert "\\Projekttag\\kiosk-" in " ".join(state["texts"]), state["texts"]
    assert {file.suffix for file in home.glob("*/*.*")} == {".db", ".csv", ".xlsx", ".pdf"}
    assert all(PdfReader(file).pages[0].extract_text() for file in home.rglob("*.pdf"))


def a_class_list_is_read_from_a_stick(laptop):
    from openpyxl import Workbook

    stick, data, book = fresh(laptop, "stick"), fresh(laptop, "classes"), Workbook()
    for row in (["Vorname", "Nachname", "Klasse"], ["Jürgen", "Probe", "5a"], ["Ayşe", "Muster", "5b"]):
        book.active.append(row)
    book.save(stick / "Schüler.xlsx")
    drive, drives = laptop.drive.parent / "dosdevices/e:", r"HKLM\Software\Wine\Drives"
    drive.unlink(missing_ok=True)  # A run that was stopped leaves it behind.
    drive.symlink_to(stick)
    try:
        laptop.run("reg", "add", drives, "/v", "e:", "/d", "floppy", "/f")  # Wine's word for removable.
        laptop.restart()
        script = "key f2\n" + "".join(f"choose {key}\n" for key in ("stick", "class_list", "preview", "save"))
        laptop.kiosk("replay", "-", "--data-dir", on_windows(data), typed=script)
    finally:
        drive.unlink()
    assert len(json.loads(laptop.kiosk("players", "list", "--json", "--data-dir", on_windows(data)))) == 2


def old_records_are_migrated_backed_up_and_erased(laptop):
    data, other = fresh(laptop, "school"), fresh(laptop, "other")
    shutil.copytree(laptop.project / "tests/stored/c919896/school", data, dirs_exist_ok=True)
    here, backup = ("--data-dir", on_windows(data)), on_windows(other / "backup.db")
    assert (results := results_in(laptop, data)) > 0
    for _ in range(2):  # The second one replaces the first.
        laptop.kiosk("backup", backup, *here)
    laptop.kiosk("merge", backup, "--anyway", "--data-dir", on_windows(other))
    assert 0 < results_in(laptop, other) <= results
    names = [player["name"] for player in json.loads(laptop.kiosk("players", "list", "--json", *here))]
    name = max(filter(str.isascii, names), key=len).encode()

    def stored():
        return [file for file in data.rglob("*") if file.is_file() and name in file.read_bytes()]

    assert stored()
    laptop.kiosk("erase", "--all", "--every-event", "--yes", *here)
    assert not stored() and results_in(laptop, data) == 0, stored()


def the_kit_runs_on_python_3_10_and_its_files_enter_the_arena(laptop):
    collected = fresh(laptop, "Abgaben")
    for language, starter, solution, missed, flawless in (
        ("de", "gegner.py", "vorsichtig.py", "Verpasste Siege", "Kein Sieg und keine Abwehr verpasst"),
        ("en", "opponent.py", "careful.py", "Missed wins", "No win and no block was missed"),
    ):
        kit = fresh(laptop, "Klasse 9b")
        laptop.kiosk("connect4", "kit", on_windows(kit), "--lang", language)
        ending = b"".join((kit / starter).read_bytes().partition(b"\n# F5")[1:])
        (kit / solution).write_bytes((laptop.project / "docs/lesson" / solution).read_bytes() + ending)
        for file, expected in ((starter, missed), (solution, flawless)):
            shown = laptop.run("python", "-S", file, version="3.10", folder=kit)
            assert expected in shown, shown
            shutil.copy(kit / file, collected)
    (collected / "Ayşe.py").write_text("def move(board)\n")
    printed = laptop.kiosk("connect4", "arena", on_windows(collected), "--seconds", 20, "--json", "--seed", 1)
    rows = json.loads(printed.splitlines()[-1])
    assert {row["name"] for row in rows[:2]} == {"careful", "vorsichtig"}, printed
    assert [row["faults"] for row in rows] == [0, 0, 0, 0, 8], printed


def the_page_signs_in_and_shows_every_tab(laptop):
    data = fresh(laptop, "page")
    server = laptop.start(laptop.python, "-um", "kiosk", "serve", "--port", 0, "--data-dir", on_windows(data))
    try:
        link = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
        browser = request.build_opener(request.ProxyHandler({}), request.HTTPCookieProcessor(CookieJar()))
        assert "Sign in" in browser.open(link, timeout=60).read().decode()
        page = browser.open(link, b"", timeout=60).read().decode()
        tabs = re.findall(r'href="([^"]+)"', page.partition("<nav")[2].partition("</nav>")[0])
        assert len(tabs) > 1, page
        for tab in tabs:
            assert "Sign out" in browser.open(urljoin(link, tab), timeout=60).read().decode(), tab
    finally:
        server.kill()


def the_tests_pass(laptop):
    laptop.run(laptop.python, "-m", "pip", "install", "--quiet", *FOR_TESTS)
    print(laptop.run(laptop.python, "-m", "pytest", "-q", "--tb=short", *TESTS).splitlines()[-1], end=" ")


CHECKS = (
    run_cmd_says_what_to_install_and_sets_up_once,
    a_double_click_opens_the_window_and_the_keys_play,
    a_replay_plays_and_saves_everything_without_a_stick,
    a_class_list_is_read_from_a_stick,
    old_records_are_migrated_backed_up_and_erased,
    the_kit_runs_on_python_3_10_and_its_files_enter_the_arena,
    the_page_signs_in_and_shows_every_tab,
    the_tests_pass,
)


def fresh(laptop, name):
    shutil.rmtree(folder := laptop.work / name, ignore_errors=True)
    folder.mkdir()
    return folder


def results_in(laptop, data):
    events = json.loads(
        laptop.kiosk("event", "list", "--json", "--data-dir", on_windows(data)).splitlines()[-1]
    )
    return sum(event["results"] for event in events)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.wine", description=__doc__)
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="these checks; 1 sets up afresh")
    numbers = parser.parse_args().only or range(1, len(CHECKS) + 1)
    if not all(map(shutil.which, TOOLS)):
        parser.error("needs micromamba, and: apt install wine wine64 xvfb xdotool binutils-mingw-w64-x86-64")
    laptop = Laptop()
    if 1 in numbers:
        laptop.install()
    laptop.unpack_project()
    failed = []
    for number in numbers:
        print(number, CHECKS[number - 1].__name__.replace("_", " "), end=" ... ", flush=True)
        try:
            with laptop.switched_on():
                CHECKS[number - 1](laptop)
            print("ok")
        except Exception:  # The set-up takes long, so one run should show every fault.
            failed.append(number)
            print(f"failed\n{traceback.format_exc()}")
    print(f"{len(numbers)} of {len(CHECKS)} checks were run in {CACHE}. Failed: {failed or 'none'}.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
