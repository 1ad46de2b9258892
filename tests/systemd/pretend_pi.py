"""A folder that the installer takes for a Pi. Only harmless programs are real; the rest note their calls."""

import shutil
import subprocess
import sys

from kiosk.config.settings import load_settings
from tests.environment import PROJECT, SYSTEMD, tool
from tests.system.programs import Programs

HARMLESS = (
    "awk bash cat chmod cmp cut dirname env find grep ln mkdir mv readlink realpath rm sed sha256sum "
    "sort tar uname wc xargs cp date head stat tail touch openssl"
)
SILENT = (
    "apt-get chgrp chown dpkg dpkg-query mosquitto_passwd mount raspi-config sync systemctl "
    "systemd-sysusers update-initramfs chvt ip nmcli rfkill timedatectl timeout"
)
BOOT_CONFIG = "#dtparam=spi=on\n[cm4]\notg_mode=1\n"
SOUND_CARDS = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [Device         ]: USB-Audio - USB Audio Device
                      Generic USB Audio Device at usb-0000:01:00.0-1.3, full speed
"""


class PretendPi:
    def __init__(self, folder):
        self.root = folder / "root"
        self.clone = folder / "my clone"
        self.settings_file = self.root / "etc/projekttag-kiosk/kiosk.toml"
        self.write("boot/firmware/config.txt", BOOT_CONFIG)
        self.write("proc/asound/cards", SOUND_CARDS)
        self.write("dev/tty9", "")
        self.write("run/utmp", "")
        self.write("sys/class/net/wlan0/type", "1")
        self._make_clone()
        self.programs = Programs(folder / "bin")
        self._add_programs()

    def _make_clone(self):
        shutil.copytree(SYSTEMD, self.clone / "systemd")
        shutil.copytree(PROJECT / "assets/texts", self.clone / "assets/texts")
        for name in ("pyproject.toml", "README.md", "LICENSE", "kiosk/scenes/app.py", "hardware/pi.py"):
            (self.clone / name).parent.mkdir(parents=True, exist_ok=True)
            (self.clone / name).touch()

    def _add_programs(self):
        add = self.programs.add
        for name in HARMLESS.split():
            (self.programs.folder / name).symlink_to(tool(name))
        for name in SILENT.split():
            add(name)
        add("id", "echo 0")
        add("getconf", "echo 64")
        add("pip")
        add("kiosk", "touch frame.png poster.pdf")
        add("setpriv", 'shift 3; [ "$2" = check ] || exec "$@"')
        add("sleep", f'[ "$1" != 10 ] || exec "{tool("sleep")}" 10 >&- 2>&-')  # Only the dots' pause is real.
        # The service's user does not exist here, so no folder can be given to it.
        add("install", f'[ "$1" != -d ] || {{ shift 7; exec mkdir -p "$@"; }}\nexec "{tool("install")}" "$@"')
        link = f'ln -s "{self.programs.folder}"'
        venv = f'mkdir "$4/bin" && {link}/pip "$4/bin/python" && {link}/kiosk "$4/bin/kiosk"'
        add("python3", f'if [ "$2" = venv ]; then {venv}; else exec "{sys.executable}" -S "$@"; fi')

    def install(self, *options, status=0, locale="C.UTF-8", script="install.sh"):
        """All that the script printed."""
        environment = {
            "PATH": str(self.programs.folder),
            "KIOSK_INSTALL_ROOT": str(self.root),
            "LANG": locale,
        }
        command = [self.clone / "systemd" / script, *options]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def let_the_real_kiosk_answer(self):
        """It is slow to start, so most tests do without."""
        command = f'cd "{PROJECT}" && exec "{sys.executable}" -m kiosk "$@"'
        self.programs.add("setpriv", f'shift 3; [ "$2" = check ] || exec "$@"; shift; {command}')

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file() and not path.is_symlink())
        names = (str(path.relative_to(self.root)) for path in found)
        return {
            name: (self.root / name).read_text("utf-8", "replace") for name in names if name[:4] != "opt/"
        }

    @property
    def settings(self):
        return load_settings(self.settings_file)

    @property
    def version(self):
        return (self.root / "opt/projekttag-kiosk/current").resolve(strict=True)
