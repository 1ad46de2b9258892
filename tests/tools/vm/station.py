"""The kiosk inside the guest, as a teacher and a visitor meet it."""

import io
import json
import re
import tarfile
import time
from pathlib import Path

from PIL import Image

from hardware.config import ButtonsConfig
from tests.environment import PROJECT, project_files
from tests.tools.vm.guest import Guest

UNIT = "projekttag-kiosk"
SETTINGS = f"/etc/{UNIT}/kiosk.toml"
DATA = f"/var/lib/{UNIT}"
PINS = ButtonsConfig().pins
PAUSE_SECONDS = 2  # The kiosk ignores presses during an animation, and emulated frames are slow.


class Station(Guest):
    def clone_project(self):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            for name in project_files():
                archive.add(PROJECT / name, f"{UNIT}/{name}")
        self.as_teacher(f"rm -rf {UNIT}; tar -xz", stdin=packed.getvalue())

    def run_script(self, name, *arguments, on_phone=False):
        """One of the files beside this one, as root."""
        program = "python3 -" if name.endswith(".py") else "bash -s"
        if on_phone:
            program = f"ip netns exec phone {program}"
        return self.sh(" ".join([program, *arguments]), stdin=Path(__file__).with_name(name).read_bytes())

    def as_teacher(self, command, **options):
        return self.sh(f"runuser --login teacher --command '{command}'", **options)

    def install(self, options="", status=0):
        return self.as_teacher(f"sudo {UNIT}/systemd/install.sh {options}", status=status)

    def property(self, name, unit=UNIT):
        return self.sh(f"systemctl show --value --property {name} {unit}")

    def journal(self):
        return self.sh(f"journalctl --boot --no-pager --output short-monotonic --unit {UNIT}")

    def expect(self, scene, seconds=200):
        """Waits until the kiosk reports this scene as its status."""
        status = f"systemctl show --value --property StatusText {UNIT}"
        waiting = f'until [ "$({status})" = "{scene}" ]; do sleep 1; done'
        self.sh(f"timeout {seconds} sh -c '{waiting}' || {{ {status}; exit 1; }}")

    def expect_in_log(self, words):
        found = f'journalctl --boot --unit {UNIT} --grep "{words}"'
        self.sh(f"timeout 900 sh -c 'until {found}; do sleep 10; done'")

    def tap(self, *buttons):
        self.ground(*(([PINS[button - 1]], 0.1) for button in buttons), pause=PAUSE_SECONDS)

    def press(self, *buttons, then, seconds=90):
        self.tap(*buttons)
        self.expect(then, seconds)

    def win_a_game(self):
        """From the attract screen to the result: yellow wins with four discs, for 27 points."""
        self.press(1, then="modes")
        self.press(3, then="start")
        self.press(4, then="leaderboard")
        self.press(4, then="connect4")
        self.press(4, 5, 4, 5, 4, 5, 4, then="result")

    def open_helper_menu(self):
        pin = re.search(r'pin = "([0-9]+)"', self.sh(f"cat {SETTINGS}"))[1]
        digits = [([PINS[int(digit) - 1]], 0.1) for digit in pin]
        self.ground(([PINS[0], PINS[6]], 4.5), *digits, pause=PAUSE_SECONDS)
        self.expect("helper")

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
