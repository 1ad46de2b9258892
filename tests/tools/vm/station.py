"""The kiosk inside the guest, as a teacher and a visitor meet it."""

import json
import time
from pathlib import Path

from PIL import Image

from hardware.config import ButtonsConfig
from tests.tools.vm.guest import Guest, wait_for

UNIT = "projekttag-kiosk"
SETTINGS = f"/etc/{UNIT}/kiosk.toml"
DATA = f"/var/lib/{UNIT}"
PROGRAM = f"/opt/{UNIT}/current"
PINS = ButtonsConfig().pins
FIRST_PIN = (6, 2, 4, 1)
PAUSE_SECONDS = 2  # The kiosk ignores presses during an animation, and emulated frames are slow.


class Station(Guest):
    def copy_onto_card(self, *files):
        self.switch_off()
        self.on_card("mcopy", "-o", "-m", *files, "::")

    def connect_to_internet(self):
        """The guest has no network. A route to nowhere and a disk with the wheels stand in for it."""
        self.sh("until [ -e /dev/vdc ]; do sleep 1; done; mount /opt/wheels")
        self.sh("ip link set lo up; ip route add default dev lo")

    def expect_on_television(self, *sentences, seconds):
        def shown():
            time.sleep(5)
            text = self.sh("cat /dev/vcs$(fgconsole)")
            return all(sentence in text for sentence in sentences)

        wait_for(sentences, shown, seconds)

    def run_script(self, name, *arguments, on_phone=False, **options):
        """One of the files beside this one, as root."""
        program = "python3 -" if name.endswith(".py") else "bash -s"
        if on_phone:
            program = f"ip netns exec phone {program}"
        script = Path(__file__).with_name(name).read_bytes()
        return self.sh(" ".join([program, *arguments]), stdin=script, **options)

    def as_teacher(self, command, **options):
        return self.sh(f"runuser --login teacher --command '{command}'", **options)

    def install(self, options="", status=0):
        return self.as_teacher(
            f"sudo {PROGRAM}/source/systemd/install.sh {options}", status=status, seconds=900
        )

    def property(self, name, unit=UNIT):
        return self.sh(f"systemctl show --value --property {name} {unit}")

    def journal(self):
        return self.sh(f"journalctl --boot --no-pager --output short-monotonic --unit '{UNIT}*'")

    def expect(self, scene, seconds=200):
        """Waits until the kiosk reports this scene as its status."""
        status = f"systemctl show --value --property StatusText {UNIT}"
        waiting = f'until [ "$({status})" = "{scene}" ]; do sleep 1; done'
        self.sh(f"timeout {seconds} sh -c '{waiting}' || {{ {status}; exit 1; }}", seconds=seconds + 60)

    def expect_in_log(self, words):
        found = f'journalctl --boot --unit {UNIT} --grep "{words}"'
        self.sh(f"until {found}; do sleep 10; done", seconds=600)

    def tap(self, *buttons):
        self.ground(*(([PINS[button - 1]], 0.1) for button in buttons), pause=PAUSE_SECONDS)

    def press(self, *buttons, then, seconds=90):
        self.tap(*buttons)
        self.expect(then, seconds)

    def win_a_game(self):
        """From the attract screen to the result: yellow wins with four discs, for 27 points."""
        self.press(1, then="modes")
        self.press(1, then="start")
        self.press(4, then="leaderboard")
        self.press(4, then="connect4")
        self.press(4, 5, 4, 5, 4, 5, 4, then="result")

    def choose_pins(self, pin):
        self.press(*pin, *pin, then="helpers_pin")
        self.press(4, then="attract")

    def open_helper_menu(self, pin=FIRST_PIN):
        digits = [([PINS[digit - 1]], 0.1) for digit in pin]
        self.ground(([PINS[0], PINS[6]], 4.5), *digits, pause=PAUSE_SECONDS)
        self.expect("helper", 30)

    def open_system_menu(self, pin=FIRST_PIN):
        self.expect("attract")
        self.open_helper_menu(pin)
        self.press(5, then="helper_machine")
        self.press(1, 2, then="helper_system")

    def expect_sound_on(self, card):
        wait_for(card, lambda: "RUNNING" in self.sh(f"cat /proc/asound/{card}/pcm0p/sub0/status"), 60)

    def scores(self):
        return [
            row["score"] for row in json.loads(self.as_teacher("sudo kiosk scores --game connect4 --json"))
        ]

    def keep_page(self, name):
        """For a person to look at. A new page's text may come two frames late."""
        time.sleep(2 * PAUSE_SECONDS)
        self.screenshot(name)

    def shows_a_picture(self, name):
        """A console has a handful of colours; the kiosk's smooth edges have hundreds."""
        with Image.open(self.screenshot(name)) as picture:
            return picture.getcolors(maxcolors=100) is None
