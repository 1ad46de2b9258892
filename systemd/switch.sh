#!/bin/bash
# All that the kiosk may have root do, through projekttag-kiosk-switch@.service. The one word that it passes is
# matched here, and nothing in its data folder is read with root's rights.
set -Eeuo pipefail
# shellcheck source=systemd/steps.sh
source "$(dirname "$(realpath "$0")")/steps.sh"

# timedated refuses while timesyncd runs, and timesyncd never starts with a time before that of its stamp.
set_clock() {
    if systemctl --quiet is-active systemd-timesyncd; then
        systemctl stop systemd-timesyncd
        trap 'systemctl start systemd-timesyncd' EXIT
    fi
    timedatectl set-time "@$1"
    touch -c "$root/var/lib/systemd/timesync/clock"
    [ ! -e "$root/etc/fake-hwclock.data" ] || fake-hwclock save force # Bookworm has a second stamp.
}

case $1 in
hotspot-on)
    check_wifi
    add_hotspot
    systemctl restart $name-hotspot || { remove_hotspot && exit 1; }
    ;;
hotspot-off)
    remove_hotspot
    systemctl stop $name-hotspot
    ;;
hotspot-start) start_hotspot ;;
read-only-on | read-only-off)
    read_only=${1##*-}
    switch_read_only
    on_writable_boot set_up_boot
    systemctl reboot
    ;;
sound-hdmi | sound-hdmi1 | sound-jack | sound-usb)
    sound=${1#*-}
    choose_sound
    ;;
matrix) on_writable_boot set_up_boot ;;
*)
    [[ $1 =~ ^clock-([0-9]{10})$ ]] || exit 2
    set_clock "${BASH_REMATCH[1]}"
    ;;
esac
sync
