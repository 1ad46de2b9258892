import os
import re
import shutil
import sys

import pytest
from msgspec.structs import replace

from hardware.config import MatrixConfig
from kiosk.event.settings import store_preferences
from kiosk.records.records import Records
from kiosk.system.boot_config import missing_lines
from kiosk.system.services import hotspot
from tests.environment import exhaustive
from tests.systemd.pretend_pi import BOOT_CONFIG, PretendPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

SCORES = "var/lib/projekttag-kiosk/scores"
BROKER = "etc/mosquitto/conf.d/projekttag-kiosk.conf"
WEB = "var/lib/projekttag-kiosk/web/on"
HOTSPOT = "etc/projekttag-kiosk/hotspot.toml"
CONNECTION = "run/NetworkManager/system-connections/projekttag-kiosk.nmconnection"
QUESTIONS = "var/lib/projekttag-kiosk/ask"
SOUND = "etc/projekttag-kiosk/sound.env"


@pytest.fixture
def pi(tmp_path):
    return PretendPi(tmp_path)


@pytest.mark.requirement("K1", "C17")
def test_a_new_pi_gets_the_service_spi_sound_and_its_questions(pi):
    said = pi.install(locale="de_DE.UTF-8")
    assert len(list((pi.root / QUESTIONS).iterdir())) == 5
    assert "sudo reboot" in said
    assert pi.settings.language == "de"
    assert pi.settings_file.stat().st_mode & 0o777 == 0o640
    files = pi.files()
    assert "[all]\ndtparam=spi=on\n" in files["boot/firmware/config.txt"].removeprefix(BOOT_CONFIG)
    assert files[SOUND] == "ALSA_CARD=vc4hdmi0\n"
    assert "etc/systemd/system/projekttag-kiosk.service" in files
    assert any(call.startswith("--quiet enable projekttag-kiosk ") for call in pi.programs.calls("systemctl"))
    assert "python3-lgpio" in pi.programs.calls("apt-get")[-1]


@exhaustive
def test_running_it_again_changes_nothing_and_needs_no_network(pi):
    pi.install("--sound=usb")
    before = pi.files()
    assert before[SOUND] == "ALSA_CARD=Device\n"
    pi.programs.add("dpkg-query", "echo install ok installed")
    pi.programs.add("apt-get", "exit 100")
    pi.programs.add("pip", "exit 1")
    assert "has been restarted" in pi.install()
    assert pi.files() == before


def test_an_update_keeps_scores_and_settings_and_a_failed_one_keeps_the_old_kiosk(pi):
    pi.install()
    pi.write(SCORES, "Lena 27")
    before, old = pi.files(), pi.version
    (pi.clone / "kiosk/scenes/app.py").write_text("newer")
    pi.programs.add("pip", "exit 1")
    assert pi.install(status=1).count("The installation stopped") == 1
    pi.programs.add("pip")
    pi.programs.add("kiosk", "touch frame.png")  # It starts, but makes no PDF.
    pi.install(status=1)
    assert pi.version == old
    pi.programs.add("kiosk", "touch frame.png poster.pdf")
    pi.install()
    assert pi.version != old
    assert not old.exists()
    assert pi.files() == before


@exhaustive
def test_uninstalling_leaves_only_scores_and_settings(pi):
    before = pi.files()
    pi.install("--hub", "--hotspot=on", "--country=DE")
    pi.write(SCORES, "Lena 27")
    shutil.rmtree(pi.root / QUESTIONS)
    pi.clone = pi.root / "opt/projekttag-kiosk/current/source"  # Without a clone, the installer is there.
    pi.install("--uninstall")
    after = pi.files()
    assert after.keys() - before.keys() == {SCORES, SOUND, "etc/projekttag-kiosk/kiosk.toml"}
    assert after["boot/firmware/config.txt"] == BOOT_CONFIG


def test_a_dry_run_shows_the_steps_and_takes_none(pi):
    before = pi.files()
    assert "apt-get" in pi.install("--dry-run", "--hub", "--read-only", "on", "--hotspot=on", "--country=DE")
    assert "rm -rf" in pi.install("--dry-run", "--uninstall")
    assert pi.files() == before
    for program in ("apt-get", "dpkg", "pip", "systemctl", "systemd-sysusers", "mosquitto_passwd"):
        assert pi.programs.calls(program) == []


@exhaustive
@pytest.mark.parametrize(
    ("hub", "version", "emptied"), [(True, 1, True), (True, 2, False), (False, 1, False)]
)
def test_an_update_empties_only_a_hub_that_holds_messages_of_version_1(pi, hub, version, emptied):
    pi.install("--hub" if hub else "--alone")
    store = pi.root / "var/lib/mosquitto/mosquitto.db"
    store.parent.mkdir(parents=True, exist_ok=True)
    store.write_bytes(b'\0\xb5{"format":%d,"clock":1,"record":{"name":"Lena"}}\0' % version)
    pi.install()
    assert store.exists() != emptied
    calls = pi.programs.calls("systemctl")
    last_steps = [call.split()[0] for call in calls if "mosquitto" in call or "try-restart" in call][-3:]
    assert (last_steps == ["try-restart", "stop", "start"]) == emptied


