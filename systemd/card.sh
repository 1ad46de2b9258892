#!/bin/bash
# Does what a file on the card's boot partition asks for: a ZIP is installed, and `new-pin` asks for new PINs.
# The file `vendor-data` starts this on a new card, and projekttag-kiosk-card.service from then on.
set -uo pipefail
shopt -s nullglob
# shellcheck source=systemd/steps.sh
source "$(dirname "$(realpath "$0")")/steps.sh"

language=both
screen=$root/dev/tty9 # The first console has the login prompt and the system's messages.
unpacked=$root/run/$name-zip
log=$root/run/$name-installation.txt
protect_again=$root/etc/$name/protect-again
update_attempts=4

show() {
    printf '\033c\n' >>"$screen"
    for key; do say "$key" >>"$screen"; done
}

replace_pins() {
    local requests=("$boot"/{[Nn][Ee][Ww],[Nn][Ee][Uu][Ee]}[-_\ ][Pp][Ii][Nn]*)
    [ ${#requests[@]} -gt 0 ] || return 0
    ask_at_next_start pins
    sync
    on_writable_boot rm -rf "${requests[@]}"
}

# A new Pi believes in the day on which its system was made, and would refuse all signatures that are newer.
catch_up_with() {
    clock_is_right || [ "$(date +%s)" -gt "$1" ] || bash "$here/switch.sh" "clock-$1"
}

clock_is_right() { [ -e "$root/run/systemd/timesync/synchronized" ]; }

unpack() {
    rm -rf "$unpacked"
    python3 -m zipfile --extract "$1" "$unpacked" &&
        installer=$(find "$unpacked" -maxdepth 3 -path '*/systemd/install.sh') && [ -f "$installer" ]
}

# The installer's steps go to the screen, and all else to the log. The dots show that the Pi is alive.
attempt() {
    local options=(--lang en) dots status
    [[ ! $(wifi_country) =~ DE|AT|CH|LI|LU ]] || options=(--lang de)
    show card_title card_patience
    (while sleep 10; do printf .; done >>"$screen") &
    dots=$!
    KIOSK_INSTALL_SCREEN=$screen bash "$installer" "${options[@]}" >"$log" 2>&1
    status=$?
    kill $dots
    cat "$log"
    [ $status = 0 ] || explain_failure
    return $status
}

has_network() { [ -n "$(ip -4 route show default)$(ip -6 route show default)" ]; }

wait_for_network() {
    has_network || show card_title card_no_network
    for _ in {1..10}; do
        has_network && return
        sleep 3
    done
    return 1
}

explain_failure() {
    if ! clock_is_right && grep -qiE 'not (yet valid|valid yet)' "$log"; then
        show card_title card_no_clock
    else
        cp "$log" "$boot/kiosk-installation.txt" && sync
        show card_title card_failed
        tail -n 4 "$log" | head -n 3 | cut -c 1-130 >>"$screen" # The last line is advice for a terminal.
    fi
    sleep 30
}

# A new Pi tries for ever. An update gives up, because the old kiosk is waiting behind it.
install_from() {
    local attempts=0
    if ! unpack "$1"; then
        show card_title card_damaged
        return 1
    fi
    catch_up_with "$(stat -c %Y "$1" "$boot"/*-data "$boot_config" | sort -n | tail -n 1)"
    until wait_for_network && attempt; do
        [ $updating = no ] || ((++attempts < update_attempts)) || return 1
    done
}

# They are renamed together, or an older one would be installed at the next start.
put_away_zips() {
    for file in "$boot"/*.zip; do mv "$file" "$file.used"; done
    sync
}

take_zip() {
    setfont -C "$screen" Uni2-TerminusBold24x12 2>/dev/null
    chvt 9
    if [ -d "$card/etc" ]; then
        show card_title card_unprotecting
        touch "$protect_again"
        bash "$here/switch.sh" read-only-off && exit
        rm "$protect_again"
    elif install_from "$1"; then
        show card_title card_done
        restart=yes
    fi
    if [ $restart = no ]; then
        say card_gave_up >>"$screen"
        sleep 30
    fi
    on_writable_boot put_away_zips
}

restart=no updating=no
! systemctl --quiet is-enabled $name 2>/dev/null || updating=yes
[ $updating = no ] || replace_pins
newest=''
for zip in "$boot"/*.zip; do [[ $newest && $newest -nt $zip ]] || newest=$zip; done
[ -z "$newest" ] || take_zip "$newest"
if [ -e "$protect_again" ]; then
    bash "$programs/current/source/systemd/install.sh" --read-only on && restart=yes
    rm "$protect_again"
fi
if [ $restart = yes ]; then
    [ $updating = yes ] || timeout 300 cloud-init status --wait # It may still be making Imager's user.
    systemctl reboot
fi
