#!/bin/bash
# Builds a Debian system for x86 that resembles a freshly flashed Raspberry Pi OS Lite.
# The guest gets no network, so what the installer would download is put there beforehand.
#
#     build_image.sh RELEASE FOLDER     (as root, in a mount namespace of its own; FOLDER has lgpio's source)
set -euo pipefail

release=$1
folder=$2
here=$(dirname "$(realpath "$0")")
root=$folder/root
workshop=$folder/workshop
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8

apt_in() { chroot "$1" apt-get --yes --quiet --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "${@:2}"; }

make_base() {
    debootstrap --variant=minbase "$release" "$root"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    apt_in "$root" update
    cp -a "$root" "$workshop"
    mount -t proc proc "$root/proc"
    mkdir -p "$root/etc/initramfs-tools/conf.d"
    echo MODULES=list >"$root/etc/initramfs-tools/conf.d/small"
    printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >"$root/etc/initramfs-tools/modules"
    apt_in "$root" install systemd-sysv udev dbus libpam-systemd kmod sudo login procps python3 e2fsprogs zstd \
        dosfstools exfatprogs fdisk initramfs-tools qemu-guest-agent iproute2 \
        network-manager wpasupplicant wireless-regdb iw rfkill systemd-timesyncd tzdata \
        cloud-init netplan.io console-setup-linux
    apt_in "$root" install linux-image-amd64
    kernel=$(basename "$root"/lib/modules/*)
    # Like a Pi, the guest has a second kernel, and boots the one whose initramfs apt does not rebuild.
    apt_in "$root" install linux-image-cloud-amd64
    cp "$root/boot/vmlinuz-$kernel" "$folder/kernel"
    cp "$root/boot/initrd.img-$kernel" "$folder/initrd" # As yet without overlayroot.
}

# Debian's kernel lacks gpio-sim and the interrupt simulator under it, so both are built from its source.
make_modules() {
    local build=$workshop/modules
    apt_in "$workshop" install "linux-headers-$kernel" linux-source make
    mkdir "$build"
    tar -xf "$workshop"/usr/src/linux-source-*.tar.xz -C "$build" --wildcards --transform 's,.*/,,' \
        '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
    # Modules may not call handle_simple_irq on a descriptor.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$build/irq_sim.c"
    cp "$here/spi_sink.c" "$build"
    printf 'obj-m := gpio_sim_all.o spi_sink.o\ngpio_sim_all-y := gpio-sim.o irq_sim.o\n' >"$build/Kbuild"
    chroot "$workshop" make -C "/lib/modules/$kernel/build" M=/modules modules
    install -D -t "$root/opt/pretend-pi" "$build"/*.ko "$here/pretend_pi.sh"
}

# Raspberry Pi OS ships python3-lgpio and Debian does not, so it is built from the same source.
make_lgpio() {
    local package=$workshop/package
    apt_in "$workshop" install gcc libc6-dev swig python3-dev python3-setuptools
    mkdir -p "$workshop/lgpio" "$package/DEBIAN"
    tar -xf "$folder"/lgpio-*.tar.gz -C "$workshop/lgpio" --strip-components 1
    chroot "$workshop" env -C /lgpio PYPI=1 python3 setup.py build --build-lib /package/usr/lib/python3/dist-packages
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: amd64' 'Maintainer: none' \
        'Description: lgpio for the test machine' >"$package/DEBIAN/control"
    dpkg-deb --build "$package" "$root/tmp/lgpio.deb"
    chroot "$root" dpkg --install /tmp/lgpio.deb
}

add_downloads() {
    local packages
    read -rd '' -a packages < <(sed 's/#.*//' "$here/../../../systemd/packages.txt") || true
    # Unpacking all of them takes a quarter of an hour under emulation, so only a few are left to the installer.
    apt_in "$root" install "${packages[@]}"
    apt_in "$root" purge python3-spidev
    apt_in "$root" clean
    apt_in "$root" install --download-only python3-spidev mosquitto
    printf '[global]\nno-index = true\nfind-links = /opt/wheels\n' >"$root/etc/pip.conf"
    echo 'Acquire::Retries "0";' >"$root/etc/apt/apt.conf.d/offline"
    rm "$root/usr/sbin/policy-rc.d" "$root/etc/resolv.conf"
}

make_it_a_pi() {
    echo raspberrypi >"$root/etc/hostname"
    echo '127.0.0.1 localhost raspberrypi' >"$root/etc/hosts"
    # As Raspberry Pi OS has it: cloud-init reads the boot partition, and the radio is off.
    printf '%s\n' 'datasource_list: [ NoCloud, None ]' 'datasource: {NoCloud: {seedfrom: "file:///boot/firmware"}}' \
        'ssh_genkeytypes: []' >"$root/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg"
    printf '[Unit]\nRequiresMountsFor=/boot/firmware\n' |
        install -D -m 644 /dev/stdin "$root/etc/systemd/system/cloud-init-main.service.d/raspberry-pi.conf"
    printf '[main]\nWirelessEnabled=false\n' >"$root/var/lib/NetworkManager/NetworkManager.state"
    mkdir "$root/boot/firmware" "$root/opt/wheels"
    printf '%s\n' '/dev/vda / ext4 defaults,noatime 0 1' '/dev/vdb /boot/firmware vfat defaults 0 2' \
        '/dev/vdc /opt/wheels ext4 ro,noauto 0 0' >"$root/etc/fstab"
    printf '%s\n' '[Unit]' DefaultDependencies=no RequiresMountsFor=/boot/firmware Before=sysinit.target \
        '[Service]' Type=oneshot RemainAfterExit=yes ExecStart=/opt/pretend-pi/pretend_pi.sh \
        '[Install]' WantedBy=sysinit.target >"$root/etc/systemd/system/pretend-pi.service"
    install -D "$here/copy_initramfs.sh" "$root/etc/initramfs/post-update.d/pretend-pi"
    install "$here/raspi_config.sh" "$root/usr/bin/raspi-config"
    chroot "$root" bash -s <"$here/quirks.sh"
    chroot "$root" systemctl enable pretend-pi.service
    chroot "$root" systemctl set-default multi-user.target
}

make_disk() {
    umount "$root/proc"
    mkfs.ext4 -q -d "$root" "$folder/unfinished.img" 5G
    mv "$folder/unfinished.img" "$folder/system.img"
    rm -rf --one-file-system "$root" "$workshop"
}

make_base
make_modules
make_lgpio
add_downloads
make_it_a_pi
make_disk