@exhaustive
def test_an_update_has_an_unencrypted_hub_encrypt_and_keeps_its_password(pi):
    pi.install("--hub")
    password, encrypting = pi.settings.hub.password, pi.files()[BROKER]
    for before, after in (("listener 1883\n", encrypting), ("certfile /the/schools/own.pem\n",) * 2):
        pi.write(BROKER, before)
        pi.install()
        assert (pi.files()[BROKER], pi.settings.hub.password) == (after, password)
    assert (pi.root / "etc/mosquitto/projekttag-kiosk.key").stat().st_mode & 0o077 == 0


@exhaustive
def test_a_station_joins_with_the_line_that_the_hub_shows(pi, tmp_path):
    pi.install("--hub")
    password = pi.settings.hub.password
    line = re.search(r"install.sh (--join .*)", pi.install("--hub"))[1]
    assert (pi.settings.hub.host, pi.settings.hub.password) == ("localhost", password)
    assert "allow_anonymous false" in pi.files()[BROKER]

    (tmp_path / "second").mkdir()
    station = PretendPi(tmp_path / "second")
    station.install(*line.split())
    assert station.settings.hub.host.endswith(".local")
    assert (station.settings.hub.username, station.settings.hub.password) == ("kiosk", password)

    pi.install("--alone")
    assert pi.settings.hub.host == ""
    assert BROKER not in pi.files()


@exhaustive
@pytest.mark.parametrize(
    "text",
    [
        '# mine\nevent = "Tag der Tür"\n[hub] # ours\nhost = "old"\nevent = "day2"\n\n[sound]\nvolume = 5\n',
        '\ufeff# mine\r\nevent = "Tag der Tür"\r\n[sound]\r\nvolume = 5\r\n  [ hub ]\r\nevent="day2"',
    ],
)
def test_joining_keeps_the_rest_of_the_settings(pi, text):
    pi.write(pi.settings_file, text)
    pi.install("--join", "10.0.0.7", "--password", 'a"b\\1=ö $x')
    settings = pi.settings
    assert (settings.hub.host, settings.hub.password) == ("10.0.0.7", 'a"b\\1=ö $x')
    assert (settings.event, settings.hub.event, settings.sound.volume) == ("Tag der Tür", "day2", 5)
    assert pi.settings_file.read_text(encoding="utf-8").startswith("# mine\n")


@exhaustive
def test_broken_settings_are_reported_and_left_alone(pi):
    pi.write(pi.settings_file, "event = Projekttag\n")
    assert "has a mistake" in pi.install()
    assert "has a mistake" in pi.install("--hub", status=2)
    assert pi.settings_file.read_text() == "event = Projekttag\n"


@exhaustive
@pytest.mark.parametrize("chosen_in", ["the settings", "Set-up"])
def test_ws2812_get_a_clock_that_satisfies_the_check_on_every_model(pi, chosen_in):
    matrix = MatrixConfig("ws2812")
    models = ["Raspberry Pi 3 Model B Plus", "Raspberry Pi Zero 2 W", "Raspberry Pi 4 Model B"]

    def unsteady():
        pi.install()
        config = (pi.root / "boot/firmware/config.txt").read_text()
        return [model for model in models if missing_lines(matrix, model, config)]

    pi.let_the_real_kiosk_answer()
    assert unsteady() == models
    if chosen_in == "Set-up":
        with Records(pi.root / "var/lib/projekttag-kiosk") as records:
            store_preferences(replace(pi.settings, language="en"), records.station, {"matrix": matrix})
    else:
        pi.write(pi.settings_file, '[matrix]\ntype = "ws2812"\n')
    assert unsteady() == []


@exhaustive
def test_the_organisers_page_is_off_until_it_is_asked_for(pi):
    pi.install()
    assert WEB not in pi.files()
    assert "QR code" in pi.install("--web", "on")
    pi.install()
    assert WEB in pi.files()
    pi.install("--web", "off")
    assert WEB not in pi.files()


