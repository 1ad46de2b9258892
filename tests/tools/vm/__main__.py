"""Installs and tries the kiosk in a virtual machine that resembles a Pi. docs/service.md explains it."""

import argparse
import contextlib
import os
import shutil
import sys
import time

from tests.systemd.wheels import PYTHON_OF_RELEASE
from tests.tools.vm.checks import CHECKS
from tests.tools.vm.image import CACHE, image_of, make_disks
from tests.tools.vm.station import Station

TOOLS = ("debootstrap", "qemu-system-x86_64", "qemu-img", "mkfs.vfat", "mcopy", "unshare")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.vm", description=__doc__)
    parser.add_argument("--release", choices=PYTHON_OF_RELEASE, default="trixie")
    parser.add_argument("--kvm", action="store_true", help="much faster, where /dev/kvm works")
    parser.add_argument("--from", dest="first", type=int, default=1, metavar="N", help="go on with check N")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="these checks; 1 takes a fresh card")
    options = parser.parse_args()
    numbers = options.only or range(options.first, len(CHECKS) + 1)
    if not all(map(shutil.which, TOOLS)) or os.geteuid() != 0:
        parser.error("needs root, and: apt install debootstrap qemu-system-x86 qemu-utils dosfstools mtools")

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
