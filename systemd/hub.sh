# The steps of --hub, --join and --alone.
# shellcheck shell=bash disable=SC2034,SC2154 # The options are install.sh's, and the paths are steps.sh's.

broker_config=$root/etc/mosquitto/conf.d/$name.conf
broker_passwords=$root/etc/mosquitto/$name.passwd
broker_certificate=$root/etc/mosquitto/$name.pem
broker_key=$root/etc/mosquitto/$name.key
broker_store=$root/var/lib/mosquitto/mosquitto.db

# set_hub HOST PASSWORD
set_hub() { run assist set "$settings" hub host="$1" username="${1:+kiosk}" password="$2"; }

become_hub() {
    say step_hub
    # A hub keeps its password, or its stations would be locked out.
    if [ -f "$broker_config" ] && [ -r "$settings" ]; then password=$(assist get "$settings" hub password); fi
    [ -n "$password" ] || password=$(new_password)
    set_hub localhost "$password"
    run write_file "$broker_passwords" 600 "kiosk:$password"
    run mosquitto_passwd -U "$broker_passwords"
    run make_certificate
    run chown mosquitto:mosquitto "$broker_passwords" "$broker_key"
    run install -D -m 644 "$here/mosquitto.conf" "$broker_config"
    run systemctl --quiet enable mosquitto
    run systemctl restart mosquitto
}

# Stations know it by its seal, and look at neither its name nor its dates. So a new one locks nobody out.
make_certificate() {
    openssl genpkey -algorithm ed25519 -out "$broker_key"
    openssl req -x509 -key "$broker_key" -subj "/CN=$name" -days 36500 -out "$broker_certificate"
    python3 -I "$here/seal.py" "$broker_certificate" <<<"$password"
}

# A hub that was set up without a certificate would be reached by no updated station.
is_hub_without_encryption() {
    [ -f "$broker_config" ] && assist get "$settings" hub host >/dev/null 2>&1 &&
        ! grep -rqs --include='*.conf' '^ *certfile ' "$root/etc/mosquitto"
}

# Version 1 left names on the hub where no erasure reaches them now. The stations fill an empty hub again.
empty_old_hub() {
    [ -f "$broker_config" ] && grep -qsF '{"format":1,' "$broker_store" || return 0
    run systemctl stop mosquitto
    run rm -f "$broker_store"
    run systemctl start mosquitto
}

leave_hub() {
    [ -f "$broker_config" ] || return 0
    run systemctl --quiet disable --now mosquitto
    # The broker's store holds names, and nothing would erase them there any more.
    run rm -f "$broker_config" "$broker_passwords" "$broker_certificate" "$broker_key" "$broker_store"
}

# Before anything is changed.
check_network() {
    [ -z "$network" ] || [ ! -r "$settings" ] || assist get "$settings" hub host >/dev/null ||
        refuse broken_settings file="$settings"
}

set_up_network() {
    case $network in
    hub) become_hub ;;
    join | alone)
        leave_hub
        set_hub "$hub_host" "$password"
        ;;
    *) if is_hub_without_encryption; then become_hub; fi ;;
    esac
}

report_hub() {
    if [ -f "$broker_config" ] && password=$(assist get "$settings" hub password 2>/dev/null); then
        say hub_ready host="$(uname -n).local" password="$password"
    fi
}
