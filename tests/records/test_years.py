"""Two sets of records with one event id may be of two school years."""

from datetime import date

import pytest

from kiosk.records.model import Erase, new_id
from kiosk.records.stamp import stamped, wipes_of
from kiosk.records.years import are_of_two_years, last_years_games
from tests.records.support import id_of, opened, player, result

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
        (station(["Tom"], "5a", None, Erase(player=id_of("Lena"))), station(["Lena", "Uwe"]), True),
        (station(["Tom"], "5a", None, Erase(player=id_of("Lena"))), station(["Lena", "Tom"]), False),
    ],
)
def test_class_lists_tell_before_dates(theirs, ours, expected):
    assert are_of_two_years(theirs, ours) == are_of_two_years(ours, theirs) == expected


def test_a_shared_record_makes_them_one_event():
    shared = station(["Nora"])
    assert not are_of_two_years(shared + station(day="2026-06-01"), shared + station(day="2027-06-01"))


def test_what_one_side_has_wiped_does_not_count():
    last_year = station(CLASS, day="2026-06-01")
    assert not are_of_two_years(last_year, station(CLASS, "6a", "2027-06-01", *wipes_of(last_year)))


@pytest.mark.parametrize(("today", "told"), [(date(2026, 9, 1), False), (date(2027, 6, 1), True)])
def test_a_kiosk_that_is_switched_on_a_year_later_says_so(tmp_path, today, told):
    with opened(tmp_path) as records:
        records.add(result(at="2026-06-12T10:00:00", Lena=1), result(at="1970-01-01T00:10:00", Tom=1))
        assert ["2026-06-12" in str(one) for one in last_years_games(records, today)] == [True] * told
