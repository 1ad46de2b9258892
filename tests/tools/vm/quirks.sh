#!/bin/bash
# Runs in the image as it is built, and gives it the habits of Raspberry Pi OS that the kiosk must get past.
set -euo pipefail
units=/etc/systemd/system

# The log is forgotten at every start.
mkdir -p /usr/lib/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile\n' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf

# Bookworm's swap file is made at every start.
printf '[Service]\nType=oneshot\nExecStart=touch /run/swap-file\n' >$units/dphys-swapfile.service
systemctl add-wants multi-user.target dphys-swapfile.service

# Bookworm's systemd gives the service a /proc of its own, without the pretended processor.
mkdir -p $units/projekttag-kiosk.service.d
printf '[Service]\nBindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo\n' >$units/projekttag-kiosk.service.d/pretend-pi.conf

# These only save emulated minutes. The kiosk paints without a pause there, and would take half of the processor.
for unit in qemu-guest-agent.service:Service user.slice:Slice; do
    mkdir -p "$units/${unit%:*}.d"
    printf '[%s]\nCPUWeight=300\n' "${unit#*:}" >"$units/${unit%:*}.d/hurry.conf"
done
echo COMPRESSLEVEL=1 >/etc/initramfs-tools/conf.d/quick
systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_all.timer fstrim.timer dpkg-db-backup.timer
