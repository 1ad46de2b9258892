#!/bin/bash
# Runs in the guest: the second simulated radio joins a WPA2 network as a phone does, in a network stack of its own.
#
#     phone.sh NAME PASSWORD
set -euo pipefail

ip netns add phone
iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
printf 'network={\nssid="%s"\npsk="%s"\nproto=RSN\npairwise=CCMP\n}\n' "$1" "$2" >/run/phone.conf
ip netns exec phone wpa_supplicant -B -i wlan1 -c /run/phone.conf >/dev/null 2>&1
lease=$(ip netns exec phone busybox udhcpc -i wlan1 -t 40 -n -q -s /bin/true 2>&1)
ip -n phone address add "$(grep -oP 'lease of \K[0-9.]+' <<<"$lease")/24" dev wlan1
