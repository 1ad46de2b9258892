"""Several events on one hub. One station starts the next, and the others follow."""

from datetime import date

import pytest

from kiosk.config.texts import Problem
from kiosk.records.folder import event_ids, make_current
from kiosk.records.model import Erase
from kiosk.records.records import Records
from kiosk.records.station import station_id
from kiosk.records.sync.link import exchange_once
from tests.event.stations import PUPILS
from tests.records.support import files_with, id_of, player, result, table
from tests.records.sync.broker import wait_until

RUNNING = {"kiosk": True, "threaded": True}


@pytest.fixture
def on_hub(make_station, broker):
    return lambda name, **options: make_station(name, broker=broker, **options)


@pytest.fixture
def meet(broker):
    """Lets the stations exchange in turn, and returns their events. Another round must change nothing."""

    def meet(*stations):
        seen = []
        for _ in range(3):
            for records in stations:
                exchange_once(records, broker.hub())
            seen.append([moves_of(records) for records in stations])
        assert seen[1] == seen[2]
        return [records.event_id for records in stations]

    return meet


@pytest.fixture
def both(station, meet):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Wilhelmine"), result(Wilhelmine=3))
    meet(hall, yard)
    return hall, yard


def moves_of(records):
    """The events that the station has moved to, in order."""
    files = sorted(records.folder.glob("events/*/opened-*"), key=lambda file: file.name)
    return [file.parent.name for file in files]


def sync(*stations):
    return [station.run("sync").err for station in stations][-1]


def run_until(condition, *stations):
    def frame():
        for records in stations:
            records.poll(0)
            records.follow()
        return condition()

    wait_until(frame)


def test_a_station_that_was_off_follows_across_two_events(both, meet):
    hall, yard = both
    for event in ("spring", "summer"):
        hall.move_to(event)
        hall.add(player("Tom"), result(Tom=len(event)))
    assert meet(hall, yard) == ["summer", "summer"]
    assert (moves_of(yard), table(yard)) == (["spring", "summer"], [(1, "Tom", 6)])


@pytest.mark.parametrize("heard_in_between", [False, True])
def test_an_event_that_is_resumed_is_resumed_everywhere(both, meet, heard_in_between):
    hall, yard = both
    hall.move_to("spring")
    if heard_in_between:
        meet(hall, yard)
    hall.move_to("first")
    assert meet(hall, yard) == ["first", "first"]
    assert moves_of(yard) == (["spring", "first"] if heard_in_between else [])


def test_two_stations_that_start_the_same_event_stay_together_and_can_go_back(both, meet):
    hall, yard = both
    for records in both:
        records.move_to("spring")
    assert meet(hall, yard) == ["spring", "spring"]
    assert moves_of(hall) == moves_of(yard) == ["spring"]
    yard.move_to("first")
    assert meet(yard, hall) == ["first", "first"]


def test_stations_that_start_different_events_unheard_stay_there_until_one_joins(both, meet):
    hall, yard = both
    hall.move_to("spring")
    yard.move_to("summer")
    assert meet(hall, yard) == ["spring", "summer"]
    yard.move_to("spring")
    assert meet(hall, yard) == ["spring", "spring"]


def test_a_last_game_and_an_erasure_reach_a_station_that_has_put_the_event_away(broker, both, meet):
    hall, yard = both
    hall.move_to("spring")
    meet(hall)
    yard.add(player("Tom"), result(Tom=5), Erase(player=id_of("Wilhelmine")))
    meet(yard, hall)
    with Records(hall.folder, event="first") as put_away:
        assert table(put_away) == [(1, "Tom", 5)]
    assert files_with("Wilhelmine", hall.folder) == []
    assert b"Wilhelmine" not in b"".join(broker.retained().values())


def test_a_clock_that_is_a_year_off_splits_nothing(on_hub, monkeypatch):
    class LastYear(date):
        @classmethod
        def today(cls):
            return date(date.today().year - 1, 6, 1)

    hall, yard = on_hub("hall"), on_hub("yard")
    hall.enrol()
    sync(hall, yard)
    hall.start("Fair")
    with monkeypatch.context() as wrong:
        wrong.setattr("kiosk.event.events.date", LastYear)
        sync(hall, yard)
        yard.start("Fair")
        sync(yard, hall)
    assert event_ids(yard.folder) == event_ids(hall.folder) == ["first", f"fair-{date.today().year}"]


def test_events_on_one_hub_stay_apart_and_an_empty_station_joins(on_hub):
    hall, laptop, stray = on_hub("hall"), on_hub("laptop"), on_hub("stray", stored="used")
    hall.start("Fair 2027")
    hall.enrol()
    hall.win("Ben", "Çağla")
    assert "has joined" in sync(hall, laptop)
    assert "fair-2027" in sync(stray)
    stray.wipe()
    sync(stray, hall, laptop)
    assert (laptop.events(), laptop.names(), laptop.winners()) == (hall.events(), PUPILS, {"Ben": 27})


def test_a_station_that_the_first_release_wiped_erases_nobody_on_this_years_hub(on_hub):
    old, today = on_hub("old", stored="wiped"), on_hub("today")
    today.enrol()
    today.win("Henrike", "Ben")
    sync(old, today, old)
    for station in (today, old):
        assert (station.names(), station.winners()) == (PUPILS, {"Henrike": 27})


