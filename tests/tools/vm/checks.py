"""A kiosk's life, from a fresh card to uninstalling. Each check starts where the one before it ended."""

import contextlib
import re
import subprocess
import time
import tomllib
import zipfile

from tests.environment import SYSTEMD
from tests.tools.vm.guest import wait_for
from tests.tools.vm.image import project_zip
from tests.tools.vm.station import DATA, FIRST_PIN, PROGRAM, SETTINGS, UNIT

CHECKS = []
TRACE = "/sys/kernel/tracing"
WEB, PAGE = f"{UNIT}-web", "http://10.42.0.1:8080"
SECOND_PIN = (3, 7, 2, 5)
MEGABYTE = 2**20
# ntfsfix leaves the mark that Windows leaves on a stick which was pulled too soon.
UNCLEAN_NTFS = "mkfs.ntfs --quick $1; ntfsfix"
# It reads through the C library, as numpy would, so only the kernel stands in its way.
NOSY_GUEST = f"""
import ctypes, os

def move(board):
    for folder in ("{DATA}", f"/proc/{{os.getppid()}}/root{DATA}"):
        assert ctypes.CDLL(None).open(folder.encode(), os.O_RDONLY) == -1
    return board.legal[0]
"""
WAYS_OUT = "ctrl-alt-f2 alt-right alt-f4 ctrl-c ctrl-z ctrl-backslash ctrl-alt-delete alt-sysrq-b power sleep"


def check(function):
    CHECKS.append(function)
    return function


@check
def two_files_on_the_card_install_it_in_spite_of_no_network_and_a_pulled_plug(pi):
    pi.copy_onto_card(SYSTEMD / "vendor-data", project_zip(pi.folder))
    pi.switch_on(wait=False)
    pi.expect_on_television("hat kein Netz", "has no network", seconds=900)
    pi.screenshot("no-network")
    assert abs(int(pi.sh("date +%s")) - time.time()) < 3 * 3600, "the clock is still two months behind"
    pi.connect_to_internet()
    wait_for(
        "half of the libraries", lambda: pi.sh(f"ls -d /opt/{UNIT}/*/lib/*/*/pygame || true")[0] == "/", 900
    )
    pi.screenshot("installing")
    pi.pull_the_plug()
    pi.switch_on(wait=False)
    pi.connect_to_internet()
    pi.wait_until_off(1500)
    assert ".zip.used" in pi.on_card("mdir", "-b")


def the_installer_is_run_in_a_terminal(pi):
    """Takes the first check's place on Bookworm, which has no cloud-init on a Pi."""
    pi.copy_onto_card(project_zip(pi.folder))
    pi.switch_on()
    pi.connect_to_internet()
    pi.sh(f"touch /etc/cloud/cloud-init.disabled; date --set @{time.time():.0f}")
    pi.sh("useradd --create-home teacher; echo 'teacher ALL=(ALL) NOPASSWD:ALL' >/etc/sudoers.d/teacher")
    pi.sh("mv /boot/firmware/*.zip /tmp/project.zip")
    pi.as_teacher("python3 -m zipfile --extract /tmp/project.zip .; chmod +x */systemd/*.sh")
    pi.as_teacher("sudo projekttag-kiosk-main/systemd/install.sh --lang de", seconds=1500)
    pi.switch_off()


@check
def the_first_start_asks_its_questions_on_the_buttons(pi):
    pi.expect("first_start")
    pi.keep_page("first-start")
    pi.press(3, then="learn_buttons")
    pi.press(1, 2, 3, 4, 5, 6, 7, 4, then="setup_language")
    pi.press(1, 7, then="setup_sound")
    for button, card in ((2, "Headphones"), (1, "vc4hdmi0")):
        pi.press(button, then="setup_sound")
        pi.expect_sound_on(card)
    pi.keep_page("sound")
    pi.press(7, 7, then="choose_pin")
    pi.choose_pins(FIRST_PIN)
    assert pi.sh(f"find {PROGRAM}/lib/*/site-packages/kiosk -name '*.so'"), "the solver was not compiled"
    if pi.sh("test -e /etc/cloud/cloud-init.disabled || echo on"):
        assert pi.sh("hostname; cloud-init status || true").split() == ["kiosk1", "status:", "done"]