@exhaustive
def test_a_hotspot_keeps_its_password_and_the_kiosk_can_read_it(pi):
    said = pi.install("--hotspot", "on", "--country", "at")
    assert pi.programs.calls("raspi-config") == ["nonint do_wifi_country AT"]
    made = hotspot(pi.root / HOTSPOT)
    assert len(made.password) == 16 and made.password in said and WEB in pi.files()
    pi.write("boot/firmware/cmdline.txt", "rootwait cfg80211.ieee80211_regdom=AT")
    pi.install("--hotspot", "on")
    pi.install("hotspot-start", script="switch.sh")
    assert "radio wifi on" in pi.programs.calls("nmcli")
    assert (pi.root / CONNECTION).stat().st_mode & 0o777 == 0o600  # NetworkManager ignores it otherwise.
    assert {f"ssid={made.name}", f"psk={made.password}"} <= {*pi.files()[CONNECTION].splitlines()}
    assert "sudo reboot" in pi.install("--hotspot", "off")
    assert hotspot(pi.root / HOTSPOT) is None


@exhaustive
def test_a_hotspot_that_is_told_no_country_takes_that_of_the_time_zone(pi):
    pi.write(
        "usr/share/zoneinfo/zone.tab", "# Zones\nAT\t+4813+01620\tEurope/Vienna\nDE\t+5230\tEurope/Berlin\n"
    )
    (pi.root / "etc").mkdir()
    (pi.root / "etc/localtime").symlink_to("/usr/share/zoneinfo/Europe/Vienna")
    pi.install("hotspot-on", script="switch.sh")
    assert pi.programs.calls("raspi-config") == ["nonint do_wifi_country AT"]


def test_a_clock_that_is_set_back_takes_the_stamp_of_timesyncd_along(pi):
    stamp = pi.root / "var/lib/systemd/timesync/clock"
    pi.write(stamp, "")
    os.utime(stamp, (4e9, 4e9))
    pi.install("clock-1800000000", script="switch.sh")
    assert pi.programs.calls("timedatectl") == ["set-time @1800000000"]
    assert pi.programs.calls("systemctl")[1:] == ["stop systemd-timesyncd", "start systemd-timesyncd"]
    assert stamp.stat().st_mtime < 4e9


@pytest.mark.parametrize("word", ["", "uninstall", "clock-now", "sound-x", "read-only-maybe"])
def test_the_switch_knows_only_its_own_words(pi, word):
    before = pi.files()
    pi.install(word, script="switch.sh", status=2)
    assert (pi.files(), pi.programs.calls("systemctl")) == (before, [])


@exhaustive
def test_read_only_is_switched_on_only_if_every_kernel_can_do_it(pi):
    for kernel in ("8", "_2712"):
        pi.write(f"boot/firmware/initramfs{kernel}", "init\n")
    pi.programs.add("lsinitramfs", 'cat "$1"')
    pi.write("boot/firmware/initramfs8", "scripts/init-bottom/overlayroot\n")
    assert "initramfs_2712 could not be renewed" in pi.install("--read-only", "on", status=2)
    assert pi.programs.calls("update-initramfs") == ["-c -k all"]
    assert "etc/overlayroot.local.conf" not in pi.files()
    pi.write("boot/firmware/initramfs_2712", "scripts/init-bottom/overlayroot\n")
    pi.install("--read-only", "on")
    assert "auto_initramfs=1" in pi.files()["boot/firmware/config.txt"]


@exhaustive
def test_a_read_only_system_takes_no_change_but_the_way_back(pi):
    pi.install("--read-only", "on")
    switch = pi.files()["etc/overlayroot.local.conf"]
    pi.write("media/root-ro/etc/overlayroot.local.conf", switch)  # As after the next start.
    assert "--read-only off" in pi.install(status=2)
    assert "sudo reboot" in pi.install("--read-only", "off")
    assert "media/root-ro/etc/overlayroot.local.conf" not in pi.files()


@pytest.mark.parametrize(
    ("options", "program", "explanation"),
    [
        ("--hubb", None, "no option --hubb"),
        ("--hubb --lang de", None, "gibt es nicht"),
        ("--sound", None, "does not suit --sound"),
        ("--join --password x", None, "does not suit --join"),
        ("--join kiosk1.local", None, "needs --password"),
        ("--hub --password x", None, "belongs to --join"),
        ("--hub --alone", None, "Only one of"),
        ("--hotspot on", None, "--country DE"),
        ("--country DE", None, "belongs to --hotspot"),
        ("--sound hdmi1", None, "no sound output"),
        ("", ("id", "echo 1000"), "sudo"),
        ("", ("getconf", "echo 32"), "64-bit"),
        ("", ("python3", "exit 1"), "Bookworm"),
    ],
)
def test_a_mistake_is_explained_before_anything_changes(pi, options, program, explanation):
    before = pi.files()
    if program:
        pi.programs.add(*program)
    assert explanation in pi.install(*options.split(), status=2)
    assert pi.files() == before


def test_a_laptop_and_a_desktop_pi_are_refused(pi):
    pi.programs.add("systemctl", "echo graphical.target")
    pi.write("etc/systemd/system/display-manager.service", "")
    assert "set-default multi-user.target" in pi.install(status=2)
    (pi.root / "boot/firmware/config.txt").unlink()
    assert "./run" in pi.install(status=2)
