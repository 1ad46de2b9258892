#!/bin/bash
# The `kiosk` command on the Pi: the service's program, settings and scores, as the service's user.
set -uo pipefail

[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"

user=projekttag-kiosk
data=/var/lib/projekttag-kiosk
export KIOSK_CONFIG=/etc/projekttag-kiosk/kiosk.toml KIOSK_DATA_DIR=$data HOME=$data
export XDG_CACHE_HOME=/var/cache/projekttag-kiosk

# That user cannot enter the teacher's home folder, where class lists come from and exports go, so this one
# call may pass over file permissions. `check` may not: it is to find what the service would find.
access=(--inh-caps=+dac_override --ambient-caps=+dac_override --securebits=+no_setuid_fixup)
[ "${1-}" != check ] || access=()

setpriv --reuid=$user --regid=$user --init-groups "${access[@]}" /opt/projekttag-kiosk/current/bin/kiosk "$@"
status=$?

# A file that was written for the caller becomes the caller's.
for argument; do
    if [ -f "$argument" ] && [ "$(stat -c %U -- "$argument")" = $user ] &&
        [[ $(realpath -- "$argument") != "$data"/* ]]; then
        chown --no-dereference "${SUDO_UID:-0}:${SUDO_GID:-0}" -- "$argument"
    fi
done
exit $status