@check
def it_boots_into_the_kiosk_with_picture_and_sound(pi):
    pi.reboot()
    pi.expect("attract")
    assert pi.shows_a_picture("attract")
    assert pi.sh(f"ps -o user:32= {pi.property('MainPID')}") == UNIT
    assert pi.property("NRestarts") == "0"
    pi.expect_sound_on("vc4hdmi0")
    pi.as_teacher("sudo kiosk check --hardware pi")
    pi.sh("test -e /run/swap-file")
    assert pi.run_script("scanout.py") == "800x480 60 Hz, 100 % opaque"
    assert pi.sh("ss --no-header --listening --tcp") == ""
    pi.sh("touch /etc/cloud/cloud-init.disabled")  # That saves an emulated minute at each later start.


@check
def a_game_is_won_on_gpio_lines_and_its_score_survives_the_plug(pi):
    pi.expect("attract")
    pi.win_a_game()
    assert pi.shows_a_picture("result")
    pi.pull_the_plug()
    pi.switch_on()
    pi.expect("attract")
    assert pi.scores() == [27, 0]


@check
def the_menu_switches_the_wifi_on_and_a_phone_joins_it(pi):
    pi.open_system_menu()
    pi.tap(2)
    wait_for("the Wi-Fi", lambda: pi.property("ActiveState", f"{UNIT}-hotspot") == "active", 300)
    pi.expect("helper_system")
    pi.keep_page("wifi-on")
    pi.sh(f"systemctl stop {UNIT}")  # Its picture would take half of an emulated processor.
    network = tomllib.loads(pi.sh(f"cat /etc/{UNIT}/hotspot.toml"))
    pi.run_script("phone.sh", network["name"], network["password"])
    seen = pi.sh("ip netns exec phone iw wlan1 scan dump")
    assert "channel 6" in seen and "WPS" not in seen, seen
    assert "Es sendet" in pi.as_teacher("sudo kiosk check --hardware pi")
    route = "ip route get 192.0.2.1 from 10.42.0.77 iif wlan0"  # This only asks, and sends nothing.
    assert "Permission denied" in pi.sh(route, status=2), "a phone could get past the Pi"
    wait_for("the page", lambda: pi.property("ActiveState", WEB) == "active")
    answer = pi.sh(f"ip netns exec phone busybox wget -O - {PAGE}/", status=1)
    assert "HTTP/1.1 401" in answer, answer
    assert pi.sh(f"ps -o user:32= {pi.property('MainPID', WEB)}") == UNIT


@check
def the_phone_sets_the_clock_back_and_fetches_the_documents(pi):
    issue = f"from kiosk.event.page_folder import *; print(PageFolder(Path('{DATA}')).issue_ticket())"
    ticket = pi.sh(f'runuser --user {UNIT} -- {PROGRAM}/bin/python -c "{issue}"')
    earlier = int(pi.sh("date +%s")) - 3 * 3600
    files = pi.run_script("organiser.py", f"{PAGE}/enter/{ticket}", str(earlier), on_phone=True, seconds=600)
    assert {"pdf", "xlsx", "db"} <= set(re.findall(r"\.(\w+)", files)), files
    assert 0 <= int(pi.sh("date +%s")) - earlier < 1200
    assert pi.property("ActiveState", "systemd-timesyncd") == "active"
    assert pi.property("NRestarts", WEB) == "0"
    assert "http" not in pi.sh(f"journalctl --boot --unit {WEB}")
    pi.sh(f"systemctl start {UNIT}")


@check
def a_4k_television_gets_1080p_at_60_hertz_and_a_slow_pi_steps_down(pi):
    patience = f"/etc/systemd/system/{UNIT}.service.d/patience.conf"  # Emulated, such frames take seconds.
    pi.sh(f"printf '%s\\n' '[Service]' WatchdogSec=120 TimeoutStartSec=600 >{patience}")
    pi.reboot(screen=(3840, 2160, 30))
    pi.expect("attract")
    assert "The display is 1920x1080 at 60 Hz" in pi.journal()
    pi.sh(f"systemctl set-property --runtime {UNIT} CPUQuota=70%")
    pi.expect_in_log("The display is 1280x768")  # QEMU's screen offers no 1280x720.
    wait_for("its picture", lambda: pi.run_script("scanout.py") == "1280x768 60 Hz, 100 % opaque", 300)
    assert pi.shows_a_picture("stepped-down")
    assert pi.property("NRestarts") == "0"
    pi.sh(f"systemctl set-property --runtime {UNIT} CPUQuota=")
    for failed_starts, mode in (("..", r"1920x1080 \d+ Hz"), ("", "1920x1080 60 Hz")):
        pi.sh(f"printf '{failed_starts}' >/run/{UNIT}/failed-starts; chown {UNIT} /run/{UNIT}/failed-starts")
        pi.sh(f"systemctl restart {UNIT}")
        pi.expect("attract")
        assert re.fullmatch(f"{mode}, 100 % opaque", pi.run_script("scanout.py"))
    pi.sh(f"systemctl stop {UNIT}; rm {patience}")
    pi.reboot()
    assert "Too many frames were late" in pi.sh(f"journalctl --boot -1 --unit {UNIT}")


