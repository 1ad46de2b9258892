import pytest

from kiosk.config.texts import Problem
from kiosk.event.search import find_players, school_classes
from kiosk.records.model import Claim, Player
from tests.acting import do
from tests.records.support import id_of, opened, player, result, table

ADA, BEN, OWL = map(id_of, ("Ada", "Ben", "Clever Owl"))


@pytest.fixture
def records(tmp_path):
    with opened(tmp_path) as records:
        pupils = (player(name, origin="class", school_class="5a", tag="5a") for name in ("Ada", "Ben", "Zoë"))
        records.add(*pupils, player("Clever Owl", origin="nickname"))
        yield records


def found(records, text):
    return [one.name for one in find_players(records, text)]


def test_a_pupil_who_has_not_played_is_found_and_moved(records):
    assert (found(records, "zoe"), found(records, "5A en"), found(records, "?")) == (["Zoë"], ["Ben"], [])
    do(records, "move", player=BEN, school_class=" 7c ")
    do(records, "move", player=ADA, school_class="7C")
    do(records, "clear")
    assert (found(records, "7c"), school_classes(records)) == (["Ada", "Ben"], ["5a", "7c"])
    assert records.player(BEN).tag == "7c"


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        *((typed, ["Joerg", "Jörg"]) for typed in ("Joerg", "JÖRG", "Jo\u0308rg")),
        ("jorg", ["Jörg"]),
        ("5a", ["Ada", "Ben", "Joerg", "Zoë"]),
        ("15A", ["Jörg"]),
        ("1", []),
    ],
)
def test_search_knows_umlauts_and_takes_numbers_whole(records, typed, names):
    records.add(player("Jörg", school_class="15a"), player("Joerg", school_class="05a"))
    assert found(records, typed) == names


def test_merging_adds_up_the_games(records):
    records.add(result(Ada=3), result(Ben=4))
    do(records, "merge", player=BEN, into=ADA)
    assert (table(records), found(records, "Ben")) == ([(1, "Ada", 7)], [])


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("merge", {"player": ADA, "into": ADA}),
        ("move", {"player": ADA, "school_class": "5\0a"}),
        ("move", {"player": "nobody", "school_class": "5a"}),
        ("correct", {"player": ADA, "name": "Adele", "group": "janitor"}),
        ("disqualify", {"player": "nobody"}),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(records, operation, arguments):
    before = records.revision
    with pytest.raises(Problem):
        do(records, operation, **arguments)
    assert records.revision == before


def test_disqualifying_is_undone_in_one_step(records):
    records.add(result(Ada=5, Ben=1))
    do(records, "disqualify", player=ADA)
    records.add(result(Ada=2))
    assert (table(records), records.disqualified()) == ([(1, "Ben", 1)], [ADA])
    do(records, "admit", player=ADA)
    assert table(records) == [(1, "Ada", 7), (2, "Ben", 1)]


def test_a_disqualified_nickname_neither_comes_back_nor_harms_the_name_that_it_takes(records):
    records.add(result(**{"Clever Owl": 300}), result(Ada=2))
    do(records, "disqualify", player=OWL)
    do(records, "correct", player=OWL, group="guest")
    records.add(Claim(player=OWL, into=ADA))
    assert (table(records), records.group_of(ADA)) == ([(1, "Ada", 2)], "pupil")


def test_a_teacher_who_takes_a_name_stays_a_teacher(records):
    do(records, "correct", player=OWL, group="teacher")
    records.add(player("Mr Kim"), Claim(player=OWL, into=id_of("Mr Kim")))
    assert records.group_of(id_of("Mr Kim")) == "teacher"


def test_a_void_is_undone_and_redone(records):
    records.add(game := result(Ada=3))
    for voided in (True, False, True):
        do(records, "void" if voided else "reinstate", results=game.id)
        assert (table(records), records.voided()) == (([], [game]) if voided else ([(1, "Ada", 3)], []))
        assert sum(records.counts().values()) == (not voided)


def test_nothing_of_a_rehearsal_stays_disqualified_or_can_be_brought_back(records):
    records.add(game := result(Ada=3))
    do(records, "void", results=game.id)
    do(records, "disqualify", player=BEN)
    do(records, "clear")
    with pytest.raises(Problem):
        do(records, "reinstate", results=game.id)
    assert (records.disqualified(), records.voided(), table(records)) == ([], [], [])


def test_a_moved_or_corrected_pupil_is_enrolled_once_by_the_old_list_and_by_the_new(tmp_path):
    def listed(*lines):
        (tmp_path / "list.csv").write_text("\n".join(["Vorname;Klasse", *lines]), encoding="utf-8")
        made = do(records, "import_list", file=tmp_path / "list.csv").records
        return [one for one in made if isinstance(one, Player)]

    with opened(tmp_path / "other") as records:
        lena, tom = listed("Lenna;5a", "Tom;5a")
        do(records, "rename", player=lena.id, name="Lena")
        do(records, "move", player=tom.id, school_class="5b")
        assert listed("Lenna;5a", "Tom;5a") == listed("Lena;5a", "Tom;5b") == []
        assert len(listed("Tom;5a", "Tom;5b")) == 1


@pytest.mark.parametrize(
    ("name", "group"),
    [("Frau Exempel", "teacher"), ("Herr Muster", "teacher"), ("Frauke", "pupil"), ("Mr X", "pupil")],
)
def test_whoever_is_approved_with_a_teachers_title_is_no_pupil(records, name, group):
    records.add(player(name, approved=False))
    do(records, "approve", player=id_of(name))
    assert records.player(id_of(name)).approved and records.group_of(id_of(name)) == group
