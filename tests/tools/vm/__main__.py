"""Installs and tries the kiosk in a virtual machine that resembles a Pi. `checks.py` lists what it tries.

A Pi has        The guest has
GPIO            The kernel's gpio-sim, labelled as a Pi 4's chip, under the real lgpio
SPI             The kernel's spidev on an empty bus (spi_sink.c); the bytes are read from the kernel's trace
HDMI            virtio-gpu under SDL's KMSDRM driver and Mesa's software renderer; scanout.py reads it back
Wi-Fi           Two mac80211_hwsim radios under the real NetworkManager; the second plays the phone
Two kernels     Debian's two; it boots the one whose initramfs apt does not rebuild
Imager's files  Files after their pattern (image.py), and Debian's cloud-init, which reads only the card
Internet        A disk with the wheels; most of Debian's packages are installed beforehand
No clock        A clock that is 60 days behind at every start
Its own habits  Stand-ins for the log in memory, Bookworm's swap file and raspi-config (quirks.sh)
Sound           Two snd-dummy cards with the Pi's names
USB             QEMU's keyboard and stick
A plug          SIGKILL for QEMU, which loses the guest's cache, but does not tear a write as a card can
"""

import argparse
import contextlib
import os
import shutil
import sys
import time

from tests.systemd.wheels import PYTHON_OF_RELEASE
from tests.tools.vm.checks import CHECKS, the_installer_is_run_in_a_terminal
from tests.tools.vm.image import CACHE, image_of, make_disks
from tests.tools.vm.station import Station

TOOLS = ("debootstrap", "qemu-system-x86_64", "qemu-img", "mkfs.vfat", "mcopy", "unshare")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.vm", description=__doc__.partition("\n")[0])
    parser.add_argument("--release", choices=PYTHON_OF_RELEASE, default="trixie")
    parser.add_argument("--kvm", action="store_true", help="much faster, where /dev/kvm works")
    parser.add_argument("--from", dest="first", type=int, default=1, metavar="N", help="go on with check N")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="these checks; 1 takes a fresh card")
    options = parser.parse_args()
    numbers = options.only or range(options.first, len(CHECKS) + 1)
    if not all(map(shutil.which, TOOLS)) or os.geteuid() != 0:
        parser.error("needs root, and: apt install debootstrap qemu-system-x86 qemu-utils dosfstools mtools")

    if options.release == "bookworm":
        CHECKS[0] = the_installer_is_run_in_a_terminal
    image = image_of(options.release)
    folder = CACHE / f"run-{options.release}"
    if 1 in numbers:
        shutil.rmtree(folder, ignore_errors=True)
        make_disks(options.release, image, folder)
    print(f"Screenshots and logs go to {folder}", flush=True)
    pi = Station(image, folder, "kvm" if options.kvm else "tcg")
    try:
        for number in numbers:
            if number > 1 and not pi.is_on:
                pi.switch_on()
            run(number, CHECKS[number - 1], pi)
    finally:
        pi.pull_the_plug()
    print(f"{len(numbers)} of {len(CHECKS)} checks were run on {options.release}, and passed.")


def run(number, check, pi):
    print(number, check.__name__.replace("_", " "), end=" ... ", flush=True)
    started = time.monotonic()
    try:
        check(pi)
    except Exception:
        print("FAILED", flush=True)
        with contextlib.suppress(OSError, AssertionError):  # The machine may be off.
            pi.screenshot("failure")
            print(pi.journal(), file=sys.stderr)
        raise
    print(f"ok ({time.monotonic() - started:.0f} s)", flush=True)


main()
