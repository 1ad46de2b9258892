#!/bin/bash
# Builds a Debian Trixie system for 64-bit ARM in a folder, with what the kiosk and its tests need.
#
#     build_root.sh FOLDER     (as root, in a mount namespace of its own)
set -euo pipefail

root=$1
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8

debootstrap --arch=arm64 --variant=minbase trixie "$root"
mount -t proc proc "$root/proc"
chroot "$root" apt-get --yes --quiet --no-install-recommends -o Dpkg::Options::=--force-unsafe-io \
    install python3-venv python3-dev gcc libc6-dev git tzdata
chroot "$root" python3 -m venv --without-pip /venv
