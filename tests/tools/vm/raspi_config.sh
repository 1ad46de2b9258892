#!/bin/sh
# Stands in for the one thing that the installer asks of raspi-config.
[ "$1 $2" = "nonint do_wifi_country" ] || exit 1
sed -i "s/\$/ cfg80211.ieee80211_regdom=$3/" /boot/firmware/cmdline.txt
