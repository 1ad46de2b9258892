"""Every action does the same from the command line, the helper menu and the page, and can be undone."""

import html
import io
import re
from pathlib import Path

import msgspec
import pytest

from kiosk.actions import ACTIONS
from kiosk.actions.history import steps
from kiosk.config.texts import Problem
from kiosk.event.final import open_final, placings
from kiosk.records.backups import write_backup
from kiosk.records.model import Begin, Draw, Player
from kiosk.records.records import Records
from kiosk.web.app import create_app
from tests.acting import do
from tests.documents import day
from tests.event.stations import Station
from tests.web.support import Phone, site_beside, words_in

DRAWN = Draw(id="drawn", seeds=("ada", "ben"), game="connect4", mode="duel")

# By action: what comes before, the command, the keys of the menu, and the form. A key is an id or a label.
WAYS = {
    "approve": ("", "players approve Zyx", "names Zyx approve", {"player": "zyx"}),
    "hide": ("", "players hide Ada", "names Ada hide", {"player": "ada"}),
    "show": ("hide", "players hide Ada --undo", "names Ada show", {"player": "ada"}),
    "disqualify": ("", "players disqualify Ada", "names Ada disqualify", {"player": "ada"}),
    "admit": ("disqualify", "players disqualify Ada --undo", "names Ada admit", {"player": "ada"}),
    "correct": (
        "",
        "players correct Ada --group guest",
        "names Ada assign guest",
        {"player": "ada", "group": "guest"},
    ),
    "rename": (
        "",
        "players rename Ada Mia",
        "names Ada rename :Mia :return",
        {"player": "ada", "name": "Mia"},
    ),
    "move": ("", "players move Ada 5b", "names Ada assign move 5b", {"player": "ada", "school_class": "5b"}),
    "merge": (
        "",
        "players merge Ada Ben",
        "names Ada assign merge :Ben next pick5 yes",
        {"player": "ada", "into": "ben"},
    ),
    "erase": ("", "erase Ada", "names Ada erase yes", {"player": "ada"}),
    "import_list": (
        "",
        "players import list.csv",
        "stick class_list preview save",
        {"file": Path("list.csv")},
    ),
    "void": ("", "void second", "results void result yes", {"results": "second"}),
    "reinstate": ("void", "void second --undo", "results reinstate result", {"results": "second"}),
    "clear": ("", "clear", "results clear yes", {}),
    "freeze": ("", "freeze", "final freeze", {}),
    "thaw": ("freeze", "freeze --undo", "final thaw", {}),
    "draw": ("", "final draw --best 4", "final top_four go", {"players": ["ada", "ben"]}),
    "play_off": (
        "",
        "final play-off connect4 1",
        "final prizes play_off tie",
        {"podium": "connect4", "rank": 1},
    ),
    "has_left": ("drawn", "final leave Ada", "final walk_over Ada", {"player": "ada"}),
    "is_back": ("drawn has_left", "final leave Ada --undo", "final walk_over is_back", {"player": "ada"}),
    "release": ("drawn begun", "final release Ada", "final release pair", {"player": "ada"}),
    "end": ("drawn", "final end", "final end yes", {}),
    "reopen": ("drawn end", "final end --undo", "final reopen", {}),
    "choose": ("", "event set bowling.pins=6", "options bowling pins", {"bowling.pins": "6"}),
    "new": ("", "event new Trial {year}", "results events new trial year yes", {"name": "Trial {year}"}),
    "resume": ("new", "event resume first", "results events earlier event resume", {"id": "first"}),
    "join": ("", "event join fair-2027", "results events join event yes", {"id": "fair-2027"}),
    "take_in": (
        "",
        "merge other.db --anyway",
        "stick merge file mix",
        {"files": Path("other.db"), "anyway": "true"},
    ),
    "erase_all": ("", "erase --all", "results events erase erase_event yes", {}),
    "undo": ("hide", "undo", "results history undo", {}),
    "redo": ("hide undo", "redo {step}", "results history redo", {"step": "{step}"}),
}


class Elsewhere:
    """Stands in for the link to a hub whose other stations are at another event."""

    other_events = ("fair-2027",)
    troubles = tuple


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (folder := tmp_path / "stick").mkdir()
    monkeypatch.setenv("KIOSK_STICK", str(folder))
    monkeypatch.chdir(folder)
    (folder / "list.csv").write_text("Vorname;Klasse\nLena;7c\nTom;7c\n")
    with Records(tmp_path / "other") as other:
        do(other, "new", name="Open day 2026")
        other.add(Player(id="dora", name="Dora", origin="listed"), day.bowled("dora", 50, id="foreign"))
        write_backup(folder / "other.db", other)
    return folder


def fill(records):
    records.add(
        Player(id="ada", name="Ada", origin="class", school_class="5a"),
        Player(id="ben", name="Ben", origin="class", school_class="5b"),
        Player(id="zyx", name="Zyx", origin="spelled", approved=False),
        day.duel("ada", "zyx", id="first"),
        day.duel("ben", "zyx", id="second"),
    )


