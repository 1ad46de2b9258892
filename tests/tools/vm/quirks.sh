#!/bin/bash
# Runs once in the guest, before the installer, and gives it the habits of Raspberry Pi OS that the kiosk must get past.
set -euo pipefail
units=/etc/systemd/system

# The log is forgotten at every start.
mkdir -p /usr/lib/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile\n' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf

# Logins wait for a network, as they do behind cloud-init. This one fails if the kiosk waits with them.
cat >$units/no-network.service <<'END'
[Unit]
Before=systemd-user-sessions.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=timeout 150 sh -c 'until systemctl -q is-active projekttag-kiosk; do sleep 1; done'
END

# Bookworm's swap file is made at every start.
printf '[Service]\nType=oneshot\nExecStart=touch /run/swap-file\n' >$units/dphys-swapfile.service
systemctl add-wants multi-user.target no-network.service dphys-swapfile.service

# Bookworm's systemd gives the service a /proc of its own, without the pretended processor.
mkdir -p $units/projekttag-kiosk.service.d
printf '[Service]\nBindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo\n' >$units/projekttag-kiosk.service.d/pretend-pi.conf