@check
def the_watchdog_ends_a_hang(pi):
    for _ in range(2):
        hung = pi.property("MainPID")
        pi.sh(f"kill -STOP {hung}")
        wait_for("a new process", lambda hung=hung: pi.property("MainPID") not in (hung, "0"))
        pi.expect("attract")
    assert pi.journal().count("Watchdog timeout") == 2
    assert pi.property("NRestarts") == "2"
    assert pi.shows_a_picture("after-hang")


@check
def a_keyboard_plays_but_cannot_leave(pi):
    pi.expect("attract")
    process = pi.property("MainPID")
    for chord in WAYS_OUT.split():
        pi.keys(chord)
    pi.expect("attract")  # F2 has opened the PIN page, which closes by itself.
    pi.keys("1")
    pi.expect("modes")
    pi.press(7, then="attract")
    assert pi.sh("cat /sys/class/tty/tty0/active") == "tty1"
    assert pi.property("MainPID") == process


@check
def a_guest_plays_and_the_kernel_hides_the_records_from_it(pi):
    pi.sh(f"systemctl stop {UNIT}; cat >/home/teacher/nosy.py", stdin=NOSY_GUEST.encode())
    unconfined = f"runuser --user {UNIT} -- python3 -"
    assert "AssertionError" in pi.sh(unconfined, stdin=f"{NOSY_GUEST}move(None)".encode(), status=1)
    pi.as_teacher("kiosk connect4 guest add nosy.py")
    pi.sh(f"systemctl start {UNIT}")
    pi.expect("attract")
    pi.press(1, 7, 4, then="start")
    pi.press(4, 4, then="connect4")
    pi.tap(7)
    guest = wait_for("the guest", lambda: pi.sh("pgrep --full '[o]pponents.runner' || true"))
    pi.sh(f"renice -n -10 {guest}")  # The picture would take half of an emulated processor.
    wait_for("its confinement", lambda: pi.sh(f"ls -A /proc/{guest}/root/var") == "", 30)
    for _ in range(3):
        time.sleep(8)
        pi.tap(7)
    pi.expect("result")
    pi.keep_page("guest")
    assert "guest opponent has failed" not in pi.journal()
    pi.as_teacher("kiosk connect4 guest remove nosy")
    pi.sh(f"systemctl restart {UNIT}")


@check
def commands_reach_the_home_folder_and_leave_no_file_to_root(pi):
    pi.as_teacher("kiosk backup scores.db")
    assert pi.sh("stat -c %U /home/teacher/scores.db") == "teacher"
    assert pi.sh(f"find {DATA} ! -user {UNIT}") == ""


def _formatted_stick(pi, mkfs):
    file = pi.folder / "stick.img"
    with file.open("wb") as stick:
        stick.truncate(64 * MEGABYTE)
    with pi.usb_stick(file):
        pi.sh(f"echo type=c | sfdisk --quiet /dev/sda; udevadm settle; set /dev/sda1; {mkfs} $1; sync")
    return file


def _open_stick_page(pi):
    pi.expect("attract")
    pi.open_helper_menu()
    pi.press(4, then="helper_stick")


def _start_saving(pi):
    pi.press(1, then="helper_busy")
    writer = wait_for("the writer", lambda: pi.sh("pgrep --full '[d]ocuments.worker' || true"), 120)
    pi.sh(f"renice -n -5 {writer}")  # The picture would take half of an emulated processor.


@check
def sticks_hold_everything_and_one_pulled_too_soon_is_noticed(pi):
    for mkfs in ("mkfs.vfat -F 32 -n SCHULE", "mkfs.exfat -L 'Mein Stick'", UNCLEAN_NTFS):
        file = _formatted_stick(pi, mkfs)
        with pi.usb_stick(file):
            _open_stick_page(pi)
            _start_saving(pi)
            pi.expect("helper_done", 400)
            assert "/dev/sda" not in pi.sh("cat /proc/[0-9]*/mounts 2>/dev/null | sort -u")
        pi.keep_page("stick")
        pi.press(7, 7, 7, then="attract")
        with pi.usb_stick(file):
            pi.sh("mount -o ro /dev/sda1 /mnt; cmp -n 4 /mnt/kiosk-*/backup.db /home/teacher/scores.db")
            pi.sh("grep -l %%EOF /mnt/kiosk-*/*.pdf; kiosk merge /mnt/kiosk-*/backup.db; umount /mnt")
    with pi.usb_stick(_formatted_stick(pi, "mkfs.vfat")):
        _open_stick_page(pi)
        _start_saving(pi)
    pi.expect("helper_failed", 300)
    pi.keep_page("stick-pulled-too-soon")
    pi.press(7, 7, 7, then="attract")


