"""`kiosk players import`, and what it leaves in the records."""

import pytest

from kiosk.cli.main import main
from kiosk.records.model import Erase, Play, Rename, Result
from kiosk.records.records import Records
from tests.acting import do
from tests.event.classlist.lists import CLEAN, PUPILS, ROWS, save, save_workbook, text


@pytest.fixture
def station(tmp_path, capsys):
    class Station:
        def __init__(self, name="one"):
            self.folder = tmp_path / name

        def run(self, file, *options):
            with pytest.raises(SystemExit) as end:
                main(
                    ["players", "import", str(file), "--data-dir", str(self.folder), "--lang", "en", *options]
                )
            return (end.value.code, *capsys.readouterr())

        def take(self, *names, options=()):
            """Imports a class of these pupils, and returns the messages."""
            rows = [(*name.split()[::-1], "7b") for name in names]
            file = save(tmp_path, text("Name;Vorname;Klasse", "{s};{f};{c}", rows))
            return self.run(file, "--yes", *options)[2]

        def players(self):
            with Records(self.folder) as records:
                return sorted(records.players(), key=lambda player: player.name)

        def names(self):
            return [player.name for player in self.players()]

        def add(self, *new):
            with Records(self.folder) as records:
                records.add(*new)

    return Station


def test_pupils_are_printed_in_order_and_stored_without_surnames(station, tmp_path):
    one = station()
    status, output, _ = one.run(save(tmp_path, text("Name;Vorname;Klasse;geb.", "{s};{f};{c};03.04.2015")))
    assert (status, output) == (0, "".join(f"{name}\t{group}\n" for name, group in PUPILS))
    assert sorted((player.name, player.school_class) for player in one.players()) == sorted(PUPILS)
    assert all(p.origin == "class" and p.tag == p.school_class and p.alias for p in one.players())
    stored = b"".join(file.read_bytes() for file in one.folder.rglob("*") if file.is_file())
    assert b"Jan-Luca" in stored
    assert not any(secret.encode() in stored for secret in ["03.04.2015", *(row[0] for row in ROWS)])


def test_a_trial_and_a_failed_import_change_nothing(station, tmp_path):
    one = station()
    assert one.run(save(tmp_path, CLEAN), "--dry-run")[1].count("\n") == len(PUPILS)
    assert one.run(save(tmp_path, CLEAN + "Muster;Ben;7b;x\n"))[:2] == (2, "")
    assert not one.folder.exists()


def test_the_same_pupils_again_in_another_format_or_at_another_station(station, tmp_path):
    one, two = station(), station("two")
    workbook = save_workbook(tmp_path, {"Liste": [("Name", "Vorname", "Klasse"), *reversed(ROWS)]})
    one.run(save(tmp_path, CLEAN))
    assert "Newly added: 0" in one.run(workbook)[2]
    two.run(workbook)
    assert one.players() == two.players() and len(one.players()) == len(PUPILS)


def test_an_id_does_not_depend_on_the_surname(station):
    one, two = station(), station("two")
    one.take("Mia Beispiel", "Mia Probe")
    two.take("Mia Muster", "Mia Zettel")
    assert [player.id for player in one.players()] == [player.id for player in two.players()]


def test_namesakes_join_and_leave(station):
    one = station()
    one.take("Mia Beispiel")
    [first] = one.players()
    one.add(Result(play=Play(game="bowling", mode="lane", players=(first.id,)), scores=(0,)))
    one.take("Mia Probe", "Mia Beispiel")
    assert one.names() == ["Mia"]
    one.take("Mia Probe", "Mia Beispiel", options=("--other", "Mia P. 7b"))
    assert one.names() == ["Mia B.", "Mia P."] and one.players()[0].id == first.id
    one.take("Mia Probe")
    assert one.names() == ["Mia B.", "Mia P."] and not one.players()[0].school_class
    one.take("Mia Probe", "Mia Anders", "Mia Platzhalter")
    assert one.names() == ["Mia A.", "Mia B.", "Mia Pl.", "Mia Pr."]


def test_numbered_namesakes_of_an_earlier_import_gain_letters_and_stay_themselves(station):
    one = station()
    one.take("Leon Schmidt", "Leon Schmitt")
    first, second = one.players()
    assert (first.name, second.name) == ("Leon S.", "Leon S. 2")
    assert "Newly added: 0" in one.take("Leon Sommer", "Leon Sauer")
    assert [(p.id, p.name) for p in one.players()] == [(first.id, "Leon Sa."), (second.id, "Leon So.")]


def test_the_columns_and_all_who_were_left_out_are_told(station, tmp_path):
    told = station().run(save(tmp_path, CLEAN + "Probe;Ay?e;7b\n" * 61), "--dry-run")[2]
    assert "First names: column 2 (Vorname)" in told and "file was saved: 61" in told
    assert told.count("Ay?e") == 61


def test_a_pupil_who_was_renamed_stays_so(station):
    one = station()
    one.take("Maximilian Muster")
    one.add(Rename(player=one.players()[0].id, name="Max"))
    one.take("Maximilian Muster")
    assert one.names() == ["Max"]


@pytest.mark.parametrize("erased", ["Ben", "Mia B.", "Mia P."])
def test_an_erased_pupil_does_not_come_back(station, erased):
    one, pupils = station(), ("Ben Muster", "Mia Beispiel", "Mia Probe")
    one.take(*pupils)
    one.add(*(Erase(player=player.id) for player in one.players() if player.name == erased))
    assert f"{erased} 7b may be a pupil who was erased" in one.take(*pupils)
    assert one.names() == [name for name in ("Ben", "Mia B.", "Mia P.") if name != erased]


def test_after_erasing_everyone_a_list_can_be_imported_for_the_next_event(station):
    one = station()
    one.take("Ben Muster", "Mia Beispiel")
    with Records(one.folder) as records:
        do(records, "erase_all")
    for _ in range(2):
        assert "erased" not in one.take("Ben Muster", "Mia Beispiel")
        assert one.names() == ["Ben", "Mia"]


@pytest.mark.parametrize("first", ["Vorname\nMia\nBen\nTom\n", "Vorname;Klasse\nMia;7b\nBen;7b\nTom;\n"])
def test_filling_in_the_classes_doubles_nobody_and_keeps_their_games(station, tmp_path, first):
    one = station()
    one.run(save(tmp_path, first))
    play = Play(game="bowling", mode="lane", players=(one.players()[-1].id,), moves="X" * 12)
    one.add(Result(play=play, scores=(300,)))
    for _ in range(2):
        one.take("Mia Beispiel", "Ben Muster", "Tom Probe")
        assert [(p.name, p.school_class) for p in one.players()] == [
            ("Ben", "7b"),
            ("Mia", "7b"),
            ("Tom", "7b"),
        ]
    with Records(one.folder) as records:
        assert records.games_of(one.players()[-1].id) == 1


def test_a_namesake_in_another_list_is_not_taken_for_a_pupil_without_a_class(station, tmp_path):
    one = station()
    one.run(save(tmp_path, "Vorname\nMia\nTom\n"))
    one.take("Ida Beispiel", "Ben Muster", "Tom Probe")
    assert one.names() == ["Ben", "Ida", "Mia", "Tom", "Tom"]
