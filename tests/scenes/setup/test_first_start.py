import os

import pytest

from kiosk.event.page_folder import PageFolder
from kiosk.scenes.setup.system import SystemMenu
from kiosk.system.findings import Computer
from tests.system.programs import Programs, posix_only
from tests.systemd.pretend_pi import SOUND_CARDS

pytestmark = posix_only


@pytest.fixture
def programs(tmp_path, monkeypatch):
    made = Programs(tmp_path / "bin")
    made.add("systemctl")
    monkeypatch.setenv("PATH", str(made.folder))
    monkeypatch.setenv("ALSA_CARD", "vc4hdmi0")
    monkeypatch.setattr(Computer, "read", lambda _, path: SOUND_CARDS if path == "proc/asound/cards" else "")
    return made


@pytest.fixture
def pi(make_machine, programs):
    return make_machine(on_pi=True)


def switched(programs):
    return [call.partition("@")[2].removesuffix(".service") for call in programs.calls("systemctl")]


def start_with(pi, *questions):
    (pi.data_dir / "ask").mkdir(exist_ok=True)
    for question in questions:
        (pi.data_dir / "ask" / question).touch()
    pi.restart()
    pi.wait(400)  # Nobody waits beside the Pi while it installs.
    pi.play("3")


def test_the_five_questions_are_asked_once_and_go_on_after_a_pulled_plug(pi, programs):
    start_with(pi, "buttons", "language", "sound", "matrix", "pins")
    pi.play("13245674")  # Two wires are mixed up.
    assert pi.ctx.settings.buttons.pins[:3] == (17, 22, 27)
    pi.choose("de")
    pi.choose("done")
    pi.wait(1)
    start_with(pi)
    assert pi.shows("Kopfhörer") and not pi.shows("HDMI 1")
    pi.choose("usb")
    assert (switched(programs), os.environ["ALSA_CARD"]) == (["sound-usb"], "Device")
    pi.choose("done")
    pi.wait(1)
    pi.choose("back")
    pi.wait(1)
    pi.play("624162414")
    assert (pi.scene, pi.ctx.settings.organiser_pin) == ("attract", "6241")
    pi.restart()
    assert pi.scene == "attract"


def test_the_pins_are_asked_for_until_they_are_chosen(pi):
    start_with(pi, "pins")
    assert pi.scene == "choose_pin"
    pi.wait(60)
    assert pi.scene == "first_start" and pi.shows("Neue PINs") and pi.shows("New PINs")


def test_only_the_organiser_switches_the_wifi_and_the_protection(pi, programs):
    pi.ctx.role = "helper"
    pi.ctx.push(SystemMenu(pi.ctx))
    assert pi.key_ids == ["sound", "back"]
    pi.ctx.role = "organiser"
    pi.choose("hotspot_on")
    assert PageFolder(pi.data_dir).switched_on
    pi.choose("hotspot_off")
    pi.choose("read_only_on")
    pi.wait(2)
    pi.choose("yes")
    assert switched(programs) == ["hotspot-on", "hotspot-off", "read-only-on"]


def test_a_wifi_that_stays_dark_is_not_shown_as_on(pi, programs):
    programs.add("systemctl", "exit 1")
    pi.ctx.push(SystemMenu(pi.ctx))
    pi.choose("hotspot_on")
    assert pi.shows("could not be switched")
    pi.choose("back")
    assert pi.shows("Switch Wi-Fi on")
