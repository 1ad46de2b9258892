"""Stations that exchange once, and so are never online at the same time."""

import json
from contextlib import closing
from random import Random

import pytest

from kiosk.records.model import Erase, Hide, Rename, Void
from kiosk.records.sync.connection import Connection, HubTrouble
from kiosk.records.sync.exchange import Exchange, shared_events
from kiosk.records.sync.link import exchange_once
from tests.records.support import encoded, files_with, id_of, player, result, table, wipe

RECORDS = "projekttag-kiosk/projekttag/records"


def sync(broker, *stations):
    for records in stations:
        exchange = exchange_once(records, broker.hub())
    return exchange


def counts(exchange):
    return exchange.received, exchange.sent, exchange.set_aside


def begin(broker, records, connection):
    return Exchange(shared_events(records.folder, broker.hub(), records.event_id), records.games, connection)


def finish(exchange):
    while exchange.busy:
        exchange.step()


def holds(broker, name):
    return any(name.encode() in payload for payload in broker.retained().values())


def test_every_kind_of_correction_reaches_the_other_station(broker, station):
    hall, yard = station("hall"), station("yard")
    mistake = result(Lena=50)
    hall.add(player("Lena"), player("Tom", alias="Owl"), result(Lena=3, Tom=1), mistake)
    sync(broker, hall, yard)
    assert table(yard) == [(1, "Lena", 53), (2, "Tom", 1)]
    yard.add(Void(result=mistake.id), Rename(player=id_of("Lena"), name="Leni"), Hide(player=id_of("Tom")))
    sync(broker, yard, hall)
    assert table(hall) == table(yard) == [(1, "Leni", 3), (2, "Owl", 1)]


