#!/bin/bash
# Makes a Raspberry Pi start into the kiosk. Safe to run again: `install.sh --help` lists the options.
# This file reads the options and puts the steps in order; steps.sh, options.sh and hub.sh hold the steps.
set -Eeuo pipefail
# shellcheck source=systemd/steps.sh
source "$(dirname "$(realpath "$0")")/steps.sh"

# Before the other options, so that a mistake in those is explained in the right language.
choose_language() {
    local spoken=${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG-}}}}
    [[ " $* " =~ \ --lang[\ =](de|en)\  ]] && spoken=${BASH_REMATCH[1]}
    if [[ $spoken == de* ]]; then language=de; else language=en; fi
}

# value_of OPTION PATTERN VALUE
value_of() {
    [[ ${3-} =~ ^($2)$ ]] || refuse bad_value option="$1" value="${3-}"
    value=$3
}

choose_network() {
    [ -z "$network" ] || refuse one_network
    network=$1
}

read_options() {
    while [ $# -gt 0 ]; do
        [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
        case $1 in
        -h | --help) say help && exit ;;
        --dry-run) dry_run=yes ;;
        --uninstall) uninstall=yes ;;
        --hub) choose_network hub ;;
        --alone) choose_network alone ;;
        --join) value_of "$1" '[[:alnum:]][[:alnum:].:_-]*' "${@:2}" && hub_host=$value && choose_network join && shift ;;
        --password) value_of "$1" '.+' "${@:2}" && password=$value && shift ;;
        --sound) value_of "$1" 'hdmi|hdmi1|jack|usb' "${@:2}" && sound=$value && shift ;;
        --web) value_of "$1" 'on|off' "${@:2}" && web=$value && shift ;;
        --hotspot) value_of "$1" 'on|off' "${@:2}" && hotspot=$value && shift ;;
        --country) value_of "$1" '[A-Za-z]{2}' "${@:2}" && country=${value^^} && shift ;;
        --read-only) value_of "$1" 'on|off' "${@:2}" && read_only=$value && shift ;;
        --lang) value_of "$1" 'de|en' "${@:2}" && shift ;;
        *) refuse no_such_option option="$1" ;;
        esac
        shift
    done
    if [ "$network" = join ] && [ -z "$password" ]; then refuse join_needs_password; fi
    if [ "$network" != join ] && [ -n "$password" ]; then refuse password_needs_join; fi
    if [ "$hotspot" != on ] && [ -n "$country" ]; then refuse country_needs_hotspot; fi
    if [ "$hotspot" = on ]; then web=${web:-on}; fi
}

check_machine() {
    [ -f "$boot_config" ] || refuse not_a_pi
    [ "$(getconf LONG_BIT)" = 64 ] || refuse not_64_bit
    if [ "$(systemctl get-default)" = graphical.target ] && [ -e "$root/etc/systemd/system/display-manager.service" ]; then
        refuse desktop
    fi
}

install_all() {
    [ -z "$sound" ] || [ -n "$(sound_card "$sound")" ] || refuse no_sound_card kind="$sound"
    check_network
    [ "$hotspot" != on ] || check_wifi
    install_packages
    install_program
    install_system_files
    install_settings
    choose_sound
    set_up_network
    [ -z "$web" ] || switch_web
    case $hotspot in
    on) add_hotspot ;;
    off) remove_hotspot ;;
    esac
    [ -z "$hotspot" ] || needs_reboot=yes # Switched now, it would cut the Wi-Fi over which the installer is being run.
    [ -z "$read_only" ] || switch_read_only
    activate
    empty_old_hub # Only now, or the old kiosk would send it all again.
    run set_up_boot
    run sync
}

report() {
    echo
    say installed file="$settings"
    assist get "$settings" '' language >/dev/null || say broken_settings file="$settings"
    report_hub
    [ ! -f "$web_switch" ] || say web_ready
    if [ -f "$hotspot_file" ]; then
        say hotspot_ready name="$(assist get "$hotspot_file" '' name)" password="$(assist get "$hotspot_file" '' password)"
    fi
    if [ $needs_reboot = no ] && systemctl --quiet is-active $name; then say running; else say reboot; fi
}

main() {
    if ! python3 -I -c 'import tomllib' 2>/dev/null; then
        echo 'Raspberry Pi OS Bookworm or newer is needed. / Nötig ist Raspberry Pi OS Bookworm oder neuer.' >&2
        exit 2
    fi
    choose_language "$@"
    read_options "$@"
    if [ $dry_run = yes ]; then
        say dry_run
    else
        [ "$(id -u)" = 0 ] || refuse needs_root
        [ $uninstall = yes ] || check_machine
    fi
    trap 'say failed >&2; exit 1' ERR

    if [ -d "$card/etc" ]; then
        # The system is read-only now: whatever was installed would be gone after the next start.
        [[ $read_only == off && -z $network$sound$web$hotspot && $uninstall == no ]] || refuse is_read_only
        switch_read_only
        [ $dry_run = yes ] || say reboot
    elif [ $uninstall = yes ]; then
        remove_all
        [ $dry_run = yes ] || say removed data="$data" file="$settings"
        run rm -rf "$programs" # This comes last, since the installer and its messages may lie there.
    else
        install_all
        [ $dry_run = yes ] || report
    fi
}

main "$@"
