# The steps that only an option of install.sh asks for: the organiser's page, a hotspot, a read-only system.
# shellcheck shell=bash disable=SC2034,SC2154 # The options are install.sh's, and the paths are steps.sh's.

web_switch=$data/web/on
hotspot_file=$root/etc/$name/hotspot.toml
hotspot_connection=$root/etc/NetworkManager/system-connections/$name.nmconnection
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

# The law on radios differs between countries, so a Pi keeps its Wi-Fi off until it has been told one.
has_wifi_country() { grep -qs 'cfg80211.ieee80211_regdom=[A-Z]' "$root/boot/firmware/cmdline.txt"; }

# It begins with the next start. Begun now, it would cut the Wi-Fi over which the installer is being run.
add_hotspot() {
    local ssid key=''
    say step_hotspot
    [ -z "$country" ] || run raspi-config nonint do_wifi_country "$country"
    ssid=$(echo "Projekttag-$(uname -n)" | cut -c1-32)
    # It keeps its password, or the phones that have joined would be locked out.
    [ ! -r "$hotspot_file" ] || key=$(assist get "$hotspot_file" '' password)
    [ -n "$key" ] || key=$(new_password)
    run write_hotspot "$ssid" "$key"
    needs_reboot=yes
}

# write_hotspot NAME PASSWORD
write_hotspot() {
    write_file "$hotspot_connection" 600 "$(sed "s/@NAME@/$1/; s/@PASSWORD@/$2/" "$here/hotspot.nmconnection")"
    write_file "$hotspot_file" 640 "$(printf 'name = "%s"\npassword = "%s"' "$1" "$2")"
    chgrp "$name" "$hotspot_file"
}

remove_hotspot() {
    [ -f "$hotspot_connection" ] || return 0
    run rm -f "$hotspot_connection" "$hotspot_file"
    needs_reboot=yes
}

# The overlay is set up by the initramfs. A Pi 5 boots another one than a Pi 4, and apt rebuilds only one of them.
rebuild_initramfs() {
    local image
    write_file "$overlay_modules" 644 overlay
    update-initramfs -c -k all
    # Only the kernels for 64 bits can start this system.
    for image in "$root"/boot/firmware/initramfs{8,_2712}; do
        [ ! -f "$image" ] || [[ $(lsinitramfs "$image") == *scripts/init-bottom/overlayroot* ]] ||
            refuse no_overlay_in file="$image"
    done
}

switch_read_only() {
    local file=$root/etc/overlayroot.local.conf
    say "step_read_only_$read_only"
    if [ "$read_only" = on ]; then
        run rebuild_initramfs
        run write_file "$file" 644 'overlayroot="tmpfs:recurse=0"'
    elif grep -qs overlayroot= "$root/boot/firmware/cmdline.txt"; then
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
