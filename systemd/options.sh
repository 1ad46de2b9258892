# The steps that only an option of install.sh asks for: the organiser's page, a hotspot, a read-only system.
# shellcheck shell=bash disable=SC2034,SC2154 # The options are install.sh's, and the paths are steps.sh's.

web_switch=$data/web/on
hotspot_file=$root/etc/$name/hotspot.toml
hotspot_connection=$root/run/NetworkManager/system-connections/$name.nmconnection
overlay_modules=$root/usr/share/initramfs-tools/modules.d/$name

# It may have to be typed by hand: no look-alikes, and no y or z, which German keyboards swap.
new_password() { random abcdefghjkmnpqrstuvwx23456789 16; }

switch_web() {
    if [ "$web" = on ]; then
        run install -d -m 700 -o "$name" -g "$name" "$(dirname "$web_switch")"
        run write_file "$web_switch" 600 ''
        run chown "$name:$name" "$web_switch"
    else
        run rm -f "$web_switch"
    fi
}

told_country() { grep -soP 'cfg80211.ieee80211_regdom=\K[A-Z]{2}' "$boot/cmdline.txt" || true; }

# The law on radios differs between countries. Imager names one; failing that, the time zone does.
wifi_country() {
    local found=${country:-$(told_country)} zone
    zone=$(readlink "$root/etc/localtime" || true)
    [ -n "$found" ] || found=$(awk -v zone="${zone#*zoneinfo/}" '/^[A-Z]/ && $3 == zone { print $1 }' \
        "$root/usr/share/zoneinfo/zone.tab" 2>/dev/null || true)
    echo "$found"
}

check_wifi() {
    [ -e "$root/sys/class/net/wlan0" ] || refuse no_wifi
    [ -n "$(wifi_country)" ] || refuse no_wifi_country
}

add_hotspot() {
    step hotspot
    [ "$(wifi_country)" = "$(told_country)" ] || run on_writable_boot raspi-config nonint do_wifi_country "$(wifi_country)"
    # It keeps its password, or the phones that have joined would be locked out.
    [ -s "$hotspot_file" ] || run write_hotspot "$(echo "Projekttag-$(uname -n)" | cut -c1-32)"
}

write_hotspot() {
    write_file "$hotspot_file" 640 "$(printf 'name = "%s"\npassword = "%s"' "$1" "$(new_password)")"
    chgrp "$name" "$hotspot_file"
}

remove_hotspot() { run rm -f "$hotspot_file"; }

# A new system has its radio switched off in two places, even if it knows its country.
start_hotspot() {
    local ssid key
    ssid=$(assist get "$hotspot_file" '' name)
    key=$(assist get "$hotspot_file" '' password)
    write_file "$hotspot_connection" 600 "$(sed "s/@NAME@/$ssid/; s/@PASSWORD@/$key/" "$here/hotspot.nmconnection")"
    rfkill unblock wifi
    nmcli radio wifi on
    nmcli connection load "$hotspot_connection"
    for _ in {1..10}; do # The radio takes some seconds to wake.
        nmcli --wait 30 connection up "$name" && return
        sleep 3
    done
    return 1
}

# The overlay is set up by the initramfs. A Pi 5 boots another one than a Pi 4, and apt rebuilds only one of them.
rebuild_initramfs() {
    local image
    write_file "$overlay_modules" 644 overlay
    update-initramfs -c -k all
    # Only the kernels for 64 bits can start this system.
    for image in "$boot"/initramfs{8,_2712}; do
        [ ! -f "$image" ] || [[ $(lsinitramfs "$image") == *scripts/init-bottom/overlayroot* ]] ||
            refuse no_overlay_in file="$image"
    done
}

switch_read_only() {
    local file=$root/etc/overlayroot.local.conf
    step "read_only_$read_only"
    if [ "$read_only" = on ]; then
        run rebuild_initramfs
        run write_file "$file" 644 'overlayroot="tmpfs:recurse=0"'
    elif grep -qs overlayroot= "$boot/cmdline.txt"; then
        refuse overlay_by_raspi_config
    elif [ -d "$card/etc" ]; then
        run mount --options-source=disable -o remount,rw "$card"
        run rm -f "$card/etc/overlayroot.local.conf"
    else
        run rm -f "$file"
    fi
    run sync
    needs_reboot=yes
}
