"""A game counts unless its own station knew of the freeze."""

from itertools import permutations

import pytest

from kiosk.records.model import Freeze, Undo
from kiosk.records.view import View
from tests.records.support import carry, opened, player, result, table


@pytest.fixture
def stations(tmp_path):
    with opened(tmp_path / "busy") as busy, opened(tmp_path / "quiet") as quiet:
        busy.add(player("Lena"), player("Tom"))
        carry(busy, quiet)
        yield busy, quiet


def play(station, games, **scores):
    for _ in range(games):
        station.add(result(**scores))


def agreed_table(*stations):
    """The table at every station once it has the others' records, and for every order of their backups."""
    backups = [station.snapshot() for station in stations]
    views = [View("first", [s for one in order for s in one.stamps]) for order in permutations(backups)]
    for station in stations:
        for backup in backups:
            carry(backup, station)
    [agreed] = {tuple(table(one)) for one in (*views, *stations)}
    return list(agreed)


def test_the_backup_of_a_quiet_frozen_station_takes_no_points(stations):
    busy, quiet = stations
    play(busy, 6, Lena=27)
    quiet.add(Freeze())
    assert agreed_table(busy, quiet) == [(1, "Lena", 162)]
    assert busy.frozen


def test_games_after_a_known_freeze_do_not_count_however_low_their_clocks(stations):
    busy, quiet = stations
    play(busy, 20, Lena=1)
    busy.add(Freeze())
    quiet.add(Freeze())  # The hub is lost, so each station is frozen by hand.
    play(quiet, 8, Tom=27)
    assert agreed_table(busy, quiet) == [(1, "Lena", 20)]


def test_games_before_a_stations_own_freeze_count_however_high_their_clocks(stations):
    busy, quiet = stations
    quiet.add(Freeze())
    play(quiet, 1, Tom=27)
    play(busy, 17, Lena=1)
    busy.add(Freeze())
    play(busy, 1, Lena=27)
    assert agreed_table(busy, quiet) == [(1, "Lena", 17)]


def test_a_station_stops_counting_when_it_hears_of_the_freeze_and_thawing_counts_all(stations):
    busy, quiet = stations
    quiet.add(freeze := Freeze())
    play(busy, 1, Lena=1)
    carry(quiet, busy)
    play(busy, 1, Lena=2)
    assert agreed_table(busy, quiet) == [(1, "Lena", 1)]
    quiet.add(Undo(target=freeze.id))
    quiet.add(Freeze())
    assert agreed_table(busy, quiet) == [(1, "Lena", 3)]