def prepared(machine, before):
    """Returns the function that fills in the gaps of a way."""
    records, values = machine.records, {"year": machine.ctx.clock.wall().year}
    fill(records)
    for name in before.split():
        if name in ("drawn", "begun"):
            records.add(
                DRAWN if name == "drawn" else Begin(final="drawn", pair=("ada", "ben"), result="game")
            )
        else:
            do(records, name, **{key: value.format(**values) for key, value in WAYS[name][3].items()})
    values["step"] = steps(records)[0].action.id if steps(records) else ""
    return lambda value: value.format(**values) if isinstance(value, str) else value


def by_command(machine, words):
    station = Station(machine.data_dir)
    station.run(*words.split(), "--yes")


def by_menu(machine, keys):
    machine.key("f2")
    for key in keys.split():
        labels = {one.label: button for button, one in machine.app.scene.keys().items()}
        if key == ":return":
            machine.key("return")
        elif key.startswith(":"):
            machine.type(key[1:])
        elif key in labels:
            machine.press(labels[key])
        else:
            machine.choose(key)


def by_page(machine, name, form):
    files = {"file": [(io.BytesIO(one.read_bytes()), "x") for one in form.values() if isinstance(one, Path)]}
    with site_beside(machine, on_pi=False) as site:
        Phone(create_app(site, "en"), site).does(f"/do/{name}", **form | files, yes="", back="/history")


def stored(machine):
    """Returns the event and all its records, without what is random or tells the time."""
    with Records(machine.data_dir) as records:
        stamps = sorted(records.stamps, key=lambda stamp: (stamp.clock, type(stamp.record).__name__))
        text = msgspec.json.encode([stamp.record for stamp in stamps]).decode()
        return records.event_id, re.sub(r'[0-9a-f]{32}|"at":".*?"|"(up_to|deleted)":\[\[.*?\]\]', "", text)


def outcome(records):
    """Returns all that an organiser can see of the records."""
    people = {
        one.id: (one, records.group_of(one.id), records.is_hidden(one.id), records.is_disqualified(one.id))
        for one in records.players()
    }
    return records.event_id, people, records.results(), records.frozen, open_final(records), records.options()


def test_every_action_has_its_ways_here():
    assert WAYS.keys() == ACTIONS.keys()


@pytest.mark.parametrize("name", WAYS)
def test_the_command_the_menu_and_the_page_store_the_same(make_machine, stick, name):
    before, words, keys, form = WAYS[name]
    found = []
    for way in ("command", "menu", "page"):
        machine = make_machine()
        machine.ctx.cabinet.link = Elsewhere()
        filled = prepared(machine, before)
        earlier = stored(machine)
        if way == "command":
            by_command(machine, filled(words))
        elif way == "menu":
            by_menu(machine, keys)
        else:
            by_page(machine, name, {key: filled(value) for key, value in form.items()})
        found.append(stored(machine))
        assert found[-1] != earlier, way
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("name", [name for name in WAYS if name not in ("undo", "redo")])
def test_undoing_brings_back_what_was_before_unless_it_was_erased(machine, stick, name):
    records, filled = machine.records, prepared(machine, WAYS[name][0])
    before = outcome(records)
    do(records, name, **{key: filled(value) for key, value in WAYS[name][3].items()})
    after = outcome(records)
    assert after != before
    if not ACTIONS[name].undoable:
        with pytest.raises(Problem, match="cannot be undone"):
            do(records, "undo")
        return
    do(records, "undo")
    assert outcome(records) == before
    if not ACTIONS[name].changes_event:
        do(records, "redo", step=steps(records)[0].action.id)
        assert outcome(records) == after


def test_a_question_needs_a_terminal_or_yes(machine, kiosk):
    fill(machine.records)
    assert kiosk("clear", "--data-dir", machine.data_dir, stdin="yes\n").returncode == 2
    machine.wait(2)
    assert len(machine.records.results()) == 2


def test_a_helper_is_offered_and_may_do_only_what_can_be_undone(machine):
    fill(machine.records)
    machine.key("f2")
    machine.ctx.role = "helper"
    by_menu(machine, "names Ada")
    assert "hide" in machine.key_ids and "erase" not in machine.key_ids
    with pytest.raises(Problem):
        ACTIONS["erase"].plan(machine.ctx, {"player": "ada"})


def test_a_mix_that_was_undone_counts_again_when_it_is_repeated(machine, stick):
    for name in ("take_in", "undo") * 2:
        do(machine.records, name, files=stick / "other.db", anyway=True)
        assert len(machine.records.results()) == (name == "take_in")


def test_undoing_a_class_list_keeps_those_who_have_played(machine, stick):
    records = machine.records
    lena, _ = do(records, "import_list", file=stick / "list.csv").records
    records.add(day.bowled(lena.id, 50))
    do(records, "undo")
    assert [player.name for player in records.players()] == ["Lena"]


