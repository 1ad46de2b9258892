#!/bin/bash
# Runs early in the guest's boot, and gives it the devices of a Raspberry Pi 4.
set -euo pipefail

modprobe configfs
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
insmod /opt/pretend-pi/gpio_sim_all.ko
chip=/sys/kernel/config/gpio-sim/pi
mkdir -p $chip/bank0
echo 58 >$chip/bank0/num_lines
echo pinctrl-bcm2711 >$chip/bank0/label
echo 1 >$chip/live

# As on a Pi, there is no SPI until config.txt asks for it.
if grep -q '^dtparam=spi=on' /boot/firmware/config.txt; then
    insmod /opt/pretend-pi/spi_sink.ko
fi

modprobe snd-dummy enable=1,1 id=Headphones,vc4hdmi0

# wlan0 is the Pi's radio, and wlan1 a phone's.
modprobe mac80211_hwsim radios=2

# gpiozero learns the model from this line.
{
    cat /proc/cpuinfo
    printf 'Revision\t: c03114\n'
} >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo
