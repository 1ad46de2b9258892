"""Importing again is a comparison, and confirming it makes the event agree with the list."""

import json
import random
from datetime import date, timedelta

import pytest

from kiosk.records.model import Play, Player, Result

SCHOOL = {
    "5a": "Lena Zorn, Jorg Probe, Tom Muster, Ida Exempel, Paul Platz",
    "5b": "Ben Beispiel, Sofie Test, Emil Fall, Greta Ort",
    "6a": "Nora Stein, Karl Wald, Yusuf Feld",
}


@pytest.fixture
def listing(tmp_path):
    def save(classes=SCHOOL, **changed):
        classes = classes | {name.removeprefix("c"): pupils for name, pupils in changed.items()}
        rows = [
            f"{surname};{first};{group}\n"
            for group, pupils in classes.items()
            for first, surname in (pupil.rsplit(" ", 1) for pupil in pupils.split(", ") if pupil)
        ]
        (file := tmp_path / "list.csv").write_text("Name;Vorname;Klasse\n" + "".join(rows), "utf-8")
        return file

    return save


@pytest.fixture
def school(make_station, listing):
    station = make_station("school")
    station.run("players", "import", listing())
    station.win("Jorg", "Tom")
    station.win("Lena", "Ben")
    return station


def take(station, file, *options):
    return station.run("players", "import", file, "--yes", *options)


def roster(station):
    return sorted(
        f"{row['name']} {row['class']}" for row in json.loads(station.run("players", "list", "--json").out)
    )


def pupils(school_class, station):
    return [
        one.removesuffix(f" {school_class}") for one in roster(station) if one.endswith(f" {school_class}")
    ]


def test_three_corrections_are_named_asked_made_and_undone(school, listing):
    before = roster(school)
    file = listing(
        c5a="Jörg Probe, Tom Muster, Ida Exempel, Mats Neu",
        c5b="Ben Beispiel, Sophie Test, Emil Fall, Greta Ort, Lena Zorn",
    )
    asked = school.run("players", "import", file, status=2).err
    named = ("Jorg 5a becomes Jörg 5a", "Sofie 5b becomes Sophie 5b", "Lena 5a becomes Lena 5b")
    assert all(line in asked for line in (*named, "No longer listed: Paul 5a", "New: Mats 5a"))
    assert roster(school) == before
    listed = take(school, file).out.replace("\t", " ").splitlines()
    assert (roster(school), school.winners()) == (sorted(listed), {"Jörg": 27, "Lena": 27})
    assert "Unchanged: 12" in school.run("players", "import", file).err
    school.run("undo")
    assert (roster(school), school.winners()) == (before, {"Jorg": 27, "Lena": 27})


def test_two_lists_without_a_class_each_keep_their_own_lena(make_station, tmp_path):
    station, first, second = make_station("school"), tmp_path / "a.txt", tmp_path / "b.txt"
    first.write_text("Vorname\nLena\nTom\nIda\nPaul\nGreta\n")
    second.write_text("Vorname\nBen\nLena\nEmil\n")
    for file, enrolled in ((first, 5), (second, 8), (second, 8), (first, 8)):
        take(station, file)
        assert len(roster(station)) == enrolled
    assert sum(one.startswith("Lena") for one in roster(station)) == 2


@pytest.mark.parametrize("label", ["5c", "6b", "Maple"])
@pytest.mark.parametrize("alone", [False, True])
def test_a_corrected_class_label_doubles_nobody(school, listing, label, alone):
    rest = {} if alone else {group: SCHOOL[group] for group in ("5b", "6a")}
    take(school, listing(rest | {label: SCHOOL["5a"]}))
    assert (len(roster(school)), pupils("5a", school)) == (12, [])
    assert school.winners() == {"Jorg": 27, "Lena": 27}


def test_a_pupil_who_has_played_leaves_the_class_with_her_games_and_can_return(school, listing):
    take(school, listing(c5a=SCHOOL["5a"].removeprefix("Lena Zorn, "), c6a=""))
    assert pupils("5a", school) == ["Ida", "Jorg", "Paul", "Tom"] and pupils("6a", school) == []
    assert school.winners()["Lena"] == 27
    school.run("players", "import", listing())
    assert (len(roster(school)), len(pupils("5a", school)), school.winners()["Lena"]) == (12, 5, 27)


def test_one_class_after_the_other_and_a_list_of_latecomers_remove_nobody(school, listing):
    school.run("players", "import", listing({"7c": "Lena Alt, Tom Neu, Uwe Berg"}))
    school.run("players", "import", listing({"5a": "Mats Neu"}), "--add-only")
    school.run("players", "import", listing({"5b": SCHOOL["5b"]}))
    assert len(roster(school)) == 16


def test_a_row_that_cannot_be_read_removes_nobody(school, listing):
    school.run("players", "import", listing(c5a=SCHOOL["5a"].replace("Jorg", "J?rg")))
    assert len(roster(school)) == 12


def test_the_organiser_can_say_that_a_similar_name_is_another_child(school, listing):
    take(school, listing(c5a=SCHOOL["5a"].replace("Lena", "Lina")), "--other", "Lina 5a")
    assert "Lina" in pupils("5a", school) and school.winners() == {"Jorg": 27, "Lena": 27}


@pytest.mark.parametrize("seed", range(4))
def test_a_station_that_saw_only_the_last_list_has_the_same_people(school, make_station, listing, seed):
    rng, classes = random.Random(seed), {group: names.split(", ") for group, names in SCHOOL.items()}
    for newcomer in ("Mats Neu", "Xaver Neu", "Ruth Neu"):
        old, new = rng.sample(sorted(classes), 2)
        classes[new] += [classes[old].pop(rng.randrange(len(classes[old]))), newcomer]
        classes[old][0] = classes[old][0].replace(" ", "h ")
        file = listing({group: ", ".join(names) for group, names in classes.items()})
        listed = sorted(take(school, file).out.replace("\t", " ").splitlines())
        assert roster(school) == listed
    take(yard := make_station("yard"), file)
    for name in yard.names()[1:]:
        yard.win(name, yard.names()[0])
    school.run("merge", yard.backup())
    yard.run("merge", school.backup())
    assert roster(school) == roster(yard) == listed
    assert sum(school.winners().values()) == 27 * (len(listed) + 1)


def test_nobody_who_may_be_the_erased_pupil_is_enrolled_unasked(school, listing):
    school.run("erase", "Lena", "--yes")
    file = listing(c5a=SCHOOL["5a"] + ", Lena Alt")
    assert "Lena Z. 5a may be a pupil who was erased" in school.run("players", "import", file, status=2).err
    take(school, file)
    assert "Lena" not in "".join(roster(school))
    take(school, file, "--other", "Lena A. 5a")
    take(school, file)
    assert [name for name in school.names() if "Lena" in name] == ["Lena A."]
    assert school.winners() == {"Jorg": 27}


def test_an_erased_pupil_does_not_come_back_in_another_class(school, listing):
    school.run("erase", "Lena", "--yes")
    take(school, listing(c5a=SCHOOL["5a"].removeprefix("Lena Zorn, "), c5b=SCHOOL["5b"] + ", Lena Zorn"))
    take(school, listing(c5a="", c5c=SCHOOL["5a"]))
    assert "Lena" not in school.names()


@pytest.mark.parametrize("label", ["5a", "6a"])
def test_the_next_event_does_not_enrol_her_either(school, listing, label):
    school.run("erase", "Lena", "--yes")
    school.start("Next")
    take(school, listing({label: SCHOOL["5a"], "5b": "Lena Alt"}))
    assert [one for one in roster(school) if "Lena" in one] == ["Lena 5b"]


@pytest.mark.parametrize("objected", [False, True])
def test_after_erasing_everything_the_next_preview_only_reminds(school, listing, objected):
    if objected:
        school.run("erase", "Lena", "--yes")
    school.wipe()
    school.start("Next")
    assert (
        "erased here on request" in school.run("players", "import", listing(), "--dry-run").err
    ) == objected


