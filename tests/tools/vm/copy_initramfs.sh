#!/bin/sh
# Runs in the guest after update-initramfs, and puts the result where a Pi's firmware looks for it.
case $1 in
*-cloud-*) cp "$2" /boot/firmware/initramfs8 ;;
*) cp "$2" /boot/firmware/initramfs_2712 ;;
esac
