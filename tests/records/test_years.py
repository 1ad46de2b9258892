"""Two sets of records with one event id may be of two school years."""

import pytest

from kiosk.records.model import Erase, new_id
from kiosk.records.stamp import stamped, wipes_of
from kiosk.records.years import are_of_two_years
from tests.records.support import id_of, player, result

CLASS = ("Lena", "Tom", "Ida", "Ben")


def station(names=(), school_class="5a", day=None, *more):
    made = [player(name, origin="class", school_class=school_class) for name in names]
    made += [result(at=f"{day}T10:00:00", Lena=1)] if day else []
    source = new_id()
    return [stamped(record, clock, source) for clock, record in enumerate([*made, *more], 1)]


@pytest.mark.parametrize(
    ("theirs", "ours", "expected"),
    [
        (station(CLASS), station(CLASS, "6a"), True),
        (station(CLASS), station(("Lena", "Uwe", "Ruth", "Mats")), True),
        (station(["Lena"], "5a", "2026-06-01", Erase(player=id_of("Lena"))), station(day="2027-06-01"), True),
        (station(CLASS, day="2026-06-01"), station(CLASS, day="2027-06-01"), False),
        (station(CLASS), station(("Lena", "Uwe", "Ruth", "Mats"), "6a"), False),
        (station(day="2027-05-01"), station(day="2027-06-01"), False),
        (station(CLASS, day="2026-06-01"), [], False),
    ],
    ids=["moved up", "another 5a", "dates", "a wrong clock", "two classes", "a rehearsal", "blank"],
)
def test_class_lists_tell_before_dates(theirs, ours, expected):
    assert are_of_two_years(theirs, ours) == are_of_two_years(ours, theirs) == expected


def test_a_shared_record_makes_them_one_event():
    shared = station(["Nora"])
    assert not are_of_two_years(shared + station(day="2026-06-01"), shared + station(day="2027-06-01"))


def test_what_one_side_has_wiped_does_not_count():
    last_year = station(CLASS, day="2026-06-01")
    assert not are_of_two_years(last_year, station(CLASS, "6a", "2027-06-01", *wipes_of(last_year)))