def test_an_event_whose_start_was_undone_keeps_its_id(machine):
    fill(machine.records)
    for name in ("new", "undo", "new"):
        do(machine.records, name, name="Fair 2027")
    assert machine.records.event_id == "fair-2027"


def test_a_merged_child_keeps_her_class_and_her_disqualification(machine):
    fill(records := machine.records)
    do(records, "disqualify", player="ada")
    do(records, "merge", player="ada", into="zyx")
    assert (records.player("zyx").school_class, records.is_disqualified("zyx")) == ("5a", True)


def test_a_new_class_leaves_a_teacher_a_teacher(machine):
    teacher = day.player(machine.records, "Kim", origin="class", school_class="Teachers")
    do(machine.records, "move", player=teacher, school_class="5a")
    assert machine.records.group_of(teacher) == "teacher"


def test_no_draw_replaces_a_running_final_and_an_ended_one_outlasts_a_play_off(machine):
    fill(records := machine.records)
    records.add(DRAWN)
    with pytest.raises(Problem, match="already running"):
        do(records, "draw", best=4)
    do(records, "end")
    do(records, "play_off", podium="connect4", rank=1)
    do(records, "has_left", player="ben")
    do(records, "reopen")
    do(records, "has_left", player="ada")
    assert open_final(records).id == "drawn" and placings(records)[0] == (1, "ben")


def form_on(phone, path, action):
    """Returns the fields that a browser would send for the first form of this action, unedited."""
    form = re.search(rf'action="/do/{action}".*?</form>', phone.client.get(path).text, re.S)[0]
    inputs = re.findall(r'<input type="(?:hidden|text)" name="(.*?)" value="(.*?)"', form)
    selects = re.findall(r'<select name="(.*?)">.*?value="([^"]*)" selected', form, re.S)
    return {name: html.unescape(value) for name, value in inputs + selects}


def test_a_second_tab_changes_only_what_was_edited_in_it(phone, machine):
    fill(machine.records)
    first, second = (form_on(phone, "/players/ada", "correct") for _ in range(2))
    phone.does("/do/correct", **first | {"name": "Adele"})
    phone.does("/do/correct", **second | {"school_class": "5b"})
    machine.wait(2)
    assert (machine.records.player("ada").name, machine.records.player("ada").school_class) == ("Adele", "5b")


def test_a_tab_of_the_last_event_changes_nothing_in_the_next(phone, machine):
    old = form_on(phone, "/prepare/name", "choose") | {"name": "Fair 2026"}
    phone.does("/do/new", name="Fair 2027", yes="")
    assert "Another event has begun" in words_in(phone.post("/do/choose", **old))
    machine.wait(2)
    assert machine.ctx.settings.event == "Fair 2027"


def test_a_refused_form_keeps_what_was_typed(phone, machine):
    fill(machine.records)
    form = form_on(phone, "/players/ada", "correct") | {"name": "?", "school_class": "9z", "group": "guest"}
    page = phone.post("/do/correct", **form).text
    assert 'role="alert"' in page and 'value="9z"' in page and 'value="guest" selected' in page


def test_a_second_tap_acts_neither_again_nor_on_the_next_row(phone, machine):
    fill(machine.records)
    phone.does("/do/void", **(first := form_on(phone, "/search", "void")))
    phone.does("/do/void", **form_on(phone, "/search", "void"))
    machine.wait(2)
    assert len(machine.records.results()) == 1
    phone.does("/do/undo", **form_on(phone, "/history", "undo"))
    machine.wait(2)
    phone.does("/do/void", **first)
    machine.wait(2)
    assert len(machine.records.results()) == 2


def test_a_double_press_in_the_menu_acts_once(machine):
    by_menu(machine, "final freeze thaw")
    assert machine.records.frozen


def test_a_form_cannot_name_a_file_of_the_kiosk(phone, stick):
    assert "No file was chosen" in words_in(phone.post("/do/import_list", file=str(stick / "list.csv")))


@pytest.mark.parametrize("way", ["command", "menu", "page"])
def test_a_doubtful_name_is_taken_once_it_is_confirmed(machine, phone, stick, way):
    (stick / "list.csv").write_text("Lena\nTom\nMia\nPaul\nEmma\nZwirbel\n")
    if way == "command":
        by_command(machine, "players import list.csv --confirm Zwirbel")
    elif way == "menu":
        by_menu(machine, "stick class_list preview details confirm save")
    else:
        preview = phone.post("/prepare/list", file=(io.BytesIO((stick / "list.csv").read_bytes()), "x"))
        assert 'name="confirm" value="Zwirbel"' in preview.text
        path = preview.request.path
        phone.does("/do/import_list", held=path.rpartition("/")[2], confirm="Zwirbel")
    machine.wait(2)
    assert "Zwirbel" in [player.name for player in machine.records.players()]
