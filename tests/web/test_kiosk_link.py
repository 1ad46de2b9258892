"""The helper menu's page, and what the kiosk and the server tell each other."""

import subprocess

import pytest

from kiosk.config.texts import Texts
from kiosk.event.page_folder import KioskState, PageFolder
from kiosk.scenes.helper import phone as codes
from kiosk.system.services import Hotspot
from tests.environment import exhaustive, tool
from tests.tools.tour.steps import go
from tests.web.test_actions import form_on


def open_menu(machine):
    machine.key("f2")
    go(machine, "stick", "page")


def scanned(machine, tmp_path):
    machine.shot(picture := tmp_path / "screen.png")
    command = [tool("zbarimg"), "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_the_page_is_off_until_it_is_switched_on(machine):
    folder = PageFolder(machine.data_dir)
    open_menu(machine)
    assert not folder.path.exists() and machine.key_ids == ["switch_on", "back"]
    go(machine, "switch_on")
    assert (folder.path / "on").exists() and machine.shows("starting")
    go(machine, "switch_off")
    assert not (folder.path / "on").exists()


@pytest.mark.parametrize("size", [(800, 480), pytest.param((1920, 1080), marks=exhaustive)])
def test_the_code_on_the_screen_signs_a_phone_in_and_then_goes(machine, site, app, tmp_path, size):
    machine.replay._size = size
    open_menu(machine)
    go(machine, "let_in")
    link = scanned(machine, tmp_path)
    assert link.startswith("http://127.0.0.1:8080/enter/")
    assert app.test_client().post(link, follow_redirects=True).status_code == 200
    site.tick()
    machine.wait(1)
    assert machine.shows("A device is signed in") and site.access.sessions == 1
    go(machine, "not_mine")
    site.tick()
    assert site.access.sessions == 0


def test_a_code_that_nobody_scans_leaves_the_screen(machine, site):
    open_menu(machine)
    go(machine, "let_in")
    machine.wait(121)
    assert machine.scene == "attract"


def test_the_kiosk_ends_all_sessions_and_links_but_not_the_live_board(machine, site, app, phone):
    unused = site.folder.issue_ticket()
    site.tick()
    open_menu(machine)
    assert machine.shows("1 device is signed in")
    go(machine, "end_sessions")
    assert phone.client.get("/").status_code == 401
    assert phone.client.get(f"/enter/{unused}").status_code == 403
    assert phone.client.get(f"/live/{site.access.board_key}/").status_code == 200


def test_the_hotspots_code_can_be_scanned(make_machine, monkeypatch, tmp_path):
    monkeypatch.setattr(codes, "hotspot", lambda: Hotspot("Kiosk;1", "k7m2-x9pq-4hrt"))
    machine = make_machine(on_pi=True)
    machine.ctx.push(codes.PageMenu(machine.ctx))
    machine.wait(1)
    go(machine, "hotspot")
    assert scanned(machine, tmp_path) == r"WIFI:T:WPA;S:Kiosk\;1;P:k7m2-x9pq-4hrt;;"


def test_a_pi_switches_its_wifi_and_the_page_on_in_one_step(make_machine, monkeypatch):
    switched = []
    monkeypatch.setattr(codes, "switch", lambda word, failure: switched.append(word))
    monkeypatch.setattr(codes, "hotspot", lambda: Hotspot("Kiosk", "secret") if switched else None)
    machine = make_machine(on_pi=True)
    machine.ctx.push(codes.PageMenu(machine.ctx))
    machine.wait(1)
    go(machine, "hotspot_on")
    assert switched == ["hotspot-on"] and machine.key_ids == ["switch_off", "hotspot", "back"]


def test_the_page_offers_to_join_stations_at_another_event(machine, phone):
    PageFolder(machine.data_dir).kiosk.keep_saying(KioskState({"en": []}, other_events=("fair-2027",)))
    phone.does("/do/join", **form_on(phone, "/", "join"), yes="")
    machine.wait(2)
    assert machine.records.event_id == "fair-2027"


def test_the_kiosk_follows_volume_and_queue_mode_within_two_seconds(machine, phone):
    machine.begin("connect4", "duel")
    phone.does("/preferences", volume="30")
    assert "Volume: 30 %" in phone.does("/preferences", queue="true")
    machine.wait(2)
    assert (machine.ctx.settings.sound.volume, machine.ctx.settings.queue) == (30, True)
    machine.ctx.prefer(volume=85)
    machine.wait(2)
    assert machine.ctx.settings.sound.volume == 85 and "Volume: 85 %" in phone.get("/")
    phone.does("/preferences", volume="30")
    machine.wait(2)
    assert machine.ctx.settings.sound.volume == 30
    assert phone.post("/preferences", volume="101").status_code == 400


def test_the_page_tells_of_the_kiosks_faults_in_its_own_language(machine, phone):
    assert "not running" in phone.get("/")
    machine.wait(2)
    assert "no faults" in phone.get("/")
    machine.down(3)
    machine.wait(13)
    assert "Button 3 is stuck" in phone.get("/")
    assert Texts("de")("app.stuck", button=3) in phone.does("/language")