def test_a_second_exchange_sends_and_stores_nothing(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Lena"), result(Lena=3))
    assert counts(sync(broker, hall)) == (0, 2, 0)
    assert counts(sync(broker, yard)) == (2, 0, 0)
    assert counts(sync(broker, hall)) == counts(sync(broker, yard)) == (0, 0, 0)


def test_more_records_than_the_brokers_queue_holds(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Lena"), *(result(Lena=1) for _ in range(3000)))
    sync(broker, hall, yard)
    assert table(yard) == [(1, "Lena", 3000)]
    assert "dropped" not in broker.log


def test_any_station_refills_a_broker_that_came_back_empty(broker, station):
    hall, yard, late = station("hall"), station("yard"), station("late")
    hall.add(player("Lena"), result(Lena=3))
    sync(broker, hall, yard)
    broker.come_back_empty()
    sync(broker, yard, late)
    assert table(late) == [(1, "Lena", 3)]


def test_a_broker_that_comes_back_with_an_older_state_is_topped_up(broker, station):
    hall, late = station("hall"), station("late")
    hall.add(player("Lena"), result(Lena=3))
    sync(broker, hall)
    broker.stop()
    broker.start()
    hall.add(result(Lena=4))
    sync(broker, hall)
    broker.pull_plug()
    broker.start()
    assert counts(sync(broker, hall)) == (0, 1, 0)
    sync(broker, late)
    assert table(late) == [(1, "Lena", 7)]


def test_wrong_clocks_change_nothing(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Lena"), result(Lena=3, at="2099-01-01T00:00:00"))
    sync(broker, hall, yard)
    later = result(Lena=4, at="1970-01-01T00:00:00")
    yard.add(later)
    sync(broker, yard, hall)
    assert table(hall) == [(1, "Lena", 7)]
    assert hall.results(1)[0] == later


def test_two_records_with_one_id_end_as_the_same_one(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(result(Lena=1), player("Lena", alias="Owl"))
    yard.add(player("Lena", alias="Eule"))
    sync(broker, hall, yard, hall)
    assert hall.player(id_of("Lena")).alias == yard.player(id_of("Lena")).alias == "Eule"
    assert counts(sync(broker, hall)) == counts(sync(broker, yard)) == (0, 0, 0)


def test_events_do_not_mix(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Lena"), result(Lena=3))
    exchange_once(hall, broker.hub(event="summer"))
    assert counts(exchange_once(yard, broker.hub(event="summer-2"))) == (0, 0, 0)
    assert counts(exchange_once(yard, broker.hub(event="summer"))) == (2, 0, 0)


def test_an_erased_name_leaves_the_broker_its_file_and_the_other_stations(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Wilhelmine"), player("Tom"), result(Wilhelmine=3, Tom=1))
    sync(broker, hall, yard)
    yard.add(Rename(player=id_of("Wilhelmine"), name="Minchen"))
    sync(broker, yard)
    assert holds(broker, "Wilhelmine") and holds(broker, "Minchen")
    hall.add(Erase(player=id_of("Wilhelmine")))  # It has never seen the second name.
    sync(broker, hall)
    broker.stop()
    assert files_with('"Tom"', broker.folder) == ["mosquitto.db"]
    assert files_with("Wilhelmine", broker.folder) == files_with("Minchen", broker.folder) == []
    broker.start()
    assert counts(sync(broker, yard)) == (1, 0, 0)
    assert files_with("Wilhelmine", yard.folder) == files_with("Minchen", yard.folder) == []


def test_erasing_everything_leaves_no_name_and_no_game_on_the_broker(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Wilhelmine"), result(Wilhelmine=3))
    sync(broker, hall, yard)
    wipe(yard)
    sync(broker, yard)
    assert not holds(broker, "Wilhelmine") and not holds(broker, id_of("Wilhelmine"))
    assert counts(sync(broker, hall)) == (1, 0, 0)
    assert files_with("Wilhelmine", hall.folder) == files_with(id_of("Wilhelmine"), hall.folder) == []


def test_an_erased_name_that_refills_an_empty_broker_is_taken_off_again(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Wilhelmine"), result(Wilhelmine=3))
    sync(broker, hall, yard)
    hall.add(Erase(player=id_of("Wilhelmine")))
    sync(broker, hall)
    broker.come_back_empty()
    sync(broker, yard)
    assert holds(broker, "Wilhelmine")
    sync(broker, hall, yard)
    assert not holds(broker, "Wilhelmine")
    assert table(hall) == table(yard) == []


def test_unsound_messages_are_counted_and_stop_nothing(broker, station):
    hall, yard, elsewhere = station("hall"), station("yard"), station("elsewhere")
    elsewhere.add(result(Lena=5))
    [sound] = encoded(elsewhere)
    unsound = [
        b"\xff\x00 not even text",
        b"[" * 5000,
        sound[:-9],
        sound + b" " * 1_000_000,
        json.dumps(json.loads(sound) | {"format": 3}).encode(),
        sound.replace(b'"scores":[5]', b'"scores":[500]'),
    ]
    broker.put({f"{RECORDS}/0{n}/first/x": payload for n, payload in enumerate(unsound)})
    hall.add(player("Lena"), result(Lena=3))
    assert counts(sync(broker, hall)) == (0, 2, len(unsound))
    assert counts(sync(broker, yard)) == (2, 0, len(unsound))
    assert table(yard) == [(1, "Lena", 3)]


@pytest.mark.parametrize("damage", [b"", b"rubbish"])
def test_a_record_that_was_damaged_on_the_broker_is_sent_again(broker, station, damage):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Lena"), result(Lena=3))
    sync(broker, hall)
    broker.put({topic: damage for topic in broker.retained() if topic.startswith(RECORDS)})
    sync(broker, hall, yard)
    assert table(yard) == [(1, "Lena", 3)]


def test_a_record_that_the_broker_drops_does_not_pass_for_sent(make_broker, station):
    hall = station("hall")
    hall.add(player("Lena"))
    with pytest.raises(HubTrouble, match=r"did not take all records \(missing: 1\)"):
        sync(make_broker(config="message_size_limit 50"), hall)


def test_a_station_reads_the_hub_again_after_more_messages_than_its_queue_holds(broker, station):
    hall, slow = station("hall"), station("slow")
    with closing(Connection(broker.hub())) as connection:
        exchange = begin(broker, slow, connection)
        finish(exchange)
        hall.add(player("Lena"), *(result(Lena=1) for _ in range(1500)))
        sync(broker, hall)
        collect = connection.collect
        # On loopback the system's buffers would take the rest, which a full queue drops elsewhere.
        connection.collect = lambda: collect()[:1000]
        exchange.step()
        assert exchange.received == 1000
        finish(exchange)
    slow.catch_up()
    assert table(slow) == [(1, "Lena", 1500)]


def test_a_database_that_was_replaced_gets_everything_back(broker, station):
    hall, yard = station("hall"), station("yard")
    hall.add(player("Lena"), result(Lena=3))
    sync(broker, hall)
    with closing(Connection(broker.hub())) as connection:
        exchange = begin(broker, yard, connection)
        finish(exchange)
        (yard.folder / "events/first/records.sqlite").unlink()
        exchange.read_own()
        finish(exchange)
    yard.catch_up()
    assert sorted(encoded(yard)) == sorted(encoded(hall))


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_play_broken_exchanges_and_losses_converges(broker, station, seed):
    rng, names = Random(seed), ["Lena", "Tom", "Ayşe", "Finn"]
    stations = [station(f"station{number}") for number in range(3)]
    played = set()
    for _ in range(20):
        records, name = rng.choice(stations), rng.choice(names)
        game = result(**{name: rng.randrange(20)})
        played.add(game.id)
        records.add(player(name), game)
        if rng.random() < 0.1:
            records.add(Erase(player=id_of("Finn")))
        if rng.random() < 0.2:
            broker.come_back_empty()
        with closing(Connection(broker.hub())) as connection:
            exchange = begin(broker, records, connection)
            for _ in range(rng.choice([0, 3, 10])):
                exchange.step()
    sync(broker, *stations, *stations)
    assert {frozenset(encoded(records)) for records in stations} == {frozenset(encoded(stations[0]))}
    assert {game.id for game in stations[0].results()} == played
    assert holds(broker, "Finn") != stations[0].is_erased(id_of("Finn"))
