"""What a file on the boot partition sets off. The virtual machine tries the same under cloud-init."""

import shutil
import sys

import pytest

from tests.environment import exhaustive
from tests.systemd.pretend_pi import PretendPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


@pytest.fixture
def pi(tmp_path):
    return PretendPi(tmp_path)


def copy_zip(pi, name="projekttag-kiosk-main (1)"):
    shutil.make_archive(pi.root / "boot/firmware" / name, "zip", pi.clone.parent, pi.clone.name)


def start(pi):
    """Returns what the television has shown."""
    pi.install(script="card.sh")
    assert not list(pi.root.glob("boot/firmware/*.zip")), "it would be installed at every start"
    return pi.files()["dev/tty9"]


def test_a_new_pi_waits_for_a_network_and_says_so_in_both_languages(pi):
    pi.programs.add("systemctl", '[ "$2" != is-enabled ]')
    pi.programs.add("ip", f'[ $(grep -c "^ip" "{pi.programs.folder}/calls.log") -lt 30 ] || echo default')
    pi.write("boot/firmware/cmdline.txt", "cfg80211.ieee80211_regdom=AT")
    copy_zip(pi)
    shown = start(pi)
    assert "hat kein Netz" in shown and "has no network" in shown and "Installing the kiosk" in shown
    assert pi.settings.language == "de"
    assert pi.programs.calls("systemctl")[-1] == "reboot"


@exhaustive
@pytest.mark.parametrize(
    ("complaint", "advice"), [("certificate is not yet valid", "right time"), ("No space", "did not work")]
)
def test_an_update_that_fails_lets_the_old_kiosk_start(pi, complaint, advice):
    pi.install()
    old = pi.version
    (pi.clone / "kiosk/scenes/app.py").write_text("newer")
    copy_zip(pi)
    pi.programs.add("ip", "echo default via router")
    pi.programs.add("pip", f"echo {complaint}; exit 1")
    shown = start(pi)
    assert advice in shown and "stays as it was" in shown
    assert pi.version == old and "reboot" not in pi.programs.calls("systemctl")


def test_a_damaged_zip_is_named_as_the_cause(pi):
    pi.write("boot/firmware/kiosk.zip", "half a download")
    assert "is damaged" in start(pi)


@pytest.mark.parametrize("name", ["new-pin", "new-pin.txt", "Neue PIN.txt.txt", "NEW_PIN/inside"])
def test_whoever_holds_the_card_is_asked_for_new_pins_once(pi, name):
    pi.write(f"boot/firmware/{name}", "")
    start(pi)
    assert [path.name for path in pi.root.glob("var/lib/projekttag-kiosk/ask/*")] == ["pins"]
    assert [path.name for path in pi.root.glob("boot/firmware/*")] == ["config.txt"]
