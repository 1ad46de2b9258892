"""Running stations."""

import json
import socket
import subprocess
import sys
import threading

import pytest

from kiosk.config.settings import Hub
from kiosk.records.model import Erase
from kiosk.records.sync import link as link_module
from kiosk.records.sync.connection import Delivery
from kiosk.records.sync.exchange import Exchange
from kiosk.records.sync.presence import Presence
from tests.records.support import id_of, player, result, table
from tests.records.sync.broker import wait_until

RUNNING = {"kiosk": True, "threaded": True}


def wait_for_table(expected, *stations):
    def everywhere():
        for records in stations:
            records.poll(0)
        return all(table(records) == expected for records in stations)

    wait_until(everywhere)


def greeting(name, event=None):
    return json.dumps({"format": 2, "name": name, "event": event}).encode()


def warnings(link):
    return [trouble.key.removeprefix("sync.warnings.") for trouble in link.troubles()]


def test_results_travel_both_ways_and_the_stations_see_each_other(broker, station, link):
    hall, yard = station("hall", **RUNNING), station("yard", **RUNNING)
    links = [link(records, broker.hub()) for records in (hall, yard)]
    hall.add(player("Lena"), result(Lena=3))
    wait_for_table([(1, "Lena", 3)], yard)
    yard.add(result(Lena=4))
    wait_for_table([(1, "Lena", 7)], hall, yard)
    wait_until(lambda: links[0].status() == (True, (("hall", True), ("yard", True)), 0, 0))
    assert links[0].troubles() == []


def test_play_goes_on_without_the_hub_and_an_empty_one_is_refilled(broker, station, link):
    hall, yard, late = (station(name, **RUNNING) for name in ("hall", "yard", "late"))
    halls, _ = link(hall, broker.hub()), link(yard, broker.hub())
    hall.add(player("Lena"), result(Lena=1))
    wait_for_table([(1, "Lena", 1)], yard)
    broker.pull_plug()
    wait_until(lambda: warnings(halls) == ["unreachable"] and not halls.status().connected)
    hall.add(result(Lena=2))
    yard.add(result(Lena=4))
    wait_until(lambda: halls.status().unsent)
    broker.come_back_empty()
    link(late, broker.hub())
    wait_for_table([(1, "Lena", 7)], hall, yard, late)
    wait_until(lambda: not halls.troubles() and not halls.status().unsent)


def test_what_is_unsent_is_still_known_after_a_restart_without_the_hub(broker, station, link):
    hall = station("hall")
    hall.add(player("Lena"), result(Lena=1), result(Lena=2))
    first = link(hall, broker.hub())
    wait_until((hall.folder / "events/first/sent.json").exists)
    first.close()
    broker.pull_plug()
    hall.add(result(Lena=3))
    same_hub, other_event = link(hall, broker.hub()), link(hall, broker.hub(event="other"))
    wait_until(lambda: same_hub.troubles() and other_event.troubles())
    assert (same_hub.status().unsent, other_event.status().unsent) == (1, 4)


def test_a_name_erased_at_a_running_station_leaves_the_others_and_the_broker(broker, station, link):
    hall, yard = station("hall", **RUNNING), station("yard", **RUNNING)
    for records in (hall, yard):
        link(records, broker.hub())
    hall.add(player("Wilhelmine"), result(Wilhelmine=3))
    wait_for_table([(1, "Wilhelmine", 3)], yard)
    yard.add(Erase(player=id_of("Wilhelmine")))
    wait_for_table([], hall)
    wait_until(lambda: b"Wilhelmine" not in b"".join(broker.retained().values()))


def test_rubbish_is_counted_and_what_it_replaced_is_sent_again(broker, station, link):
    hall = station("hall")
    hall.add(player("Lena"))
    halls = link(hall, broker.hub())
    wait_until((hall.folder / "events/first/sent.json").exists)
    sound = broker.retained()
    broker.put(dict.fromkeys(sound, b"\xff" * 70_000))
    wait_until(lambda: halls.status().set_aside == 1)
    wait_until(lambda: broker.retained() == sound)


def test_a_wrong_password_is_shown_and_kept_out_of_the_log(make_broker, station, link, caplog):
    halls = link(station("hall"), make_broker(login=True).hub(password="wrong-one"))
    wait_until(lambda: "refuses the user name or password" in caplog.text)
    assert warnings(halls) == ["login"]
    assert "wrong-one" not in caplog.text


def test_a_bug_is_shown_and_the_exchange_begins_again(broker, station, link, monkeypatch):
    monkeypatch.setattr(link_module, "_AFTER_A_FAULT_SECONDS", 0.05)
    with monkeypatch.context() as broken:
        broken.setattr(Exchange, "step", lambda _: 1 / 0)
        halls = link(station("hall"), broker.hub())
        wait_until(lambda: warnings(halls) == ["fault"])
    wait_until(lambda: halls.status().connected and not halls.troubles())


def test_closing_does_not_wait_for_a_name_look_up(station, link, monkeypatch):
    asked, answered = threading.Event(), threading.Event()

    def look_up(*_):
        asked.set()
        answered.wait(60)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    halls = link(station("hall"), Hub(host="hub.invalid"))
    wait_until(asked.is_set)
    halls.close()
    assert halls.troubles() == []  # The look-up has not failed yet.
    answered.set()


def test_a_station_is_online_only_while_it_is_heard(tmp_path):
    presence = Presence("hall", tmp_path)
    kept, heard = (
        Delivery("stations/1", greeting("pi"), live=False),
        Delivery("stations/2", greeting("pi"), live=True),
    )
    presence.hear([kept, heard], now=100)
    assert presence.stations(105, connected=True) == (("hall", True), ("pi", False), ("pi", True))
    assert presence.stations(105, connected=False) == (("hall", False), ("pi", False), ("pi", False))
    assert presence.stations(111, connected=True) == (("hall", True), ("pi", False), ("pi", False))


def test_a_station_that_has_been_off_for_a_year_keeps_nobody_from_joining(tmp_path):
    presence = Presence("new", tmp_path)
    presence.hear([Delivery(f"stations/{n}", greeting("pi", f"fair-{n}"), live=n == 2) for n in (1, 2)], 0)
    assert (presence.event_to_join(1), presence.event_to_join(60)) == ("fair-2", None)


@pytest.mark.parametrize("heard", [b"Old name", b'{"format":3,"name":"Future","event":null}'])
def test_a_station_of_another_version_is_asked_to_update(broker, station, link, heard):
    halls = link(station("hall"), broker.hub())
    wait_until(lambda: halls.status().connected)
    broker.put({"projekttag-kiosk/projekttag/stations/other": heard})
    wait_until(lambda: warnings(halls) == ["version"])
    assert "update" in str(halls.troubles()[0])


def test_a_stations_name_is_always_one_short_line(tmp_path):
    presence = Presence("", tmp_path)
    presence.hear([Delivery("stations/1", greeting("a\n\x00b" + "c" * 70_000), live=True)], now=0)
    names = [name for name, _ in presence.stations(0, connected=True)]
    assert names == [socket.gethostname()[:40], "ab" + "c" * 38]


def test_a_single_station_never_imports_the_networks_library():
    script = "import sys, kiosk.cli.run, kiosk.cli.sync, kiosk.cli.wiring; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=90).stdout
    assert "kiosk.scenes.app" in loaded and "paho" not in loaded