def test_a_move_that_the_link_has_already_made_counts_once(station):
    hall = station("hall")
    hall.add(player("Wilhelmine"))
    for event in ("fair", "first"):
        make_current(hall.folder, event)
        hall.move_to(event)
    assert moves_of(hall) == ["fair", "first"]


def test_running_stations_follow_each_change_once(broker, station, link):
    hall, yard = station("hall", **RUNNING), station("yard", **RUNNING)
    links = link(hall, broker.hub()), link(yard, broker.hub())
    hall.add(player("Wilhelmine"), result(Wilhelmine=3))
    run_until(lambda: table(yard) and (hall.folder / "events/first/sent.json").exists(), hall, yard)
    hall.move_to("fair")
    hall.add(player("Tom"), result(Tom=1))
    run_until(lambda: table(yard) == [(1, "Tom", 1)], hall, yard)

    with Records(hall.folder, event="first") as put_away:
        put_away.add(Erase(player=id_of("Wilhelmine")))
    wait_until(lambda: b"Wilhelmine" not in b"".join(broker.retained().values()))
    run_until(lambda: not any(one.troubles() for one in links), hall, yard)

    yard.move_to("first")
    run_until(lambda: hall.event_id == "first" and not any(one.troubles() for one in links), hall, yard)
    assert hall.is_erased(id_of("Wilhelmine"))
    assert moves_of(hall) == moves_of(yard) == ["fair", "first"]


def test_an_empty_station_joins_once_although_its_screen_is_busy(broker, station, link):
    hall, projector = station("hall"), station("projector", **RUNNING)
    hall.move_to("fair")
    hall.add(player("Tom"), result(Tom=1))
    exchange_once(hall, broker.hub())
    link(projector, broker.hub())
    wait_until((projector.folder / "events/fair/sent.json").exists)
    projector.follow()
    assert (moves_of(projector), table(projector)) == (["fair"], [(1, "Tom", 1)])


def test_last_years_first_event_and_this_years_do_not_mix_on_a_hub(broker, station, link, meet):
    old, today = station("old"), station("today", **RUNNING)
    old.add(result(at="2026-06-01T10:00:00", Lena=9), Erase(player=id_of("Lena")))
    today.add(player("Lena"), result(at="2027-06-01T10:00:00", Lena=3)).result()
    meet(old)
    running = link(today, broker.hub())
    run_until(lambda: [one.key for one in running.troubles()] == ["events.other_year_on_hub"], today)
    running.close()
    with pytest.raises(Problem, match="another school year"):
        exchange_once(today, broker.hub())
    meet(old)
    assert (table(today), len(old.results())) == ([(1, "Lena", 3)], 1)
    for records in (old, today):
        records.move_to("fair")
    today.add(player("Tom"), result(Tom=1)).result()
    meet(today, old)
    assert table(old) == [(1, "Tom", 1)]


def test_the_question_names_the_stations_and_erasing_everything_empties_the_hub(
    broker, on_hub, station, link
):
    hall, yard = on_hub("hall"), station("yard", **RUNNING)
    hall.enrol()
    hall.win("Henrike", "Ben")
    link(yard, broker.hub(), "School yard")
    wait_until(lambda: b"School yard" in b"".join(broker.retained().values()))
    sync(hall)
    with hall.open() as records:
        traces = [one.id.encode() for one in records.players()] + [b"1212121"]
    assert "School yard" in hall.run("erase", "--all", typed="y\n").err
    sync(hall)
    wait_until(lambda: not any(trace in b"".join(broker.retained().values()) for trace in traces))


@pytest.mark.parametrize("way", [("join", "fair-2027"), ("new", "Fair 2027")])
def test_undoing_a_late_arrival_sends_nobody_else_away(on_hub, way):
    hall, laptop = on_hub("hall"), on_hub("laptop")
    hall.start("Fair 2027")
    laptop.start("Trial 2027")
    laptop.run("event", *way, "--yes")
    sync(hall, laptop)
    laptop.run("undo")
    sync(laptop, hall, laptop)
    assert [one.events()[-1][0] for one in (hall, laptop)] == ["fair-2027", "trial-2027"]


def test_undoing_the_start_of_an_event_brings_back_all_who_followed(on_hub):
    hall, yard = on_hub("hall"), on_hub("yard")
    hall.start("Fair 2027")
    sync(hall, yard)
    for station in (hall, yard):
        station.start("Fair 2028")
    sync(hall, yard, hall)
    hall.run("undo")
    sync(hall, yard, hall)
    assert [one.events()[-1][0] for one in (hall, yard)] == ["fair-2027", "fair-2027"]


def test_version_1_is_noticed_from_a_sync_until_that_station_is_updated(broker, on_hub):
    hall, yard = on_hub("hall"), on_hub("yard")
    topic = f"projekttag-kiosk/projekttag/attendance/{station_id(yard.folder)}"
    broker.put({topic: b'["first",false]'})
    assert "another version" in sync(hall)
    assert "another version" not in sync(yard) + sync(hall)