@check
def a_class_list_comes_from_a_stick_that_cannot_be_written(pi):
    file = _formatted_stick(pi, "mkfs.vfat")
    pupils = "Vorname;Klasse\nLena;5a\nÖmer;5b\n".encode()
    subprocess.run(["mcopy", "-i", f"{file}@@{MEGABYTE}", "-", "::klasse.csv"], input=pupils, check=True)
    with pi.usb_stick(file, locked=True):
        _open_stick_page(pi)
        pi.press(1, then="helper_failed")
        pi.keep_page("stick-locked")
        pi.press(7, 2, then="helper_files")
        pi.press(1, then="helper_class_list")
        pi.press(4, then="helper_done")
    pi.sh(f"grep -rq Ömer {DATA}")


@check
def a_diagnosis_goes_to_the_stick(pi):
    file = _formatted_stick(pi, "mkfs.vfat")
    pi.sh(f"systemctl restart {UNIT}")
    with pi.usb_stick(file):
        _open_stick_page(pi)
        pi.press(5, then="helper_done", seconds=300)
        pi.keep_page("diagnosis")
        pi.as_teacher("sudo kiosk diagnose")
    pi.press(7, 7, 7, then="attract")
    for number in (1, 2):
        read = ["mtype", "-i", f"{file}@@{MEGABYTE}", f"::kiosk-diagnosis-*-{number}.txt"]
        text = subprocess.run(read, capture_output=True, encoding="utf-8", check=True).stdout
        (pi.folder / f"diagnosis-{number}.txt").write_text(text, encoding="utf-8")
        for part in ("pinctrl-bcm2711", "800x480 at 60 Hz", "99th percentile", "-- Boot "):
            assert part in text, part
        assert "PROBLEM" not in text


@check
def it_stops_cleanly_with_the_leds_off(pi):
    pi.expect("attract")
    pi.sh(f"echo 1 >{TRACE}/events/spi/spi_transfer_start/enable; sleep 8; systemctl stop {UNIT}")
    assert (pi.property("Result"), pi.property("ExecMainStatus")) == ("success", "0")
    sent = [(int(r, 16), int(v, 16)) for r, v in re.findall(r"tx=\[(..)-(..)\]", pi.sh(f"cat {TRACE}/trace"))]
    rows = [(register, value) for register, value in sent if 1 <= register <= 8]  # A MAX7219's eight lines.
    assert any(value for _, value in rows), "the matrix was never lit"
    assert dict(rows) == dict.fromkeys(range(1, 9), 0)


@check
def it_waits_for_a_display_and_explains_broken_settings(pi):
    pi.sh(f"cp -p {SETTINGS} /tmp/good; echo 'volume = laut' >>{SETTINGS}")
    pi.sh(f"echo off | tee /sys/class/drm/card0-*/status; systemctl start {UNIT}")
    process = pi.property("MainPID")
    pi.expect("no display")
    pi.sh("sleep 25")  # Longer than the watchdog waits.
    pi.sh("echo detect | tee /sys/class/drm/card0-*/status")
    pi.expect("cannot start")
    assert pi.shows_a_picture("broken-settings")
    pi.sh(f"cp -p /tmp/good {SETTINGS}")
    pi.expect("attract")
    wait_for("the usual watchdog", lambda: pi.property("WatchdogUSec") == "20s", 60)
    assert pi.property("MainPID") == process


@check
def installing_again_makes_a_hub_that_encrypts_and_wants_its_password(pi):
    pi.sh(f"systemctl stop {UNIT}")
    password = re.search(r"--password (\S+)", pi.install("--hub"))[1]
    assert "localhost:1883" in pi.as_teacher("sudo kiosk check")
    listening = pi.sh("ss --no-header --listening --tcp --numeric sport = 1883")
    assert re.findall(r"\S+:1883", listening) == ["127.0.0.1:1883"]

    def check_as_station(password, status):
        """The hub's address in its own Wi-Fi is no loopback, so the station treats it as another Pi."""
        joined = f'[hub]\nhost = "10.42.0.1"\nusername = "kiosk"\npassword = "{password}"\n'
        pi.sh("cat >/tmp/joined.toml; chmod a+r /tmp/joined.toml", stdin=joined.encode())
        return pi.as_teacher("sudo kiosk check --lang en --config /tmp/joined.toml", status=status)

    # The certificate was made just now, so for this clock it is not yet valid.
    pi.sh("date --set '-30 days'")
    assert re.search(r"ok +Hub: .*10.42.0.1:8883", check_as_station(password, 0))
    pi.sh("date --set '+30 days'")
    assert "password" in check_as_station("another", 2)
    pi.sh(f"systemctl start {UNIT}")


