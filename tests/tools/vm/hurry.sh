#!/bin/bash
# Runs once in the guest, and saves some emulated minutes.
set -euo pipefail

# The kiosk paints without a pause there, and would take half of the processor from every command.
systemctl set-property qemu-guest-agent.service CPUWeight=300
systemctl set-property user.slice CPUWeight=300
echo COMPRESSLEVEL=1 >/etc/initramfs-tools/conf.d/quick
