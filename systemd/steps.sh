# The steps of install.sh, card.sh and switch.sh. Each one looks at what is there first, so each can be repeated.
# shellcheck shell=bash disable=SC2034,SC2154 # Some variables are for those scripts, or for the two files below.

umask 022
here=$(dirname "$(realpath "$0")")
root=${KIOSK_INSTALL_ROOT-} # The tests install into a folder.
dry_run=no uninstall=no network='' hub_host='' password='' sound='' read_only='' web='' hotspot='' country=''
language=en needs_reboot=no

name=projekttag-kiosk
project=$(dirname "$here")
programs=$root/opt/$name
data=$root/var/lib/$name
settings=$root/etc/$name/kiosk.toml
sound_file=$root/etc/$name/sound.env
boot=$root/boot/firmware
boot_config=$boot/config.txt
card=$root/media/root-ro # Where overlayroot keeps the real system while it is on.

# shellcheck source=systemd/options.sh
source "$here/options.sh"
# shellcheck source=systemd/hub.sh
source "$here/hub.sh"

enabled_units=("$name" "$name-web.path" "$name-hotspot" "$name-card")
declare -A system_files=(
    [udisks.conf]=/etc/udisks2/mount_options.conf
    [udev.rules]=/etc/udev/rules.d/90-$name.rules
    [polkit.rules]=/etc/polkit-1/rules.d/50-$name.rules
    [sysusers.conf]=/etc/sysusers.d/$name.conf
    [sysctl.conf]=/etc/sysctl.d/90-$name.conf
    [logind.conf]=/etc/systemd/logind.conf.d/$name.conf
    [journald.conf]=/etc/systemd/journald.conf.d/$name.conf
    [swap.conf]=/etc/rpi/swap.conf.d/90-$name.conf
    [dphys-swapfile.conf]=/etc/systemd/system/dphys-swapfile.service.d/$name.conf
    [kiosk.sh]=/usr/local/bin/kiosk
)
for unit in "$here/$name"*; do system_files[${unit##*/}]=/etc/systemd/system/${unit##*/}; done

assist() { python3 -I "$here/assist.py" "$@"; }
say() { assist say "$language" "$@"; }
as_kiosk() { setpriv --reuid=$name --regid=$name --init-groups "$@"; }

# card.sh has the steps shown on the television as well.
step() {
    say "step_$1"
    [ -z "${KIOSK_INSTALL_SCREEN-}" ] || assist say both "step_$1" >>"$KIOSK_INSTALL_SCREEN"
}

refuse() {
    say "$@" >&2
    exit 2
}

# Every change to the machine goes through here.
run() {
    if [ $dry_run = yes ]; then echo "    $*"; else "$@"; fi
}

on_writable_boot() {
    [ ! -d "$card/etc" ] || mount -o remount,rw "$boot"
    "$@"
    [ ! -d "$card/etc" ] || mount -o remount,ro "$boot"
}

# The kiosk asks a question on its buttons for each file in this folder: see kiosk/scenes/setup/first_start.py.
ask_at_next_start() {
    as_kiosk mkdir -p "$data/ask"
    as_kiosk touch "${@/#/$data/ask/}"
}

# write_file FILE MODE TEXT
write_file() { printf '%s\n' "$3" | install -D -m "$2" /dev/stdin "$1"; }

# random LETTERS LENGTH
random() { python3 -I -c "import secrets; print(''.join(secrets.choice('$1') for _ in range($2)))"; }

install_packages() {
    local wanted package missing=()
    read -rd '' -a wanted < <(sed 's/#.*//' "$here/packages.txt") || true
    [ "$network" != hub ] || wanted+=(mosquitto)
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null || true) == *' installed'* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    step packages
    # An installation that lost its power leaves dpkg half way, and a new Pi often runs apt by itself.
    run dpkg --configure --pending || true
    run apt-get update || true
    run env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install --yes \
        --no-install-recommends "${missing[@]}"
}

program_files() {
    (cd "$project" && find pyproject.toml README.md LICENSE kiosk hardware assets systemd -type f \
        ! -name '*.pyc' ! -name '*.so' -print0 | LC_ALL=C sort -z)
}

# Every version gets a folder of its own, and the link `current` moves only to one that is complete. So an update
# that fails leaves the old kiosk working, and a run that changes only options needs no network.
install_program() {
    version=$({ python3 --version && program_files | (cd "$project" && xargs -0 sha256sum); } | sha256sum | cut -c1-12)
    [ "$(readlink "$programs/current" || true)" != "$version" ] || return 0
    step program
    run build_program "$programs/$version"
}

build_program() {
    rm -rf "$1"
    mkdir -p "$1/source"
    # pip leaves files where it builds, and root's files must not end up in the teacher's folder.
    program_files | tar -C "$project" --null --files-from - -c | tar -C "$1/source" --no-same-owner --no-same-permissions -x
    # Only lgpio and spidev are to come from the system: its gpiozero cannot be told which chip to use.
    python3 -m venv --system-site-packages "$1"
    # Only the versions that were tested, and as wheels, so that no library runs its build as root.
    PIP_CONSTRAINT=$1/source/systemd/constraints.txt "$1/bin/python" -m pip install --quiet --no-cache-dir \
        --only-binary=:all: --ignore-installed --no-warn-conflicts "$1/source"
    # The source stays, since the helper menu's switches and the next update need the installer.
    rm -rf "$1/source/build"
    chmod +x "$1"/source/systemd/{install,card,switch}.sh # A ZIP does not keep that.
    chmod -R a+rX "$1"
    step trial
    try_program "$1/bin/kiosk" "$1/trial"
}

# try_program KIOSK FOLDER draws a frame and makes a PDF, away from the real settings and scores.
try_program() {
    local -x HOME=$2 KIOSK_DATA_DIR=$2 KIOSK_CONFIG=$2/kiosk.toml
    write_file "$KIOSK_CONFIG" 644 ''
    write_file "$2/script" 644 'shot frame.png'
    env -C "$2" "$1" replay script
    env -C "$2" "$1" print poster poster.pdf
    rm "$2/frame.png" "$2/poster.pdf" # This fails unless both were made.
    rm -r "$2"
}

install_system_files() {
    local file mode
    step service
    for file in "${!system_files[@]}"; do
        if [[ $file == *.sh ]]; then mode=755; else mode=644; fi
        run install -D -m $mode "$here/$file" "$root${system_files[$file]}"
    done
    run systemd-sysusers $name.conf
    run install -d -m 700 -o $name -g $name "$data" "$root/var/cache/$name"
    run mkdir -p "$root/var/log/journal" # On a read-only system it could not be made later.
    run rm -f "$root/etc/NetworkManager/system-connections/$name.nmconnection" # Earlier versions kept it there.
}

# Only the kiosk knows which matrix it drives, since that can be chosen in its Set-up as well as in the settings.
set_up_boot() {
    local lines=('[all]' dtparam=spi=on)
    [ ! -f "$root/etc/overlayroot.local.conf" ] || lines+=(auto_initramfs=1)
    # Broken settings are reported at the end.
    mapfile -t -O ${#lines[@]} lines < <(
        as_kiosk "$programs/current/bin/kiosk" check --boot-lines \
            --config "$settings" --data-dir "$data" 2>/dev/null || true
    )
    set_boot_lines "${lines[@]}"
}

# Replaces the kiosk's lines in config.txt. The Pi's start depends on that file, so it is never half written.
set_boot_lines() {
    local new=$boot_config.new
    awk -v mark="# $name" 'index($0, mark) == 1 { ours = /begin/; next } !ours' "$boot_config" >"$new"
    [ $# = 0 ] || printf '%s\n' "# $name: begin" "$@" "# $name: end" >>"$new"
    if cmp -s "$new" "$boot_config"; then
        rm "$new"
    else
        sync "$new"
        mv "$new" "$boot_config"
        needs_reboot=yes
    fi
}

install_settings() {
    [ ! -e "$settings" ] || return 0
    step settings
    run make_settings
}

make_settings() {
    ask_at_next_start buttons language sound matrix pins
    write_file "$settings.new" 640 "$(say settings_file)"
    chgrp $name "$settings.new"
    sync
    mv "$settings.new" "$settings"
}

sound_card() {
    local -A patterns=([hdmi]='\[vc4hdmi0\? *\]' [hdmi1]='\[vc4hdmi1 *\]' [jack]='\[Headphones *\]' [usb]=': USB-Audio ')
    sed -n "/${patterns[$1]}/{s/^[^[]*\[\([^] ]*\).*/\1/p;q}" "$root/proc/asound/cards" 2>/dev/null || true
}

# Left alone, ALSA picks the headphone jack of a Pi 3 or 4, and the TV stays silent.
choose_sound() {
    local chosen
    [ -n "$sound" ] || [ ! -e "$sound_file" ] || return 0
    chosen=$(sound_card "${sound:-hdmi}")
    [ -z "$chosen" ] || run write_file "$sound_file" 644 "ALSA_CARD=$chosen"
}

activate() {
    local old
    run sync
    run ln -sfn "$version" "$programs/next"
    run mv -T "$programs/next" "$programs/current"
    run systemctl daemon-reload
    run systemctl --quiet enable "${enabled_units[@]}"
    run systemctl start $name-web.path
    run systemctl try-restart $name $name-web
    for old in "$programs"/*; do
        [[ ! -e $old || $old == */current || $old == */"$version" ]] || run rm -rf "$old"
    done
    run sync
}

# The scores and settings stay, and so does the user who owns them.
remove_all() {
    local file
    for file in "${enabled_units[@]}" $name-web; do run systemctl --quiet disable --now "$file" 2>/dev/null || true; done
    leave_hub
    remove_hotspot
    for file in "${system_files[@]}"; do run rm -f "$root$file"; done
    run rm -rf "$root/var/cache/$name" "$web_switch" "$overlay_modules"
    [ ! -f "$boot_config" ] || run set_boot_lines
    run systemctl daemon-reload
}