@check
def the_menu_protects_the_card_which_keeps_scores_settings_log_time_and_wifi(pi):
    pi.open_system_menu()
    pi.press(3, then="confirm")
    pi.press(1, then="helper_busy")
    pi.wait_until_off(900)
    pi.switch_on()
    assert pi.sh("findmnt --noheadings --output FSTYPE /") == "overlay"
    pi.sh("touch /boot/firmware/scribble", status=1)
    pi.sh("test ! -e /run/swap-file; logger before the plug; journalctl --sync")
    findings = pi.as_teacher("sudo kiosk check --hardware pi")
    assert "Er wirkt, und" in findings and "Es sendet" in findings
    pi.sh(f"touch /etc/scribble; echo '# kept' >>{SETTINGS}; sync")
    later = int(pi.sh("date +%s")) + 5 * 86400
    pi.sh(f"runuser --user {UNIT} -- systemctl start {UNIT}-switch@clock-{later}")
    refusal = pi.sh(f"runuser --user {UNIT} -- systemctl start --no-ask-password {UNIT}-card", status=1)
    assert "authentication required" in refusal
    pi.expect("attract")
    before = pi.scores()
    pi.win_a_game()
    pi.pull_the_plug()
    pi.switch_on()
    pi.expect("attract")
    assert pi.shows_a_picture("read-only")
    pi.sh(f"test ! -e /etc/scribble; grep '# kept' {SETTINGS}")
    pi.sh("journalctl --boot -1 --grep 'before the plug'")
    assert 0 <= int(pi.sh("date +%s")) - later < 1800
    assert len(pi.scores()) == len(before) + 2
    pi.install(status=2)


@check
def files_on_the_protected_card_update_the_kiosk_and_replace_a_lost_pin(pi):
    old, scores = pi.sh(f"readlink {PROGRAM}"), pi.scores()
    with zipfile.ZipFile(project_zip(pi.folder), "a") as newer:
        newer.writestr("projekttag-kiosk-main/assets/newer.txt", "")
    (pi.folder / "new-pin.txt").touch()
    pi.copy_onto_card(newer.filename, "new-pin.txt")
    pi.switch_on(wait=False)
    pi.wait_until_off(400)  # It has lifted the protection.
    pi.switch_on(wait=False)
    pi.connect_to_internet()
    pi.wait_until_off(1800)
    pi.switch_on()
    pi.expect("first_start")
    pi.press(1, then="choose_pin")
    pi.choose_pins(SECOND_PIN)
    assert pi.sh(f"readlink {PROGRAM}") != old and pi.scores() == scores
    assert pi.sh("findmnt --noheadings --output FSTYPE /") == "overlay"


@check
def the_menu_switches_the_wifi_and_the_protection_off(pi):
    pi.open_system_menu(SECOND_PIN)
    pi.tap(2)
    wait_for("the Wi-Fi to end", lambda: "10.42.0.1" not in pi.sh("ip address"))
    pi.expect("helper_system")
    pi.press(3, then="confirm")
    with contextlib.suppress(ConnectionError):
        pi.tap(1)
    pi.wait_until_off()
    pi.switch_on()
    assert pi.sh("findmnt --noheadings --output FSTYPE /") == "ext4"
    pi.expect("attract")


@check
def the_helper_menu_switches_the_machine_off(pi):
    pi.open_helper_menu(SECOND_PIN)
    pi.press(5, then="helper_machine")
    pi.press(6, then="confirm")
    with contextlib.suppress(ConnectionError):  # The guest's shell may not live to report the press.
        pi.tap(1)
    pi.wait_until_off()
    assert "Power down" in (pi.folder / "console.log").read_text(errors="replace")


@check
def uninstalling_keeps_the_scores(pi):
    pi.expect("attract")
    pi.install("--uninstall")
    assert pi.property("LoadState") == "not-found"
    pi.sh(f"test ! -e /opt/{UNIT}; grep -rq Ömer {DATA}")