def test_next_years_5a_inherits_nothing(school, listing):
    file = listing({"5a": "Lena Alt, Uwe Berg, Ruth Tal, Mats Neu, Xaver See"})
    assert "next year's list" in school.run("players", "import", file, "--yes", status=2).err
    take(school, file, "--anyway")
    assert "Uwe" in school.names()


def test_a_list_is_not_added_to_last_years_games(make_station, listing):
    station, at = make_station("old"), str(date.today() - timedelta(days=350))
    with station.open() as records:
        records.add(Result(play=Play(game="bowling", mode="lane", players=("a",)), scores=(0,), at=at))
    assert at in station.run("players", "import", listing(), "--yes", status=2).err


def test_undoing_an_import_takes_no_game_that_another_station_has_yet_to_bring(make_station, listing):
    hall, yard = make_station("hall"), make_station("yard")
    take(hall, listing())
    yard.run("merge", hall.backup())
    yard.win("Lena", "Ben")
    hall.run("undo")
    hall.run("merge", yard.backup())
    assert (roster(hall), hall.winners()) == (["Ben 5b", "Lena 5a"], {"Lena": 27})


def test_the_organiser_can_say_which_of_two_namesakes_has_played(school, listing):
    file = listing(c5a=SCHOOL["5a"] + ", Lena Alt")
    assert "Has Lena A. 5a played as Lena 5a" in school.run("players", "import", file, status=2).err
    before = roster(school)
    assert "which namesake has played: 2" in take(school, file).err
    assert (roster(school), school.winners()) == (before, {"Jorg": 27, "Lena": 27})
    take(school, file, "--other", "Lena A. 5a")
    assert school.winners() == {"Jorg": 27, "Lena Z.": 27}


def test_a_namesake_from_another_class_is_known_by_her_letters(school, listing):
    take(school, listing(c5b=SCHOOL["5b"] + ", Lena Alt, Lena Berg"))
    school.win("Lena A.", "Ben")
    school.win("Lena A.", "Tom")
    take(school, listing(c5a=SCHOOL["5a"] + ", Lena Alt", c5b=SCHOOL["5b"] + ", Lena Berg"))
    assert school.winners() == {"Lena A.": 54, "Jorg": 27, "Lena Z.": 27} and len(roster(school)) == 14


def test_a_name_and_its_class_label_can_be_corrected_at_once(school, listing):
    take(school, listing(c5a="", c5c=SCHOOL["5a"].replace("Lena", "Lehna")))
    assert school.winners() == {"Jorg": 27, "Lehna": 27} and len(roster(school)) == 12


def test_clearing_keeps_a_pupil_who_was_merged_into_a_visitor(school):
    with school.open() as records:
        records.add(Player(name="Lenchen", origin="spelled"))
    school.run("players", "merge", "Lena", "Lenchen", "--yes")
    school.run("clear", "--yes")
    assert "Lenchen" in pupils("5a", school) and school.winners() == {}


def test_the_preview_has_the_name_that_a_pupil_keeps_when_her_namesake_leaves(school, listing):
    take(school, listing(c6a=SCHOOL["6a"] + ", Leon Sauer, Leon Schmidt"))
    school.win("Leon Sa.", "Leon Sc.")
    listed = take(school, listing(c6a=SCHOOL["6a"] + ", Leon Schmidt")).out
    assert "Leon Sc.\t6a" in listed and "Leon Sc." in pupils("6a", school)


def test_a_row_in_the_class_of_teachers_is_a_teacher_who_plays(school, listing):
    take(school, listing(cLehrer="Gudrun Lehmann"))
    with school.open() as records:
        assert [records.group_of(one.id) for one in records.players() if one.name == "Gudrun"] == ["teacher"]


def test_a_pupil_who_has_several_ids_is_counted_once(school, listing):
    school.run("players", "merge", "Ida", "Paul", "--yes")
    assert json.loads(school.run("event", "list", "--json").out)[0]["names"] == 11
